/** Which element of a press's path is the control. */

import { BUTTON, STYLED_AS_BUTTON } from "./buttons.js";
import { visibleText } from "./captions.js";
import { HEADING, parentOf } from "./elements.js";
import { FIELD } from "./fields.js";
import { meaningOfText } from "./meaning.js";
import { perCall } from "./memo.js";
import { hasOrderVerb, isOrderCaption } from "./order_words.js";
import { fold } from "./words.js";

const ROLES =
  "link tab radio checkbox switch option menuitem menuitemradio menuitemcheckbox combobox listbox textbox searchbox spinbutton slider";
const PRESS_EVENTS =
  "click dblclick mousedown mouseup pointerdown pointerup touchstart touchend dragstart dragend";

export const EDITABLE = "[contenteditable]:not([contenteditable=false])";
export const DECLARED_CONTROL = [
  BUTTON,
  FIELD,
  EDITABLE,
  "a[href], area[href], summary, label, option",
  ...ROLES.split(" ").map((role) => `[role=${role}]`),
].join();
export const HAS_HANDLER = `:is(${PRESS_EVENTS.split(" ").map((name) => `[on${name}]`)}):not(body, html)`;
export const HINTED_CONTROL = `a, canvas, [tabindex]:not([tabindex^="-"]), [draggable=true], [aria-expanded], ${STYLED_AS_BUTTON}`;
const LONGEST_CONTROL = 200;
const LONGEST_BARE_CAPTION = 40;

export const hasPointer = perCall((/** @type {Element} */ element) =>
  /pointer|grab|move|ew-resize/.test(getComputedStyle(element).cursor),
);

/** @param {Element} element */
function isSmall(element) {
  return (
    !element.matches("html, body, main") &&
    (element.textContent ?? "").replace(/\s+/g, " ").length <= LONGEST_CONTROL
  );
}

/** A closed shadow root, an icon and a slider's thumb all look like this from outside. @param {Element} element */
export function hidesItsContent(element) {
  if (element.matches("html, body, hr, br, td")) return false;
  const isCustom = element.localName.includes("-") && !element.shadowRoot && isSmall(element);
  return (
    isCustom ||
    element instanceof SVGElement ||
    (!element.firstElementChild && !element.shadowRoot && !visibleText(element))
  );
}

/** A script can make a button of any element, and leave no sign but its words. @param {Element} element */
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

/** The cursor is inherited, so the control is the outermost element that has it. @param {Element} element */
function outermostWithPointer(element) {
  let outermost = element;
  for (let next = parentOf(element); next && hasPointer(next) && !next.matches("body"); next = parentOf(next))
    outermost = next;
  return outermost;
}

/** Review pages use labels as plain text. @param {Element} element */
function isBareLabel(element) {
  return element instanceof HTMLLabelElement && !element.control && !element.querySelector("[role]");
}

/** A label presses its control. @param {Element} control */
function throughLabel(control) {
  return control instanceof HTMLLabelElement && control.control?.matches(BUTTON) ? control.control : control;
}

/** Null if the press is on what is plainly no control. @param {Element[]} path @returns {Element | null} */
export function controlIn(path) {
  const [target] = path;
  const declared = path.find((element) => element.matches(DECLARED_CONTROL) && !isBareLabel(element));
  const inside = declared ? path.slice(0, path.indexOf(declared)) : path;
  if (declared) {
    // A label or a link may hold a button that is made of plain elements.
    const isOwnButton = (/** @type {Element} */ one) =>
      one.matches(`${HAS_HANDLER}, ${HINTED_CONTROL}`) &&
      hasOrderVerb(fold(visibleText(one))) &&
      visibleText(one) !== visibleText(declared);
    return (declared.matches(BUTTON) ? undefined : inside.find(isOwnButton)) ?? throughLabel(declared);
  }
  const handled = path.find((element) => element.matches(HAS_HANDLER));
  const hinted = path.find(
    (element) => element.matches(HINTED_CONTROL) && isSmall(element) && !element.querySelector(BUTTON),
  );
  const pointed = hasPointer(target) ? outermostWithPointer(target) : undefined;
  const nearest = path.find((element) => element === handled || element === hinted || element === pointed);
  if (nearest && isSmall(nearest)) return nearest;
  if (nearest) return readsAsAButton(target) ? target : nearest;
  if (hidesItsContent(target)) return target.closest("svg") ?? target;
  return readsAsAButton(target) ? target : null;
}
