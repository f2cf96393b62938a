/** A question: what is asked for, why it waits, and Approve and Deny. */

import { button, make, notice, theirs } from "./dom.js";
import { picture } from "./picture.js";
import { quoteRows } from "./quote.js";
import { changeList, choices, laterCharge, termRows } from "./terms.js";
import { isPhrase, money, say, shopName, time, totalOf } from "./words.js";

/** @typedef {import("./relay.js").Purchase} Purchase */
/** @typedef {(verb: string, body?: object) => unknown} Decide */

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
 * @param {string} usualCurrency
 * @param {Decide} decide
 */
export function questionParts(purchase, earlier, usualCurrency, decide) {
  const { proof } = purchase;
  const reasons = purchase.waits_because.filter(isPhrase).filter((why) => !SAID_ELSEWHERE.includes(why));
  const ceiling =
    purchase.total_cents === null ? ceilingFields(purchase.currency_seen ?? usualCurrency) : null;
  const approve = () =>
    decide("approve", { account: purchase.new_account?.digest ?? null, ...ceiling?.typed() });
  return [
    make(
      "div",
      "row",
      make("h3", "", shopName(purchase.merchant)),
      make("span", "soft", time(purchase.asked_at)),
    ),
    make("strong", "total", totalOf(purchase)),
    laterCharge(purchase),
    proof !== "none" && make("p", "", make("span", `tag ${GRADE_TONES[proof]}`, say(proof))),
    ceiling && notice("warn", [...whyUnread(purchase), say("unread_total")].join(" ")),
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
    make(
      "div",
      "pair",
      button(say("deny"), () => decide("deny")),
      button(say("approve"), approve, "main"),
    ),
  ];
}

/** @param {Purchase} purchase */
export function accountNotice({ new_account: account }) {
  const words = account && `${say("account_changed")} ${say("account", account.profile_id)} `;
  return account && notice("bad", words, theirs(account.ending));
}

/** @param {Purchase} purchase */
function whyUnread({ reasons }) {
  return new Set(
    reasons.map((code) => say(Object.hasOwn(WHY_UNREAD, code) ? WHY_UNREAD[code] : "whyUnproved")),
  );
}

/** No amount is offered, as any of those seen could be the wrong one. @param {string} likelyCurrency */
function ceilingFields(likelyCurrency) {
  const amount = make("input", { inputMode: "decimal", autocomplete: "off" });
  const currency = make("input", { value: likelyCurrency, maxLength: 3, autocapitalize: "characters" });
  return {
    fields: make(
      "div",
      "ceiling",
      make("label", "", say("ceiling"), amount),
      make("label", "", say("currency"), currency),
    ),
    typed: () => (amount.value.trim() ? { total: amount.value, currency: currency.value } : {}),
  };
}

/** Left out where it would only repeat this one's rows. @param {Purchase} earlier @param {Purchase} purchase */
function earlierRows(earlier, purchase) {
  const rowsOf = (/** @type {Purchase} */ each) => quoteRows(each).textContent;
  if (purchase.changes.length > 0 && rowsOf(earlier) === rowsOf(purchase)) return null;
  return quoteRows(earlier, say("earlier", totalOf(earlier), say(earlier.state)));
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
