/** Which control an event presses, and whether that is free in this tab as it is now. */

import { isAtCheckout, kindOfThePage } from "./page.js";
import { controls, tab } from "./world.js";

export const FIELD = "input:not([type=submit], [type=button], [type=image], [type=reset]), select, textarea";
export const SUBMITS = "[type=submit], [type=image], button:not([type])";
const BUTTON = "button, input:is([type=submit], [type=button], [type=image]), [role=button]";

/**
 * @typedef {object} Judged
 * @property {"free" | "locked" | "inert"} verdict
 * @property {Element} control
 * @property {string} caption
 * @property {boolean} orders
 * @property {boolean} commits
 * @property {boolean} [provisional] It is locked only if another frame, or an earlier page, is a checkout.
 */

/** Enter in a field presses its form's button, or else the first one after it. @param {HTMLInputElement} field */
function buttonOf(field) {
  const own = [...(field.form?.elements ?? [])].find((element) => element.matches(SUBMITS));
  const follows = (/** @type {Element} */ button) =>
    field.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING && button.checkVisibility();
  for (let around = field.parentElement; around && !own; around = around.parentElement) {
    const button = [...around.querySelectorAll(BUTTON)].find(follows);
    if (button) return button;
  }
  return own ?? field.form ?? document.body;
}

/** @param {Element | null} element @returns {Element[]} */
function pathFrom(element) {
  return element ? [element, ...pathFrom(element.parentElement)] : [];
}

/** @param {Event} event @param {Element[]} path @returns {Element[] | undefined} The path to the pressed control, or
 * undefined if the event is typing. */
export function pressedBy(event, path) {
  const [target] = path;
  if (event.type === "submit") {
    return event instanceof SubmitEvent && event.submitter ? pathFrom(event.submitter) : [target];
  }
  const isAField = target.matches(FIELD) || (target instanceof HTMLElement && target.isContentEditable);
  if (!(event instanceof KeyboardEvent && isAField)) return path;
  const submits =
    event.key === "Enter" && target instanceof HTMLInputElement && target.ariaExpanded !== "true";
  return submits ? pathFrom(buttonOf(target)) : undefined;
}

/** Judges a press. If our own code throws, the press is locked. @param {Element[]} path @returns {Judged} */
export function judge(path) {
  try {
    const judged = judgeInThisTab(path);
    const isPaused = tab.state?.mode === "paused" && judged.verdict !== "inert";
    return isPaused ? { ...judged, verdict: "locked", provisional: false } : judged;
  } catch {
    return { verdict: "locked", control: path[0], caption: "", orders: false, commits: false };
  }
}

/** @param {Element[]} path @returns {Judged} */
function judgeInThisTab(path) {
  const kind = kindOfThePage();
  const atCheckout = isAtCheckout(kind);
  const isSure = kind === "checkout" || (tab.state && (window === top || atCheckout));
  const judged = controls().judge(path, atCheckout || (!isSure && window !== top));
  const isInDoubt = judged.verdict !== "free" && !isSure && controls().judge(path, false).verdict === "free";
  return isInDoubt ? { ...judged, verdict: "locked", provisional: true } : judged;
}
