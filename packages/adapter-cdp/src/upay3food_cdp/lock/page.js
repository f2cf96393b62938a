/** What kind of page this is. The host hears of each change, and keeps the tab's state across pages. */

import { controls, say, tab } from "./world.js";

const LOOK_MILLISECONDS = 300;

let said = "";
let isLookDue = false;
/** How often the browser has refused a delivered press because of a field. */
let refusals = 0;

/** @returns {{is: string, confirms: boolean}} */
export function lookAtThePage() {
  const is = document.body ? controls().pageKind() : "unknown";
  const page = { is, confirms: is === "checkout" && controls().showsConfirmation() };
  if (said !== JSON.stringify(page)) say("page", page);
  said = JSON.stringify(page);
  return page;
}

/** A checkout stays one until a top page is plainly for shopping. @param {string} is */
export function isAtCheckout(is) {
  const isShopping = window === top && is === "shopping" && !tab.told?.framed;
  return is === "checkout" || (!isShopping && (tab.told?.checkout ?? true));
}

export function lookSoon() {
  if (isLookDue || tab.told?.mode === "off") return;
  isLookDue = true;
  setTimeout(() => {
    isLookDue = false;
    lookAtThePage();
  }, LOOK_MILLISECONDS);
}

export function sayItAgain() {
  said = "";
  if (document.readyState !== "loading") lookAtThePage();
}

export function noteARefusal() {
  refusals += 1;
}

/** @param {Element} control */
export function keyOf(control) {
  return `${origin} ${controls().keyOf(control)}`;
}

/** @param {"kind" | "errors" | "all"} depth */
export function survey(depth) {
  const { is } = lookAtThePage();
  if (depth === "kind" || !document.body) return { is };
  const errors = [...controls().errorsShown(), ...(refusals ? [`refused ${refusals}`] : [])];
  if (depth === "errors" && !errors.length) return { is, errors };
  return { is, errors, controls: controls().lockedControls().map(keyOf), choices: controls().choices?.() };
}
