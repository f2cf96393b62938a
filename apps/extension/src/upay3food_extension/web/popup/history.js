// The third tab: what was spent, how each basket's total has moved, and everything that was recorded.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { ago, counted, dotted, money, t, when } from "../shared/words.js";
import { basketCard } from "./comparison.js";
import { glyph } from "./glyphs.js";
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
import { foodAndFees } from "./total.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { History, MonthlySpending, Observation } from "../../../../types/report" */

const BASKETS_CHARTED = 2;

export function showHistory() {
  const panel = byId("history");
  return whenReady(panel, async () => {
    /** @type {Answer<History>} */
    const answer = await askWorker({ type: "HISTORY" });
    return () => fill(panel, answer.ok ? cardsFor(answer.result) : problemState(answer.error, showHistory));
  });
}

/** @param {History} history */
function cardsFor({ count, observations, baskets, spending }) {
  if (count === 0) return [emptyState("clock", t("noHistory"), t("noHistoryAdvice"))];
  const charts = baskets.filter((basket) => basket.count > 1).map(basketCard);
  const moreCharts = charts.slice(BASKETS_CHARTED);
  return [
    spendingCard(spending),
    ...charts.slice(0, BASKETS_CHARTED),
    moreCharts.length > 0 && disclosure(t("showMore", moreCharts.length), h("div.stack", {}, moreCharts)),
    card(
      "observations",
      heading(t("recorded"), h("span.note", {}, counted("carts", count))),
      list(observations.map(observationRow), 8),
      count > observations.length && note(t("olderInTerminal")),
    ),
  ];
}

/** @param {MonthlySpending[]} months */
function spendingCard([latest, ...earlier]) {
  if (!latest) return card("spending", heading(t("spending")), note(t("noSpending")));
  const name = (/** @type {MonthlySpending} */ { month }) =>
    when(`${month}-15T12:00`, { month: "long", year: "numeric" });
  const rows = earlier.map((month) =>
    row({
      title: name(month),
      about: counted("orders", month.orders),
      amount: money(month.total_cents, month.currency),
      under: `${t("fees")} ${money(month.fees_cents, month.currency)}`,
    }),
  );
  return card(
    "spending",
    heading(t("spendingIn", name(latest)), h("span.note.unit", {}, counted("orders", latest.orders))),
    h("p.total", {}, money(latest.total_cents, latest.currency)),
    foodAndFees(latest),
    rows.length > 0 && list(rows, 2),
  );
}

/** @param {Observation} observation */
function observationRow({ id, merchant, items, total_cents, currency, observed_at, ordered_at }) {
  const total = money(total_cents, currency);
  const label = t("forgetThis", shopName(merchant), total);
  const button = h(
    "button.icon",
    { type: "button", title: label, "aria-label": label, click: askFirst },
    glyph("forget"),
  );

  function askFirst() {
    const sure = h("button.button.primary.bad.sure", { type: "button", click: forget }, t("forget"));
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
    about: items.map(itemName).join(", "),
    amount: total,
    under: dotted(ordered_at && t("wasOrdered"), ago(observed_at)),
    after: button,
  });
}
