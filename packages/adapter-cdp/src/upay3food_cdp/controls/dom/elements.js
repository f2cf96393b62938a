/** Finds elements, across open shadow roots, and tells which of them a person can see. */

import { perCall } from "../memo.js";
import { wordsInName } from "../text/words.js";

/** The header, navigation and footer that a site repeats on every page. */
const HEADER_OR_FOOTER =
  "header, nav, footer, [role=banner], [role=navigation], [role=contentinfo], #header, #footer";
export const FOOTER = "footer, [role=contentinfo], #footer, .footer, .site-footer";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal";
export const HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";

/** The document and every open shadow root in it. @type {() => (Document | ShadowRoot)[]} */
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

/** `querySelectorAll`, across shadow roots. */
export const queryAll = perCall((/** @type {string} */ selector) =>
  openRoots().flatMap((root) => [...root.querySelectorAll(selector)]),
);

/**
 * The parent as it is rendered: a slotted node's slot, or the host of a shadow root.
 * @param {Element | Text} node @returns {Element | null}
 */
export function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent?.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (parent) : null;
}

/**
 * The element and its ancestors, innermost first, as in an event's path.
 * @type {(element: Element) => Element[]}
 */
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

/** `Node.contains`, across shadow roots. @param {Element} outer @param {Element} inner */
export function contains(outer, inner) {
  return outer.contains(inner) || (openRoots().length > 1 && pathOf(inner).includes(outer));
}

/**
 * Whether it is in the site's header, navigation or footer. Those of a dialog, a form or `main` do not count.
 * @param {Element} element
 */
export function isInHeaderOrFooter(element) {
  const part = enclosing(element, HEADER_OR_FOOTER);
  return Boolean(part && !enclosing(part, `${DIALOG}, form, main`));
}

/** Whether it is outside the site's header and navigation, and outside every footer. @param {Element} element */
export function isInPageContent(element) {
  return !isInHeaderOrFooter(element) && !enclosing(element, FOOTER);
}

/**
 * Whether it is rendered, and not moved off the page as a closed drawer is.
 * @type {(element: Element) => boolean}
 */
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

/**
 * An attribute's value, or "". It is read through the prototype, since a form's fields can shadow the form's
 * methods.
 * @param {Element} element @param {string} name
 */
export function attribute(element, name) {
  return Element.prototype.getAttribute.call(element, name) ?? "";
}

/**
 * The text as displayed: with line breaks where blocks end, and without hidden parts.
 * @param {Element} element
 */
export function renderedText(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: `textContent` would include hidden text.
  return element instanceof HTMLElement ? element.innerText : (element.textContent ?? "");
}

/**
 * The form that a field or a button belongs to.
 * @param {Element} element @returns {HTMLFormElement | null}
 */
export function formOf(element) {
  return "form" in element && element.form instanceof HTMLFormElement ? element.form : null;
}

/** The element's id, classes, name and test ids, as folded words. */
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

/** Whether it is in a dialog that is open. @param {Element} control */
export function isInADialog(control) {
  const dialog = enclosing(control, DIALOG);
  return Boolean(dialog && isShown(dialog));
}
