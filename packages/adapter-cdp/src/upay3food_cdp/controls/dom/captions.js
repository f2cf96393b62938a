/** Reads a control's caption: its visible text and its accessible names. */

import { perCall } from "../memo.js";
import { anyLanguage, fold, tidy } from "../text/words.js";
import { attribute, renderedText } from "./elements.js";

const LONGEST_CAPTION = 200;

/** The text of a node, following shadow roots and slots. @param {Node} node @returns {string} */
function slottedText(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("style, script")) return "";
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return [...(assigned.length ? assigned : (node.shadowRoot ?? node).childNodes)].map(slottedText).join(" ");
}

/** The tidied text that an element displays. For an `input` button, that is its value. */
export const visibleText = perCall((/** @type {Element} */ element) => {
  if (element instanceof HTMLInputElement) {
    return /^(?:submit|button|reset)$/.test(element.type) ? tidy(element.value) : "";
  }
  if (!element.firstElementChild && !element.shadowRoot) return tidy(element.textContent ?? "");
  const isComposed = element.shadowRoot || element.querySelector("slot") || !(element instanceof HTMLElement);
  return tidy(isComposed ? slottedText(element) : renderedText(element));
});

/** The texts that an attribute such as `aria-labelledby` points at. @param {Element} element @param {string} name */
export function referredText(element, name) {
  const ids = attribute(element, name);
  if (!ids) return "";
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return tidy(
    ids
      .split(/\s+/)
      .map((id) => root.getElementById?.(id)?.textContent ?? "")
      .join(" "),
  );
}

/** The names that a screen reader could announce for a control and its icons. @param {Element} control */
function accessibleNames(control) {
  const own = ["aria-label", "alt", "title"].map((name) => attribute(control, name));
  const icons = control.firstElementChild
    ? [...control.querySelectorAll("[alt], [aria-label], svg title")].slice(0, 4)
    : [];
  const inner = icons.map(
    (icon) => attribute(icon, "alt") || attribute(icon, "aria-label") || (icon.textContent ?? ""),
  );
  return [referredText(control, "aria-labelledby"), ...own, ...inner].filter(Boolean).map(tidy);
}

/**
 * A control's caption in three forms: `shown` as the owner reads it, `folded` the same for matching, and
 * `allNames` every visible or accessible name, folded.
 */
export const captionOf = perCall((/** @type {Element} */ control) => {
  const names = [visibleText(control), ...accessibleNames(control)]
    .filter(Boolean)
    .map((name) => name.slice(0, LONGEST_CAPTION));
  const shown = names.find((name) => /\p{L}{2}/u.test(name)) ?? names[0] ?? "";
  return { shown, folded: fold(shown), allNames: [...new Set(names.map(fold))] };
});

/**
 * Whether any visible or accessible name of the control matches the template, in any language.
 * @param {Element} control @param {string} template
 */
export function anyNameSays(control, template) {
  return captionOf(control).allNames.some((name) => anyLanguage().says(template, name));
}
