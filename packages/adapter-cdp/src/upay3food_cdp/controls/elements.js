/** The document with its open shadow roots, and what of it a person can see. */

import { perCall } from "./memo.js";
import { wordsInName } from "./words.js";

/** What a site repeats round every page. */
const SURROUNDINGS =
  "header, nav, footer, [role=banner], [role=navigation], [role=contentinfo], #header, #footer";
export const FOOTER = "footer, [role=contentinfo], #footer, .footer, .site-footer";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal";
export const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";

/** @type {() => (Document | ShadowRoot)[]} */
export const openRoots = perCall(() => {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const { shadowRoot } = /** @type {Element} */ (node);
      if (shadowRoot) roots.push(shadowRoot);
    }
  }
  return roots;
});

export const everyMatch = perCall((/** @type {string} */ selector) =>
  openRoots().flatMap((root) => [...root.querySelectorAll(selector)]),
);

/** @param {Element | Text} node @returns {Element | null} */
export function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  return parent instanceof ShadowRoot
    ? parent.host
    : parent?.nodeType === Node.ELEMENT_NODE
      ? /** @type {Element} */ (parent)
      : null;
}

/** The element and those round it, innermost first, as an event's path has them. @type {(element: Element) => Element[]} */
export const pathOf = perCall((/** @type {Element} */ element) => {
  const parent = parentOf(element);
  return parent ? [element, ...pathOf(parent)] : [element];
});

/** `closest`, across shadow roots. @param {Element} element @param {string} selector @returns {Element | null} */
export function enclosing(element, selector) {
  const found = element.closest(selector);
  const root = found ? null : element.getRootNode();
  return root instanceof ShadowRoot ? enclosing(root.host, selector) : found;
}

/** @param {Element} outer @param {Element} inner */
export function holds(outer, inner) {
  return outer.contains(inner) || (openRoots().length > 1 && pathOf(inner).includes(outer));
}

/** A dialog's own header and footer are no part of the site's. @param {Element} element */
export function isInSurroundings(element) {
  const part = enclosing(element, SURROUNDINGS);
  return Boolean(part && !enclosing(part, `${DIALOG}, form, main`));
}

/** Rendered, and not pushed out of the page as a closed drawer is. @type {(element: Element) => boolean} */
export const isShown = perCall((/** @type {Element} */ element) => {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) {
    const parent = parentOf(element);
    return Boolean(parent && getComputedStyle(element).display === "contents" && isShown(parent));
  }
  const { left, right, bottom } = element.getBoundingClientRect();
  if (left >= 0 && left < innerWidth && bottom > 0) return true;
  const isFixed = pathOf(element).some((one) => getComputedStyle(one).position === "fixed");
  if (isFixed) return right > 0 && left < innerWidth;
  return right + scrollX > -innerWidth && bottom + scrollY > -innerHeight;
});

/** A form's fields shadow its properties, so attributes are read through the prototype. @param {Element} element @param {string} name */
export function attribute(element, name) {
  return Element.prototype.getAttribute.call(element, name) ?? "";
}

/** With line breaks where blocks end, and without what is hidden. @param {Element} element */
export function renderedText(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of what a person reads.
  return element instanceof HTMLElement ? element.innerText : (element.textContent ?? "");
}

/** @param {Element} element @returns {HTMLFormElement | null} */
export function formOf(element) {
  return "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
}

/** What the page's authors call an element, as words. */
export const markupNames = perCall((/** @type {Element} */ element) =>
  wordsInName(
    ["id", "class", "name", "data-testid", "data-test", "data-action"]
      .map((name) => attribute(element, name))
      .join(" "),
  ),
);

/** @param {Element} element */
export function isDisabled(element) {
  return element.matches(":disabled, [aria-disabled=true]");
}
