/** The lock's listeners, and what its host may call. */

import { finish, noteAChange, permitted, prepare } from "./delivery.js";
import { onField, onFormData, onInvalid, onLeaving } from "./forms.js";
import { checkPageKind, checkPageKindSoon, onShown, reportPageKindAgain, survey } from "./page.js";
import { onPress } from "./presses.js";
import { tab, world } from "./world.js";

const PRESSES = `pointerdown pointerup mousedown mouseup touchstart touchend click auxclick dblclick dragstart
  keydown keypress keyup submit`.split(/\s+/);

const onLoaded = () => checkPageKind(true);

function listen() {
  const first = { capture: true, passive: false };
  for (const type of PRESSES) addEventListener(type, onPress, first);
  for (const type of ["input", "change", "focus", "blur"]) addEventListener(type, onField, true);
  addEventListener("invalid", onInvalid, true);
  addEventListener("formdata", onFormData, true);
  addEventListener("pageshow", onShown);
  // A capturing listener runs first, so the host has our survey by the time that it has the page's capture.
  addEventListener("beforeunload", onLeaving, true);
  addEventListener("DOMContentLoaded", onLoaded);
}

/** @param {import("./world.js").TabState} state */
function setTabState(state) {
  const isNew = !tab.state || tab.state.mode !== state.mode;
  tab.state = state;
  if (isNew && state.mode !== "off") reportPageKindAgain();
}

/** @param {Parameters<typeof survey>[0]} depth */
function surveyForTheHost(depth) {
  if (depth === "all") noteAChange(false);
  return survey(depth);
}

if (!world.upay3foodLock) {
  world.upay3foodLock = { setTabState, survey: surveyForTheHost, prepare, permitted, finish };
  listen();
  // `document.open()` erases every listener.
  new MutationObserver(listen).observe(document, { childList: true });
  const shown = ["class", "style", "hidden", "open"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: shown };
  new MutationObserver(checkPageKindSoon).observe(document, changes);
}
