// The first-run page. The sample order is captured and read as any shop's page is, and is not recorded.

import { note, problemState, whenReady } from "../popup/parts.js";
import { totalCard } from "../popup/total.js";
import { byId, fill } from "../shared/dom.js";
import { askWorker, onEngineStarting } from "../shared/problems.js";
import { t, translatePage } from "../shared/words.js";

const sample = /** @type {HTMLIFrameElement} */ (byId("sample"));
const overcharge = /** @type {HTMLInputElement} */ (byId("overcharge"));
const panel = byId("verdict");

function readSample() {
  const frame = /** @type {Window & typeof globalThis} */ (sample.contentWindow);
  frame.document.getElementById("total")?.replaceChildren(overcharge.checked ? "R$ 41,97" : "R$ 38,97");
  fill(panel, note(t("reading")));
  return whenReady(panel, async () => {
    const answer = await askWorker({ type: "READ_SAMPLE", capture: await frame.upay3foodCapture.inSlices() });
    if (!answer.ok) return () => fill(panel, problemState(answer.error, readSample));
    const { report } = answer.result;
    return () => fill(panel, totalCard(report.quote, report));
  });
}

translatePage();
onEngineStarting(
  () => panel.ariaBusy === "true" && fill(panel, note(`${t("starting")} ${t("startingNote")}`)),
);
overcharge.addEventListener("change", readSample);
addEventListener("load", readSample);
