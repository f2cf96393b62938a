/** A question: what is asked for, why it waits, and Approve and Deny. */

import { make, notice, row, theirs } from "./dom.js";
import { picture } from "./picture.js";
import { quoteRows } from "./quote.js";
import { hasALimit } from "./rules.js";
import { shopHeading } from "./shop.js";
import { changeList, choices, laterCharge, termRows } from "./terms.js";
import { isPhrase, money, say, time, totalOf } from "./words.js";

/** @typedef {import("./wire.js").Purchase} Purchase */
/** @typedef {import("./wire.js").Rules} Rules */

const GRAVE = ["over_day_limit", "over_month_limit", "repeat"];
const SAID_ELSEWHERE = ["account_changed", "unread_total"];
const GRADE_TONES = { itemised: "good", summed: "warn", stated: "warn" };
/** The reader's codes. @type {Record<string, import("./words.js").Phrase>} */
const WHY_UNREAD = {
  no_total: "whyNoTotal",
  no_summary: "whyNoTotal",
  not_a_checkout: "whyNoTotal",
  ambiguous_summary: "whyAmbiguous",
  ambiguous_amount: "whyAmbiguous",
  ambiguous_currency: "whyCurrency",
  mixed_currencies: "whyCurrency",
  unknown_currency: "whyCurrency",
  unknown_language: "whyLanguage",
  total_mismatch: "whySum",
  items_mismatch: "whySum",
  negative_amount: "whySum",
  unexplained_amount: "whySum",
  amount_unknown: "whyToCome",
  unread_row: "whyToCome",
};

/**
 * @param {Purchase} purchase
 * @param {Purchase | undefined} earlier
 * @param {Rules} rules
 * @param {import("./lists.js").Decision} decision
 */
export function questionParts(purchase, earlier, rules, decision) {
  const { proof, waits_because } = purchase;
  const reasons = waits_because.filter(isPhrase).filter((why) => !SAID_ELSEWHERE.includes(why));
  const likelyCurrency = purchase.currency_seen ?? rules.currency;
  // No amount is offered, as any of those seen could be the wrong one.
  const ceiling = purchase.total_cents === null ? amountFields(say("ceiling"), likelyCurrency) : null;
  const worth = make("input", { inputMode: "decimal", autocomplete: "off" });
  const value = make(
    "label",
    "",
    say("value", rules.currency),
    worth,
    make("span", "soft", say("valueHint")),
  );
  const askForValue = () => {
    const currency = ceiling?.currency.value.trim().toUpperCase() ?? purchase.currency;
    value.hidden = currency === rules.currency || !hasALimit(rules);
  };
  askForValue();
  ceiling?.currency.addEventListener("input", askForValue);
  const typed = () => ({
    account: purchase.new_account?.digest ?? null,
    ...(ceiling && { total: ceiling.amount.value, currency: ceiling.currency.value }),
    ...(!value.hidden && { value: worth.value, value_currency: rules.currency }),
  });
  return [
    shopHeading(purchase),
    row(make("strong", "total", totalOf(purchase)), make("span", "soft", time(purchase.asked_at))),
    laterCharge(purchase),
    proof !== "none" && make("p", "", make("span", `tag ${GRADE_TONES[proof]}`, say(proof))),
    ceiling && notice("warn", whyUnread(purchase)),
    ...reasons.map((why) => notice(GRAVE.includes(why) ? "bad" : "warn", say(why))),
    accountNotice(purchase),
    changeList(purchase),
    quoteRows(purchase),
    termRows(purchase, true),
    choices(purchase),
    earlier && earlierRows(earlier, purchase),
    comparison(purchase),
    purchase.note && make("div", "theirs", make("p", "soft", say("fromTheAgent")), theirs(purchase.note)),
    purchase.has_picture && picture(purchase.purchase_id),
    ceiling?.fields,
    ceiling && make("p", "soft", say("ceilingHint")),
    value,
    waits_because.includes("no_rule") &&
      make("p", "soft", say(rules.up_to_cents === null ? "noRule" : "notListed")),
    make("div", "pair", decision(say("deny"), "deny"), decision(say("approve"), "approve", typed, "main")),
  ];
}

/** @param {Purchase} purchase */
export function accountNotice({ new_account: account }) {
  const words = account && `${say("account_changed")} ${say("account", account.profile_id)} `;
  return account && notice("bad", words, theirs(account.ending));
}

/** @param {Purchase} purchase */
function whyUnread({ reasons }) {
  if (reasons.includes("tool_call")) return say("unreadCall");
  const why = reasons.map((code) => say(Object.hasOwn(WHY_UNREAD, code) ? WHY_UNREAD[code] : "whyUnproved"));
  return [...new Set(why), say("unread_total")].join(" ");
}

/** @param {string} label @param {string} likelyCurrency */
export function amountFields(label, likelyCurrency) {
  const amount = make("input", { inputMode: "decimal", autocomplete: "off" });
  const currency = make("input", { value: likelyCurrency, maxLength: 3, autocapitalize: "characters" });
  const labels = [make("label", "", label, amount), make("label", "", say("currency"), currency)];
  return { amount, currency, fields: make("div", "amount", ...labels) };
}

/** Left out where it would only repeat this one's rows. @param {Purchase} earlier @param {Purchase} purchase */
function earlierRows(earlier, purchase) {
  const rowsOf = (/** @type {Purchase} */ each) => quoteRows(each).textContent;
  if (purchase.changes.length > 0 && rowsOf(earlier) === rowsOf(purchase)) return null;
  return quoteRows(earlier, say("earlier", totalOf(earlier), say(earlier.standing)));
}

/** @param {Purchase} purchase */
function comparison(purchase) {
  if (!purchase.other_prices || purchase.total_cents === null) return null;
  const { count, cheapest_cents } = purchase.other_prices;
  const more = purchase.total_cents - cheapest_cents;
  return more > 0
    ? notice("warn", say("dearer", money(more, purchase), count))
    : notice("", say("cheapest", count));
}
