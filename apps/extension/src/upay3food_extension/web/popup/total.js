// The total: proved and split into food and fees, or not validated and why.

import { h } from "../shared/dom.js";
import { gradeInWords, reasonInWords } from "../shared/reasons.js";
import { money, t } from "../shared/words.js";
import { split } from "./charts.js";
import { card, disclosure, itemName, note, pill, shopName } from "./parts.js";

/** @import { Breakdown, Quote, Report } from "../../../../types/report" */

/**
 * @param {Quote} quote
 * @param {Report} report
 */
export function totalCard(quote, { merchant, breakdown }) {
  const grade = quote.valid ? null : gradeInWords(quote);
  return card(
    "total",
    h(
      "div.spread",
      {},
      h("h2.clipped", {}, shopName(merchant)),
      grade ? pill("warn", grade.title) : pill("good", `✓ ${t("validated")}`),
    ),
    h(quote.valid ? "p.total" : "p.total.unproved", {}, money(quote.total_cents, quote.currency)),
    quote.recurring && h("p.notice.warn", {}, t("laterCharges", quote.recurring)),
    grade?.meaning && h("p", {}, grade.meaning),
    quote.assumed.includes("currency") && note(t("currencyAssumed", quote.currency)),
    breakdown && foodAndFees(breakdown),
    quote.reason_details.map((reason) => h("p.notice.warn", {}, reasonInWords(reason, quote.currency))),
    !quote.valid && note(t("notValidatedAdvice")),
    quote.subtotal_cents !== null && disclosure(t(quote.valid ? "showSum" : "showRead"), sum(quote)),
  );
}

/** @param {Breakdown} breakdown */
export function foodAndFees({ currency, food_cents, fees_cents, fees_percent, is_food, ...discounts }) {
  const { discount_cents: discount, fees_discount_cents: offFees } = discounts;
  return [
    split(food_cents, fees_cents),
    h(
      "p.spread",
      {},
      h(
        "span.key.food",
        {},
        `${t(is_food ? "food" : "field_items")} `,
        h("b", {}, money(food_cents, currency)),
      ),
      h("span.key.fees", {}, `${t("fees")} `, h("b", {}, money(fees_cents, currency)), ` (${fees_percent}%)`),
    ),
    discount > 0 &&
      note(t(offFees === discount ? "afterFeeDiscount" : "afterDiscount", money(discount, currency))),
  ];
}

/** @param {Quote} quote */
function sum(quote) {
  /** @type {(label: string, cents: number | null) => HTMLElement} */
  const line = (label, cents) =>
    h("li.spread", {}, h("span", {}, label), h("span.amount", {}, money(cents, quote.currency)));
  const isShown = (/** @type {string} */ field) => !quote.assumed.includes(field);
  return h(
    "div.sum",
    {},
    h(
      "ul",
      {},
      quote.items.map((item) => line(itemName(item), item.line_total_cents)),
    ),
    h(
      "ul",
      {},
      isShown("subtotal") && line(t("field_subtotal"), quote.subtotal_cents),
      isShown("delivery_fee") && line(t("field_delivery_fee"), quote.delivery_fee_cents),
      isShown("service_fee") && line(t("field_service_fee"), quote.service_fee_cents),
      quote.other_fees.map((fee) => line(fee.label, fee.cents)),
      isShown("discount") && line(t("field_discount"), quote.discount_cents && -quote.discount_cents),
    ),
    h("ul", {}, line(t("field_total"), quote.total_cents)),
  );
}
