/** What a control says. */

import { attribute, renderedText } from "./elements.js";
import { perCall } from "./memo.js";
import { fold, tidy } from "./words.js";

const LONGEST_CAPTION = 200;

/** @param {Node} node @returns {string} */
function slottedText(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("style, script")) return "";
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return [...(assigned.length ? assigned : (node.shadowRoot ?? node).childNodes)].map(slottedText).join(" ");
}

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

/** What is said of a control to those who cannot see it. @param {Element} control */
function spokenNames(control) {
  const own = ["aria-label", "alt", "title"].map((name) => attribute(control, name));
  const icons = control.firstElementChild
    ? [...control.querySelectorAll("[alt], [aria-label], svg title")].slice(0, 4)
    : [];
  const inner = icons.map(
    (icon) => attribute(icon, "alt") || attribute(icon, "aria-label") || (icon.textContent ?? ""),
  );
  return [referredText(control, "aria-labelledby"), ...own, ...inner].filter(Boolean).map(tidy);
}

/** `shown` is for the owner, `main` is the same folded, and `all` is each of the control's names, folded. */
export const captionOf = perCall((/** @type {Element} */ control) => {
  const names = [visibleText(control), ...spokenNames(control)]
    .filter(Boolean)
    .map((name) => name.slice(0, LONGEST_CAPTION));
  const shown = names.find((name) => /\p{L}{2}/u.test(name)) ?? names[0] ?? "";
  return { shown, main: fold(shown), all: [...new Set(names.map(fold))] };
});
