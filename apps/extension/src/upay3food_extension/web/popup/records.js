// Every cart and order, a page at a time, each with its bin.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { ago, dotted, money, number, t, when } from "../shared/words.js";
import { glyph } from "./glyphs.js";
import { card, heading, itemName, note, problemState, row, shopName, whenReady } from "./parts.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { Recorded, Records } from "../../../../types/report" */

const FIRST_SHOWN = 8;
const WEEK_MS = 7 * 24 * 3_600_000;

/** What she searched for and how far she paged outlast the redrawing that follows a forgetting. */
const view = { text: "", shown: FIRST_SHOWN };

/** @returns {Promise<Answer<Records>>} as many as are to be shown */
export async function loadRecords() {
  /** @type {Recorded[]} */
  const records = [];
  for (;;) {
    const limit = Math.min(500, view.shown - records.length);
    /** @type {Answer<Records>} */
    const answer = await askWorker({ type: "RECORDS", text: view.text, offset: records.length, limit });
    if (!answer.ok) return answer;
    records.push(...answer.result.records);
    if (records.length >= Math.min(view.shown, answer.result.count))
      return { ok: true, result: { count: answer.result.count, records } };
  }
}

/**
 * @param {Records} first
 * @param {() => Promise<unknown>} showHistory
 */
export function recordsCard(first, showHistory) {
  if (first.count === 0 && !view.text) return null;
  const [listed, count] = [h("div.stack"), h("span.note")];

  /** @param {Records} page */
  function draw(page) {
    const rows = page.records.map((record) => recordRow(record, showHistory));
    const click = () => change({ shown: view.shown + 50 });
    fill(count, number(page.count));
    fill(
      listed,
      rows.length > 0 ? h("ol.rows", {}, rows) : note(t("noRecords")),
      page.count > rows.length && h("button.button", { type: "button", click }, t("showOlder")),
    );
  }

  /** @param {Partial<typeof view>} changes */
  function change(changes) {
    Object.assign(view, changes);
    return whenReady(listed, async () => {
      const answer = await loadRecords();
      return () => (answer.ok ? draw(answer.result) : fill(listed, problemState(answer.error, showHistory)));
    });
  }

  const label = t("findRecords");
  const field = h("input.field", {
    type: "search",
    maxlength: 200,
    value: view.text,
    placeholder: label,
    "aria-label": label,
    search: ({ target }) => change({ text: target.value, shown: FIRST_SHOWN }),
    incremental: true,
  });
  draw(first);
  const isLong = first.count > FIRST_SHOWN || view.text !== "";
  return card("observations", heading(t("recorded"), count), isLong && field, listed);
}

/**
 * @param {Recorded} record
 * @param {() => Promise<unknown>} showHistory
 */
function recordRow(record, showHistory) {
  const { id, merchant, items, total_cents, currency, observed_at, ordered_at, cancelled } = record;
  const isRecent = Math.abs(Date.now() - Date.parse(observed_at)) < WEEK_MS;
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
    byId("tab-history").focus({ preventScroll: true });
  }

  return row({
    title: h("b", {}, shopName(merchant)),
    about: items.map(itemName).join(", ") || t("totalOnly"),
    amount: total,
    under: dotted(
      ordered_at && t(cancelled ? "wasCancelled" : "wasOrdered"),
      isRecent ? ago(observed_at) : when(observed_at, { dateStyle: "short" }),
    ),
    after: button,
  });
}
