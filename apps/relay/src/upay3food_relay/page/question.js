/** A question: what is asked for, why it waits, and Approve and Deny. */

import { button, make, notice, row, theirs } from "./dom.js";
import { call } from "./relay.js";
import { isPhrase, money, say, shopName, time } from "./words.js";

/** @typedef {import("./relay.js").Purchase} Purchase */
/** @typedef {(verb: string, body?: object) => unknown} Decide */

const GRAVE = ["over_day_limit", "over_month_limit", "repeat"];
const GRADE_TONES = { itemised: "good", summed: "warn", stated: "warn" };

/** @param {Purchase} purchase @param {Purchase | undefined} earlier @param {Decide} decide */
export function questionParts(purchase, earlier, decide) {
  const reasons = purchase.waits_because.filter(isPhrase).filter((why) => why !== "account_changed");
  const approve = () => decide("approve", { account: purchase.new_account?.digest ?? null });
  return [
    make(
      "div",
      "row",
      make("h3", "", shopName(purchase.merchant)),
      make("span", "soft", time(purchase.asked_at)),
    ),
    make("strong", "total", money(purchase.total_cents, purchase)),
    make("p", "", make("span", `tag ${GRADE_TONES[purchase.proof]}`, say(purchase.proof))),
    ...reasons.map((why) => notice(GRAVE.includes(why) ? "bad" : "warn", say(why))),
    accountNotice(purchase),
    quoteRows(purchase, say("fromThePage")),
    earlier && quoteRows(earlier, say("earlier", money(earlier.total_cents, earlier), say(earlier.state))),
    comparison(purchase),
    purchase.note && make("div", "theirs", make("p", "soft", say("fromTheAgent")), theirs(purchase.note)),
    purchase.has_picture && picture(purchase),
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

/** @param {Purchase} purchase @param {string} heading */
export function quoteRows(purchase, heading) {
  const { quote } = purchase;
  /** @param {import("./dom.js").Child} name @param {number | null} cents */
  const sum = (name, cents) => (cents ? row(name, money(cents, purchase)) : null);
  const items = quote.items.map(({ quantity, title, line_total_cents }) =>
    row(theirs(`${quantity} × ${title}`), money(line_total_cents, purchase)),
  );
  return make(
    "div",
    "theirs",
    make("p", "soft", heading),
    ...(items.length ? items : [say("noItems")]),
    make(
      "div",
      "sums",
      sum(say("subtotal"), quote.subtotal_cents),
      sum(say("delivery"), quote.delivery_fee_cents),
      sum(say("service"), quote.service_fee_cents),
      ...quote.other_fees.map((fee) => sum(theirs(fee.label), fee.cents)),
      sum(say("discount"), -(quote.discount_cents ?? 0)),
    ),
  );
}

/** @param {Purchase} purchase */
function comparison(purchase) {
  if (!purchase.other_prices) return null;
  const { count, cheapest_cents } = purchase.other_prices;
  const more = purchase.total_cents - cheapest_cents;
  return more > 0
    ? notice("warn", say("dearer", money(more, purchase), count))
    : notice("", say("cheapest", count));
}

/** Its box has one height from the start, so that no button moves when it arrives. @param {Purchase} purchase */
function picture(purchase) {
  const image = make("img", { className: "picture", alt: say("picture") });
  const frame = make("button", { type: "button", className: "enlarge", ariaPressed: "false" }, image);
  frame.onclick = () => frame.setAttribute("aria-pressed", String(frame.ariaPressed !== "true"));
  image.onload = () => URL.revokeObjectURL(image.src);
  call(`/v1/purchases/${purchase.purchase_id}/picture`)
    .then(async (answer) => image.setAttribute("src", URL.createObjectURL(await answer.blob())))
    .catch(() => frame.remove());
  return frame;
}
