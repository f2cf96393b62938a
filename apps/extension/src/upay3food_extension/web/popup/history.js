// The third tab: what was spent, how each basket's total has moved, and everything that was recorded.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { counted, t } from "../shared/words.js";
import { basketCard } from "./comparison.js";
import { itemPriceCards } from "./item-prices.js";
import { disclosure, emptyState, problemState, whenReady } from "./parts.js";
import { loadRecords, recordsCard } from "./records.js";
import { shopsCard, spendingCard } from "./spending.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { History, Records } from "../../../../types/report" */

const BASKETS_CHARTED = 2;

/** @returns {Promise<void>} */
export function showHistory() {
  const panel = byId("history");
  return whenReady(panel, async () => {
    /** @type {[Answer<History>, Answer<Records>]} */
    const [history, records] = await Promise.all([askWorker({ type: "HISTORY" }), loadRecords()]);
    if (!history.ok) return () => fill(panel, problemState(history.error, showHistory));
    if (!records.ok) return () => fill(panel, problemState(records.error, showHistory));
    return () => fill(panel, cardsFor(history.result, records.result));
  });
}

/**
 * @param {History} history
 * @param {Records} records
 */
function cardsFor({ spending, shops, baskets, item_prices, damaged }, records) {
  const warning = damaged > 0 && h("p.notice.warn", {}, counted("damaged", damaged));
  const recorded = recordsCard(records, showHistory);
  if (!recorded && item_prices.length === 0)
    return [warning, emptyState("clock", t("noHistory"), t("noHistoryAdvice"), importButton())];
  const charts = baskets.filter((basket) => basket.count > 1).map(basketCard);
  const moreCharts = charts.slice(BASKETS_CHARTED);
  return [
    warning,
    spendingCard(spending),
    shopsCard(shops),
    ...charts.slice(0, BASKETS_CHARTED),
    moreCharts.length > 0 && disclosure(t("showMore", moreCharts.length), h("div.stack", {}, moreCharts)),
    ...itemPriceCards(item_prices, true),
    recorded,
  ];
}

function importButton() {
  const click = () => chrome.runtime.openOptionsPage();
  return h("button.button", { type: "button", click }, t("bringPastOrders"));
}
