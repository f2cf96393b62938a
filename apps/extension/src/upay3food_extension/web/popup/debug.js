// Debug mode: which snapshot, why this reading, and where each field came from.

import { fill, h } from "../shared/dom.js";
import { explain } from "../shared/problems.js";
import { saveFile } from "../shared/save-file.js";
import { coded, money, t, when } from "../shared/words.js";
import { heading, note } from "./parts.js";

/** @import { Answer, Reading } from "../../../../types/messages" */

/** @type {Intl.DateTimeFormatOptions} */
const EXACTLY = { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3 };
const WORDED = ["aria-label", "alt", "data-title", "value", "href"];

/**
 * @param {Reading} reading
 * @param {(keepTitles: boolean) => Promise<Answer<{html: string}>>} askForExcerpt
 */
export function debugCard({ snapshot_id, observed_at, read_at, report, explanation }, askForExcerpt) {
  if (!explanation) return null;
  const currency = report.quote?.currency;
  const outcome = h("div.stack", { role: "status" });
  const keepTitles = /** @type {HTMLInputElement} */ (
    h("input", { type: "checkbox", change: () => fill(outcome) })
  );

  async function captureOrder() {
    const answer = await askForExcerpt(keepTitles.checked);
    if (!answer.ok) return fill(outcome, h("p.notice.bad", {}, explain(answer.error).title));
    const { html } = answer.result;
    const text = textOf(html);
    if (!text) return fill(outcome, h("p.notice.plain", {}, t("debugNothing")));
    const save = () => {
      saveFile(`upay3food-order-${snapshot_id}.html`, [html], "text/html");
      fill(outcome, h("p.notice.good", {}, t("debugSaved")));
    };
    fill(
      outcome,
      h("p.notice.warn", {}, t("debugCheck")),
      h("pre.excerpt", {}, text),
      h("button.button.primary", { type: "button", click: save }, t("debugSave")),
    );
  }

  return h(
    "section.card.debug",
    { "data-card": "debug" },
    heading(t("debugTitle")),
    h("button.button", { type: "button", click: captureOrder }, t("debugCapture")),
    note(t("debugCaptureNote")),
    h("label.inline", {}, keepTitles, t("debugKeepTitles")),
    outcome,
    h("h3", {}, t("debugWhich")),
    facts([
      [t("debugId"), snapshot_id],
      [t("debugObserved"), when(observed_at, EXACTLY)],
      [t("debugRead"), when(read_at, EXACTLY)],
    ]),
    h("h3", {}, t("debugWhy")),
    facts([
      [t("signals"), report.signals.join(", ") || t("none")],
      ...explanation.summaries.map(({ element, total_cents, kept, why }) => [
        t(kept ? "debugKept" : "debugDropped", money(total_cents, currency), coded("summary", why)),
        element,
      ]),
      [
        t("debugGate"),
        report.quote?.reason_details.map((reason) => JSON.stringify(reason)).join(" ") || t("none"),
      ],
    ]),
    h("h3", {}, t("debugWhere")),
    explanation.evidence.length > 0
      ? facts(explanation.evidence.map(({ field, element, text }) => [`${field}: ${text}`, element]))
      : note(t("none")),
  );
}

/** @param {string[][]} pairs */
function facts(pairs) {
  return h(
    "dl",
    {},
    pairs.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]),
  );
}

/**
 * All that the file says, hidden parts and labels included, one text a line. A parsed document runs nothing.
 * @param {string} html
 */
function textOf(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const texts = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const said = node instanceof Element ? WORDED.map((name) => node.getAttribute(name)) : [node.nodeValue];
    texts.push(...said.map((text) => text?.trim()).filter(Boolean));
  }
  return texts.join("\n");
}
