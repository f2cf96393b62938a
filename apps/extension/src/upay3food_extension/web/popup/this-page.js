// The first tab. Each showing reads the page anew; nothing is drawn from memory.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { coded, t, when } from "../shared/words.js";
import { debugCard } from "./debug.js";
import { cardsFor } from "./page-prices.js";
import { emptyState, isOnIfood, openIfood, problemState, whenReady } from "./parts.js";

/** @import { Answer, Problem, Reading, TabMessage } from "../../../../types/messages" */
/** @import { Report } from "../../../../types/report" */

/** @param {chrome.tabs.Tab | undefined} tab */
export function showThisPage(tab) {
  const panel = byId("page");
  const showProblem = (/** @type {Problem} */ problem) => {
    const reload = () => chrome.tabs.reload().then(close);
    const retry = () => showThisPage(tab);
    fill(
      panel,
      problem.code === "tab_silent"
        ? problemState(problem, reload, t("reloadTab"))
        : problemState(problem, retry),
    );
  };
  fill(byId("context"));
  fill(panel, h("p.footnote.reading", {}, t("reading")));

  return whenReady(panel, async () => {
    const tabId = isOnIfood(tab?.url) ? tab?.id : undefined;
    if (tabId === undefined) {
      // Set-up is when a missing host is easiest to mend, and the user is not on iFood yet.
      const hello = await askWorker({ type: "HELLO" });
      if (!hello.ok) return () => showProblem(hello.error);
      return () => fill(panel, emptyState("bag", t("notIfood"), t("notIfoodAdvice"), openIfood()));
    }
    /** @type {Answer<Reading>} */
    const answer = await askTab(tabId, "GET_SNAPSHOT");
    if (!answer.ok) return () => showProblem(answer.error);
    const reading = answer.result;
    return () => {
      showContext(reading.report);
      fill(
        panel,
        cardsFor(reading.report),
        debugCard(reading, () => askTab(tabId, "GET_EXCERPT")),
        h("p.footnote", {}, t("readAt", when(reading.observed_at, { timeStyle: "medium" }))),
      );
    };
  });
}

/**
 * @param {number} tabId
 * @param {TabMessage["type"]} type
 * @returns {Promise<Answer<any>>}
 */
function askTab(tabId, type) {
  return chrome.tabs
    .sendMessage(tabId, { type })
    .catch((error) => ({ ok: false, error: { code: "tab_silent", message: error.message } }));
}

/** @param {Report} report */
function showContext({ context, signals }) {
  const fired = signals.map((signal) => h("li", {}, h("code", {}, signal)));
  fill(
    byId("context"),
    h(
      "span.pill.plain",
      { tabindex: 0, "aria-describedby": "signals", "data-context": context },
      coded("context", context),
    ),
    h(
      "div.tooltip",
      { id: "signals", role: "tooltip" },
      h("b", {}, t("signals")),
      h("ul", {}, fired),
      fired.length === 0 && t("none"),
    ),
  );
}
