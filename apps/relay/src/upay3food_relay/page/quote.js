/** What was read from the shop's page: its items and fees, or else the amounts that were seen. */

import { make, row, theirs } from "./dom.js";
import { money, say } from "./words.js";

/** @typedef {import("./wire.js").Purchase} Purchase */

/** @param {Purchase} purchase @param {string} [heading] */
export function quoteRows(purchase, heading) {
  const { quote } = purchase;
  if (!quote || purchase.proof === "none") return amountsSeen(purchase, heading ?? say("amountsSeen"));
  /** @param {import("./dom.js").Child} name @param {number | null} cents */
  const sum = (name, cents) => (cents ? row(name, money(cents, purchase)) : null);
  const items = quote.items.flatMap(({ quantity, title, line_total_cents, options }) => [
    row(theirs(`${quantity} × ${title}`), money(line_total_cents, purchase)),
    options?.length ? make("p", "soft", theirs(options.join(", "))) : null,
  ]);
  return make(
    "div",
    "theirs",
    make("p", "soft", heading ?? say("fromThePage")),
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

/** @param {Purchase} purchase @param {string} heading */
function amountsSeen({ amounts, caption }, heading) {
  return make(
    "div",
    "theirs",
    make("p", "soft", heading),
    amounts.length ? make("p", "amounts", ...amounts.map(theirs)) : say("noAmounts"),
    caption && row(make("span", "soft", say("pressed")), theirs(caption)),
  );
}
