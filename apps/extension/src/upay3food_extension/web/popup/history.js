// The third tab: what was spent, how each basket's total has moved, and everything that was recorded.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { ago, counted, dotted, money, t } from "../shared/words.js";
import { basketCard } from "./comparison.js";
import { glyph } from "./glyphs.js";
import { itemPriceCards } from "./item-prices.js";
import {
  card,
  disclosure,
  emptyState,
  heading,
  itemName,
  list,
  note,
  problemState,
  row,
  shopName,
  whenReady,
} from "./parts.js";
import { shopsCard, spendingCard } from "./spending.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { History, Observation } from "../../../../types/report" */

const BASKETS_CHARTED = 2;
const LISTED = 50;

export function showHistory() {
  const panel = byId("history");
  return whenReady(panel, async () => {
    /** @type {Answer<History>} */
    const answer = await askWorker({ type: "HISTORY" });
    return () => fill(panel, answer.ok ? cardsFor(answer.result) : problemState(answer.error, showHistory));
  });
}

/** @param {History} history */
function cardsFor(history) {
  const { observations, past_orders, baskets, item_prices, damaged } = history;
  const count = history.count + history.past_order_count;
  const warning = damaged > 0 && h("p.notice.warn", {}, counted("damaged", damaged));
  if (count + item_prices.length === 0)
    return [warning, emptyState("clock", t("noHistory"), t("noHistoryAdvice"), importButton())];
  const charts = baskets.filter((basket) => basket.count > 1).map(basketCard);
  const moreCharts = charts.slice(BASKETS_CHARTED);
  const records = [
    ...observations,
    ...past_orders.map((order) => ({ ...order, observed_at: order.ordered_at })),
  ]
    .sort((a, b) => Date.parse(b.observed_at) - Date.parse(a.observed_at))
    .slice(0, LISTED);
  const rows = records.map((record) => observationRow(record, history.cancelled.includes(record.id)));
  return [
    warning,
    spendingCard(history.spending),
    shopsCard(history.shops),
    ...charts.slice(0, BASKETS_CHARTED),
    moreCharts.length > 0 && disclosure(t("showMore", moreCharts.length), h("div.stack", {}, moreCharts)),
    ...itemPriceCards(item_prices, true),
    count > 0 &&
      card(
        "observations",
        heading(t("recorded"), h("span.note", {}, counted("carts", count))),
        list(rows, 8),
        count > rows.length && note(t("olderInTerminal")),
      ),
  ];
}

function importButton() {
  const click = () => chrome.runtime.openOptionsPage();
  return h("button.button", { type: "button", click }, t("bringPastOrders"));
}

/**
 * @param {Observation} observation
 * @param {boolean} isCancelled
 */
function observationRow(
  { id, merchant, items, total_cents, currency, observed_at, ordered_at },
  isCancelled,
) {
  const total = money(total_cents, currency);
  const label = t("forgetThis", shopName(merchant), total);
  const button = h(
    "button.icon",
    { type: "button", title: label, "aria-label": label, click: askFirst },
    glyph("forget"),
  );

  function askFirst() {
    // The second click of a double click lands on the button that the first one put there.
    const confirm = (/** @type {MouseEvent} */ { detail }) => detail < 2 && forget();
    const sure = h("button.button.primary.bad.sure", { type: "button", click: confirm }, t("forget"));
    button.replaceWith(sure);
    sure.focus();
    sure.addEventListener("blur", () => setTimeout(() => sure.replaceWith(button)));
  }

  async function forget() {
    const answer = await askWorker({ type: "FORGET", id });
    if (answer.ok) await showHistory();
    else fill(byId("history"), problemState(answer.error, showHistory));
    byId("tab-history").focus();
  }

  return row({
    title: h("b", {}, shopName(merchant)),
    about: items.map(itemName).join(", ") || t("totalOnly"),
    amount: total,
    under: dotted(ordered_at && t(isCancelled ? "wasCancelled" : "wasOrdered"), ago(observed_at)),
    after: button,
  });
}
