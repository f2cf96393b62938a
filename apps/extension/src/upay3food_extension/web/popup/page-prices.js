// The cards that a page's report becomes, in the order that a buyer asks about it.

import { coded, money, t, when } from "../shared/words.js";
import { comparisonCard, linesCard, pastCard } from "./comparison.js";
import { estimatesCard } from "./estimates.js";
import { itemPriceCards } from "./item-prices.js";
import { dishCards, rankingCards } from "./menu.js";
import { emptyState, note, shopName } from "./parts.js";
import { pixCard } from "./pix.js";
import { targetForm, targetsMetCard } from "./targets.js";
import { totalCard } from "./total.js";

/** @import { Report } from "../../../../types/report" */

/** @param {Report} report */
export function cardsFor(report) {
  const { context, quote, breakdown, comparison, history } = report;
  if (report.superseded) return [emptyState("clock", t("superseded"), t("supersededAdvice"))];
  const order = orderCard(report);
  if (order) return [order];
  if (report.pix || quote) {
    return [
      report.pix && pixCard(report.pix),
      quote && totalCard(quote, report),
      report.effect === "forgotten" && note(t("staysForgotten")),
      comparison && breakdown && (comparison.count + comparison.top_up_cents > 0 || report.lines.length === 0)
        ? comparisonCard(comparison, breakdown)
        : linesCard(report.lines),
      history && pastCard(history),
      estimatesCard(report.estimates),
    ];
  }
  const before = [
    targetsMetCard(report.targets),
    report.menu_forgotten && note(t("menuForgotten")),
    ...itemPriceCards(report.item_prices),
  ];
  if (context === "PRODUCT" && report.dish) {
    const form = report.merchant && targetForm(report.dish.title, { shop: report.merchant.id });
    return [...dishCards(report.dish, before), form];
  }
  if (context !== "CART" && report.ranking) return rankingCards(report.ranking, report.merchant, before);
  return [
    emptyState(
      context === "SEARCH_RESULTS" ? "search" : "bag",
      coded("empty", context),
      coded("next", context),
    ),
  ];
}

/** @param {Report} report */
function orderCard({ context, ordered, past_order, not_ordered_because }) {
  if (not_ordered_because)
    return emptyState("alert", t("notCounted"), coded("notCounted", not_ordered_because));
  const order = ordered ?? (past_order && { ...past_order, observed_at: past_order.ordered_at });
  if (!order) return null;
  const figures = [money(order.total_cents, order.currency), shopName(order.merchant)];
  const words =
    context === "PAST_ORDER"
      ? t("pastOrderAdvice", ...figures, when(order.observed_at, { dateStyle: "long" }))
      : t("orderedAdvice", ...figures);
  return emptyState("check", t("ordered"), words);
}
