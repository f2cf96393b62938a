/** Finds the control that a press activates, among the elements of the event's path. */

import { BUTTON, STYLED_AS_BUTTON } from "../dom/buttons.js";
import { visibleText } from "../dom/captions.js";
import { HEADING, parentOf } from "../dom/elements.js";
import { FIELD } from "../dom/fields.js";
import { perCall } from "../memo.js";
import { hasOrderVerb, isOrderCaption } from "../text/order_words.js";
import { fold } from "../text/words.js";
import { meaningOfText } from "./meaning.js";

const ROLES =
  "link tab radio checkbox switch option menuitem menuitemradio menuitemcheckbox combobox listbox textbox searchbox spinbutton slider";
const PRESS_EVENTS =
  "click dblclick mousedown mouseup pointerdown pointerup touchstart touchend dragstart dragend";

export const EDITABLE = "[contenteditable]:not([contenteditable=false])";
/** Elements that are controls by their tag or role. */
export const DECLARED_CONTROL = [
  BUTTON,
  FIELD,
  EDITABLE,
  "a[href], area[href], summary, label, option",
  ...ROLES.split(" ").map((role) => `[role=${role}]`),
].join();
/** Elements with an inline handler for a press, such as `onclick`. */
export const HAS_HANDLER = `:is(${PRESS_EVENTS.split(" ").map((name) => `[on${name}]`)}):not(body, html)`;
/** Elements whose attributes or classes suggest a control. */
export const HINTED_CONTROL = `a, canvas, [tabindex]:not([tabindex^="-"]), [draggable=true], [aria-expanded], ${STYLED_AS_BUTTON}`;
const LONGEST_CONTROL = 200;
const LONGEST_BARE_CAPTION = 40;

/** Whether the cursor over it invites a click or a drag. */
export const hasPointerCursor = perCall((/** @type {Element} */ element) =>
  /pointer|grab|move|ew-resize/.test(getComputedStyle(element).cursor),
);

/** Whether it has little enough text to be a single control. @param {Element} element */
function isSmall(element) {
  return (
    !element.matches("html, body, main") &&
    (element.textContent ?? "").replace(/\s+/g, " ").length <= LONGEST_CONTROL
  );
}

/**
 * Whether it is empty, an SVG, or a custom element whose content is hidden from scripts. It may be an icon, a slider's
 * thumb or a closed shadow root, so it is treated as a control.
 * @param {Element} element
 */
function hasNoReadableContent(element) {
  if (element.matches("html, body, hr, br, td")) return false;
  const isCustom = element.localName.includes("-") && !element.shadowRoot && isSmall(element);
  return (
    isCustom ||
    element instanceof SVGElement ||
    (!element.firstElementChild && !element.shadowRoot && !visibleText(element))
  );
}

/**
 * Whether a plain element's text reads like a button's. A script can listen to any element, and then the
 * words are the only sign.
 * @param {Element} element
 */
function readsAsAButton(element) {
  if (
    !isSmall(element) ||
    element.closest(`${HEADING}, th`) ||
    element.querySelector(`${DECLARED_CONTROL}, ${HEADING}`)
  )
    return false;
  const text = fold(visibleText(element));
  if (text.length > LONGEST_BARE_CAPTION) return false;
  if (element.closest("p")) return isOrderCaption(text) && !text.endsWith(".");
  return (
    isOrderCaption(text) ||
    (hasOrderVerb(text) && !/total/.test(text)) ||
    (meaningOfText(text) === "step" && !/\s/.test(text) && hasBackground(element))
  );
}

/** @param {Element} element */
function hasBackground(element) {
  return getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)";
}

/**
 * The outermost ancestor with a pointer cursor. The cursor is inherited, so that one is the control.
 * @param {Element} element
 */
function outermostWithPointer(element) {
  let outermost = element;
  for (
    let next = parentOf(element);
    next && hasPointerCursor(next) && !next.matches("body");
    next = parentOf(next)
  )
    outermost = next;
  return outermost;
}

/** Whether it is a `label` with no field, which review pages use as plain text. @param {Element} element */
function isBareLabel(element) {
  return element instanceof HTMLLabelElement && !element.control && !element.querySelector("[role]");
}

/** The button that a label presses, or else the control itself. @param {Element} control */
function buttonOfLabel(control) {
  return control instanceof HTMLLabelElement && control.control?.matches(BUTTON) ? control.control : control;
}

/**
 * The control that a press with this path activates, or null if it is plainly on no control.
 * @param {Element[]} path @returns {Element | null}
 */
export function controlIn(path) {
  const [target] = path;
  const declared = path.find((element) => element.matches(DECLARED_CONTROL) && !isBareLabel(element));
  const inside = declared ? path.slice(0, path.indexOf(declared)) : path;
  if (declared) {
    // A label or a link may contain an order button made of plain elements, which is then the control.
    const isInnerOrderButton = (/** @type {Element} */ one) =>
      one.matches(`${HAS_HANDLER}, ${HINTED_CONTROL}`) &&
      hasOrderVerb(fold(visibleText(one))) &&
      visibleText(one) !== visibleText(declared);
    return (
      (declared.matches(BUTTON) ? undefined : inside.find(isInnerOrderButton)) ?? buttonOfLabel(declared)
    );
  }
  const withHandler = path.find((element) => element.matches(HAS_HANDLER));
  const hinted = path.find(
    (element) => element.matches(HINTED_CONTROL) && isSmall(element) && !element.querySelector(BUTTON),
  );
  const withPointer = hasPointerCursor(target) ? outermostWithPointer(target) : undefined;
  const nearest = path.find(
    (element) => element === withHandler || element === hinted || element === withPointer,
  );
  if (nearest && isSmall(nearest)) return nearest;
  if (nearest) return readsAsAButton(target) ? target : nearest;
  if (hasNoReadableContent(target)) return target.closest("svg") ?? target;
  return readsAsAButton(target) ? target : null;
}
