// The first tab. Each showing reads the page anew; nothing is drawn from memory.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { siteOf } from "../shared/sites.js";
import { coded, t, when } from "../shared/words.js";
import { debugCard } from "./debug.js";
import { cardsFor } from "./page-prices.js";
import { emptyState, openIfood, problemState, whenReady } from "./parts.js";
import { askTab, enterTab, siteCard } from "./this-site.js";

/** @import { Answer, Problem, Reading } from "../../../../types/messages" */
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
  showReading();

  return whenReady(panel, async () => {
    const [tabId, site] = [tab?.id, siteOf(tab?.url)];
    if (tabId === undefined || !site || !(await enterTab(tabId, site))) {
      // Set-up is when a problem is easiest to mend, and the user is not in a shop yet.
      const hello = await askWorker({ type: "HELLO" });
      if (!hello.ok) return () => showProblem(hello.error);
      return () => fill(panel, emptyState("bag", t("notIfood"), t("notIfoodAdvice"), openIfood()));
    }
    /** @type {Answer<Reading>} */
    const answer = await askTab(tabId, "GET_SNAPSHOT");
    if (!answer.ok) return () => showProblem(answer.error);
    const reading = answer.result;
    const always = await siteCard(tabId, site);
    return () => {
      showContext(reading.report);
      fill(
        panel,
        cardsFor(reading.report),
        always,
        debugCard(reading, (keepTitles) => askTab(tabId, "GET_EXCERPT", { keepTitles })),
        h("p.footnote", {}, t("readAt", when(reading.observed_at, { timeStyle: "medium" }))),
      );
    };
  });
}

export function showReading() {
  fill(byId("context"));
  fill(byId("page"), h("p.footnote.reading", {}, t("reading")));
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
