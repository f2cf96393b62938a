/**
 * One pass over the page as it is drawn: open shadow roots in place of their hosts' children, slots filled.
 *
 * Texts and controls are measured; an element is hidden when what it holds is. That keeps "hidden covers
 * the whole subtree" true where a child escapes its parent, as a fixed bar escapes a collapsed panel.
 */

import { chosenOption, fieldState, listState } from "./controls.js";
import { statedMetadata } from "./metadata.js";
import { reportable, reportableAttributes } from "./privacy.js";
import { DIALOGS, measureBox, measureView, PAINTED, placeOnPage } from "./reach.js";
import { overlap } from "./regions.js";

/** @typedef {import("./reach.js").Box} Box */
/** @typedef {import("./privacy.js").Privacy} Privacy */

/**
 * @typedef {object} Part An element as it is reported.
 * @property {string} tag
 * @property {Record<string, string>} attributes
 * @property {(Part | string)[]} children
 * @property {number} holds What was found in it: SEEN, UNSEEN, CROSSED, CLEAR and WORTH_KEEPING.
 * @property {boolean} hidden
 * @property {boolean} struck
 * @property {number[] | null} place Of a text that is seen: left, top, right and bottom on the page.
 */

/**
 * @typedef {object} Walk
 * @property {import("./reach.js").View} view
 * @property {Range} range
 * @property {(root: ShadowRoot) => void} onShadowRoot
 * @property {number} elements
 */

const [SEEN, UNSEEN, CROSSED, CLEAR] = [1, 2, 4, 8];
/** Hidden content is reported only if it may be a summary, to explain why it was dropped, or holds a choice. */
export const WORTH_KEEPING = 16;
const TOTAL = /total/i;

export const BADGE = "upay3food-agent-badge";
const LEFT_OUT = new Set([BADGE, ..."head script style link meta template noscript datalist".split(" ")]);
const OPAQUE = new Set("svg iframe object embed video audio canvas".split(" "));
const [MAX_ELEMENTS, MAX_DEPTH] = [200_000, 512];
const ELEMENTS_BETWEEN_PAUSES = 32;

export class PastLimit extends Error {}

/**
 * Yields wherever the caller may pause, and is told whether it did.
 * @param {(root: ShadowRoot) => void} onShadowRoot @returns {Generator<void, Part, boolean>}
 */
export function* walkPage(onShadowRoot) {
  const root = document.documentElement;
  if (!root) return part("html");
  if (root.getElementsByTagName("*").length > MAX_ELEMENTS) throw new PastLimit("elements");
  const walk = { view: measureView(), range: new Range(), onShadowRoot, elements: 0 };
  const page = yield* visit(root, null, "open", false, 1, walk);
  const title = part("title", {}, [reportable(document.title, "open")]);
  page.children.unshift(part("head", {}, [title, ...statedMetadata().map((meta) => part("meta", meta))]));
  page.hidden = page.struck = false;
  return page;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {(Part | string)[]} children @returns {Part} */
function part(tag, attributes = {}, children = []) {
  return { tag, attributes, children, holds: 0, hidden: false, struck: false, place: null };
}

/**
 * @param {Element} element @param {Box | null} parent @param {Privacy} inherited
 * @param {boolean} underALine @param {number} depth @param {Walk} walk @returns {Generator<void, Part, boolean>}
 */
function* visit(element, parent, inherited, underALine, depth, walk) {
  if (depth > MAX_DEPTH) throw new PastLimit("depth");
  if (++walk.elements > MAX_ELEMENTS) throw new PastLimit("elements");
  if (walk.elements % ELEMENTS_BETWEEN_PAUSES === 0 && (yield)) measureAgain(parent, walk);

  const { attributes, privacy } = reportableAttributes(element, inherited);
  const found = part(element.localName, attributes);
  if (OPAQUE.has(found.tag)) return found;
  const box = measureBox(element, parent, walk.view);
  if (describeControl(found, box, privacy)) return found;

  if (box.display !== "none" || mayBeWorthKeeping(element)) {
    const crossed = isCrossedOut(box, underALine);
    /** @type {Text[]} */
    let run = [];
    for (const child of drawnChildren(element, walk)) {
      if (child instanceof Text) run.push(child);
      if (!(child instanceof Element) || LEFT_OUT.has(child.localName)) continue;
      if (run.length) addText(found, run, box, privacy, crossed, walk);
      run = [];
      const inner = yield* visit(child, box, privacy, crossed, depth + 1, walk);
      found.children.push(inner);
      found.holds |= inner.holds;
    }
    if (run.length) addText(found, run, box, privacy, crossed, walk);
  }
  settle(found, box);
  return found;
}

/** During a pause the page may have scrolled or moved. @param {Box | null} box @param {Walk} walk */
function measureAgain(box, walk) {
  if (!box) {
    walk.view = measureView();
    return;
  }
  measureAgain(box.parent, walk);
  Object.assign(box, measureBox(box.element, box.parent, walk.view));
}

/** @param {Element} element @param {Walk} walk @returns {Node[]} */
function drawnChildren(element, walk) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  const { shadowRoot } = element;
  if (shadowRoot) walk.onShadowRoot(shadowRoot);
  const children = [];
  for (let child = (shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {Element} element */
function mayBeWorthKeeping(element) {
  return (
    TOTAL.test(element.textContent ?? "") || !!element.querySelector("input:checked") || !!element.shadowRoot
  );
}

/** A line through a parent is not drawn through a child that is laid out apart. @param {Box} box @param {boolean} underALine */
function isCrossedOut({ element, style, display, position }, underALine) {
  if (style.textDecorationLine.includes("line-through")) return true;
  if (element.localName === "del" || element.localName === "s") {
    const drawsItsOwn = ["::before", "::after"].some(
      (end) => getComputedStyle(element, end).content !== "none",
    );
    if (drawsItsOwn) return true;
  }
  return underALine && !display.startsWith("inline-") && position !== "absolute" && position !== "fixed";
}

/**
 * Neighbouring text nodes are one text: frameworks split "Rua {street}, {number}" into several.
 * @param {Part} found @param {Text[]} run @param {Box} box @param {Privacy} privacy
 * @param {boolean} crossed @param {Walk} walk
 */
function addText(found, run, box, privacy, crossed, { range }) {
  const text = reportable(run.length === 1 ? run[0].data : run.map((node) => node.data).join(""), privacy);
  if (!/\S/.test(text)) {
    if (text) found.children.push(" ");
    return;
  }
  const words = part("", {}, [text]);
  words.struck = crossed;
  found.holds |= (crossed ? CROSSED : CLEAR) | (TOTAL.test(text) ? WORTH_KEEPING : 0);
  found.children.push(words);
  // A label for screen readers has no place of its own. It shares the fate of what is around it.
  if (box.spoken) {
    words.hidden = !isPainted(box);
    return;
  }
  range.setStart(run[0], 0);
  range.setEnd(run[run.length - 1], run[run.length - 1].length);
  const folded = box.element instanceof HTMLDetailsElement && !box.element.open;
  const rect = folded || !isPainted(box) ? null : range.getBoundingClientRect();
  if (rect && overlap(rect, box.inside.region)) words.place = placeOnPage(rect, box);
  else words.hidden = true;
  found.holds |= words.hidden ? UNSEEN : SEEN;
}

/** @param {Box} box @returns {boolean} */
function isPainted(box) {
  if (box.display !== "contents") return box.element.checkVisibility(PAINTED);
  return box.style.visibility === "visible" && !!box.parent && isPainted(box.parent);
}

/** @param {Box} box */
function isInReach(box) {
  return isPainted(box) && overlap(box.element.getBoundingClientRect(), box.inside.region);
}

/** Fills in a form control, whose children are never read. @param {Part} found @param {Box} box @param {Privacy} privacy */
function describeControl(found, box, privacy) {
  const { element } = box;
  if (element instanceof HTMLSelectElement) {
    Object.assign(found.attributes, listState(element));
    const words = chosenOption(element, privacy);
    if (words) found.children.push(part("option", { selected: "" }, [words]));
  } else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    Object.assign(found.attributes, fieldState(element, privacy));
    // Shops hide the real radio button and draw their own, so its own look says nothing.
    if (element.type === "radio" || element.type === "checkbox") {
      found.holds = "checked" in found.attributes ? WORTH_KEEPING : 0;
      return true;
    }
  } else return false;
  found.hidden = !isInReach(box);
  found.holds = found.hidden ? 0 : SEEN;
  return true;
}

/** Decides `hidden` and `struck` from what the element turned out to hold. @param {Part} found @param {Box} box */
function settle(found, box) {
  const { tag, attributes } = found;
  if (tag === "dialog" && box.element.matches(":modal")) attributes["aria-modal"] = "true";
  if (box.display === "none") {
    found.hidden = true;
    found.holds &= WORTH_KEEPING;
    return;
  }
  if (!(found.holds & SEEN) && !box.spoken) {
    const maybeDialog = tag === "dialog" || "role" in attributes || "aria-modal" in attributes;
    const isDialog = maybeDialog && box.element.matches(DIALOGS);
    const speaks = "aria-label" in attributes || !!attributes.alt;
    if (isDialog && isMoving(box.element)) found.holds |= SEEN;
    else if (!(found.holds & UNSEEN) && (isDialog || speaks)) found.holds |= isInReach(box) ? SEEN : UNSEEN;
  }
  found.hidden = (found.holds & (SEEN | UNSEEN)) === UNSEEN;
  found.struck = (found.holds & (CROSSED | CLEAR)) === CROSSED;
}

/**
 * A dialog that is fading in has already made the page behind it inert, so it counts as open from its first
 * frame. Its words are still measured one by one.
 * @param {Element} dialog
 */
function isMoving(dialog) {
  return document.getAnimations().some(({ effect, playState }) => {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) return false;
    const { target } = effect;
    const ends = effect.getComputedTiming().endTime !== Infinity;
    return ends && (target.contains(dialog) || target.parentElement === dialog) && dialog.checkVisibility();
  });
}
