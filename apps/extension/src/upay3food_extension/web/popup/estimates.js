// Estimates from menus. They have cards of their own and a "≈", so that none can pass for a validated total.

import { h } from "../shared/dom.js";
import { ago, coded, dotted, money, t } from "../shared/words.js";
import { card, heading, itemName, link, list, note, pill, row, shopName } from "./parts.js";

/** @import { Estimate, EstimatedOrder } from "../../../../types/report" */

/** @param {Estimate[]} estimates */
export function estimatesCard(estimates) {
  if (estimates.length === 0) return null;
  const rows = estimates.map((estimate) =>
    row({
      title: h("b", {}, shopName(estimate.merchant)),
      about: [...estimate.lines.map((line) => link(itemName(line), line.url)), ...workings(estimate)],
      amount: estimatedTotal(estimate),
      under: ago(estimate.seen_at),
    }),
  );
  return card(
    "estimates",
    heading(t("elsewhere"), pill("plain", t("estimate"))),
    list(rows, 2),
    note(t("estimateNote")),
  );
}

/** @param {EstimatedOrder} order */
export function estimatedTotal(order) {
  return `≈ ${money(order.estimated_total_cents, order.currency)}`;
}

/**
 * What the estimate adds up, then its small print.
 * @param {EstimatedOrder} order
 */
export function workings(order) {
  const amount = (/** @type {number} */ cents) => money(cents, order.currency);
  const unknown = order.unknown.map((name) => coded("unknown", name));
  return [
    dotted(
      t("itemsCost", amount(order.items_cents)),
      order.top_up_cents > 0 && t("topUpCost", amount(order.top_up_cents)),
      order.delivery_fee_cents !== null && delivery(order.delivery_fee_cents, order.currency),
      order.service_fee_cents !== null && t("serviceCost", amount(order.service_fee_cents)),
    ),
    dotted(
      order.top_up_cents > 0 && t("underMinimum", amount(order.top_up_cents)),
      deliveryTime(order.delivery_minutes),
      unknown.length > 0 && t("notKnown", unknown.join(", ")),
    ),
  ];
}

/** @param {number[] | null} minutes the least and the most */
export function deliveryTime(minutes) {
  return minutes && `${[...new Set(minutes)].join("–")}\u00a0min`;
}

/**
 * @param {number} cents
 * @param {string} currency
 */
export function delivery(cents, currency) {
  return cents === 0 ? t("freeDelivery") : t("deliveryCost", money(cents, currency));
}
