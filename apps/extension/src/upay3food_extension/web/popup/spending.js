// What was spent, by month and by shop, with delivery, service and discounts apart.

import { h } from "../shared/dom.js";
import { counted, dotted, money, t, when } from "../shared/words.js";
import { card, figures, heading, list, note, row, shopName } from "./parts.js";
import { foodAndFees } from "./total.js";

/** @import { MonthlySpending, ShopSpending, Spending } from "../../../../types/report" */

/** @param {MonthlySpending[]} months */
export function spendingCard(months) {
  // A backup may hold an order with a wrong date, in a month that is still to come.
  const today = new Date().toLocaleDateString("sv");
  const latest = months.find(({ month }) => month <= today) ?? months[0];
  const earlier = months.filter((month) => month !== latest);
  if (!latest) return card("spending", heading(t("spending")), note(t("noSpending")));
  const name = (/** @type {MonthlySpending} */ { month }) =>
    when(`${month}-15T12:00`, { month: "long", year: "numeric" });
  const isSplit = latest.orders > latest.unsplit_orders;
  const rows = earlier.map((month) => spendingRow(name(month), month));
  return card(
    "spending",
    heading(t("spendingIn", name(latest)), h("span.note.unit", {}, counted("orders", latest.orders))),
    h("p.total", {}, money(latest.total_cents, latest.currency)),
    isSplit && foodAndFees({ ...latest, discount_cents: 0 }),
    isSplit && figures(charges(latest)),
    latest.unsplit_orders > 0 && note(`${totalsOnly(latest)}. ${t("totalsOnlyAdvice")}`),
    rows.length > 0 && list(rows, 2),
  );
}

/** @param {ShopSpending[]} shops */
export function shopsCard(shops) {
  const rows = shops.map((shop) =>
    spendingRow(shop.shops > 1 ? t("otherShops", shop.shops) : shopName(shop.merchant), shop),
  );
  return rows.length > 1 && card("shops", heading(t("byShop")), list(rows, 3));
}

/**
 * @param {string} title
 * @param {Spending} spent
 */
function spendingRow(title, spent) {
  const isSplit = spent.orders > spent.unsplit_orders;
  const parts = charges(spent).map((pair) => pair.join("\u00a0"));
  return row({
    title,
    about: [isSplit && dotted(...parts), spent.unsplit_orders > 0 && totalsOnly(spent)],
    amount: money(spent.total_cents, spent.currency),
    under: counted("orders", spent.orders),
  });
}

/**
 * @param {Spending} spent
 * @returns {[string, string][]}
 */
function charges({ currency, delivery_cents, service_cents, other_fees_cents, discount_cents }) {
  /** @type {[string, string][]} */
  const others = other_fees_cents > 0 ? [[t("spentOther"), money(other_fees_cents, currency)]] : [];
  return [
    [t("spentDelivery"), money(delivery_cents, currency)],
    [t("spentService"), money(service_cents, currency)],
    ...others,
    [t("spentDiscounts"), money(discount_cents, currency)],
  ];
}

/** @param {Spending} spent */
function totalsOnly({ unsplit_orders }) {
  return counted("totalsOnly", unsplit_orders);
}
