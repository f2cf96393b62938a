// The popup's frame: three tabs, and the two buttons above them.

import { byId, fill } from "../shared/dom.js";
import { onEngineStarting } from "../shared/problems.js";
import { t, translatePage } from "../shared/words.js";
import { showBestBuy } from "./best-buy.js";
import { glyph } from "./glyphs.js";
import { showHistory } from "./history.js";
import { emptyState } from "./parts.js";
import { showReading, showThisPage } from "./this-page.js";

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });

/** @type {Record<string, () => unknown>} */
const PANELS = { page: () => showThisPage(tab), best: showBestBuy, history: showHistory };
const NAMES = Object.keys(PANELS);

/** @param {string} chosen */
function select(chosen) {
  for (const name of NAMES) {
    byId(name).hidden = name !== chosen;
    byId(`tab-${name}`).ariaSelected = String(name === chosen);
    byId(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
  }
  PANELS[chosen]();
}

for (const [index, name] of NAMES.entries()) {
  byId(`tab-${name}`).addEventListener("click", (event) => {
    select(name);
    if (name === "best" && event.detail > 0) byId("wanted").focus();
  });
  byId(`tab-${name}`).addEventListener("keydown", ({ key }) => {
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % NAMES.length, Home: 0, End: -1 }[key];
    const next = target === undefined ? undefined : NAMES.at(target);
    if (!next) return;
    byId(`tab-${next}`).focus();
    select(next);
  });
}

byId("read-again").append(glyph("again"));
byId("read-again").addEventListener("click", () => select("page"));
byId("settings").append(glyph("settings"));
byId("settings").addEventListener("click", () => chrome.runtime.openOptionsPage());

// A fee that arrives while the popup is open must not leave the old total on show.
chrome.runtime.onMessage.addListener((message, sender) => {
  const concernsUs = message.type === "VERDICT_CHANGED" && message.unasked && sender.tab?.id === tab?.id;
  if (!concernsUs || byId("page").hidden) return;
  if (message.verdict?.pending) showReading();
  else showThisPage(tab);
});

onEngineStarting(() => {
  for (const panel of document.querySelectorAll("[aria-busy=true]")) {
    fill(panel, emptyState("clock", t("starting"), t("startingNote")));
  }
});

translatePage();
select("page");
