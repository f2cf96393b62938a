/**
 * Reachability: where an element's content must lie for the buyer to be able to bring it into view.
 *
 * Scrolling up and down reaches things; scrolling sideways does not, because that is where closed drawers
 * and other slides wait. A scroll lock hides nothing: it ends with the dialog that set it.
 */

import { clipBounds, clipPathBounds, intersection, NOWHERE, overlap } from "./regions.js";

/** @typedef {import("./regions.js").Region} Region */

/**
 * @typedef {object} Reach
 * @property {Region} region
 * @property {number} [lockedAt] The lower edge of a locked scroller: only its normal flow goes on below.
 * @property {boolean} [pans] The scroller has a sideways scroll bar.
 */

/**
 * @typedef {object} Box
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Box | null} parent
 * @property {string} display
 * @property {string} position
 * @property {Reach} inside The reach of its content.
 * @property {Region | null} cut What its clip leaves; not even a fixed descendant escapes that.
 * @property {boolean} spoken It is a label for screen readers, or part of one.
 * @property {Shift} scrolled How far its content is moved by all the scrolling around it.
 */

/** @typedef {{window: Region, page: Reach, bodyScrollsPage: boolean, scrolled: Shift}} View */
/** @typedef {{x: number, y: number}} Shift */

export const DIALOGS = 'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]';
export const PAINTED = { opacityProperty: true, visibilityProperty: true };

/** @type {Reach} */
const OUT_OF_REACH = { region: NOWHERE };
const NEVER_CLIPS = /^(inline|contents|table-(row|header|footer).*)$/;
const SCROLLS = /auto|scroll/;
const CONTAINS_PAINT = /paint|strict|content/;
const HOLDS_FIXED = ["transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter"];
/** A layout up to this many windows wide is one page in a narrow window. A wider one is a row of slides. */
const WIDEST_LAYOUT = 1.9;
/** More elements than this in a one-pixel box make it a hidden panel, not a label. */
const LARGEST_SPOKEN_LABEL = 3;

/** @returns {View} */
export function measureView() {
  const root = document.documentElement;
  const scroller = document.scrollingElement ?? root;
  const frame = { left: 0, top: 0, right: scroller.clientWidth, bottom: innerHeight };
  const bodyScrollsPage = getComputedStyle(root).overflow === "visible";
  const { overflowX, overflowY } = getComputedStyle((bodyScrollsPage && document.body) || root);
  const page = {
    region: { left: Math.min(0, -scrollX), top: -scrollY, right: frame.right, bottom: Infinity },
    lockedAt: /hidden|clip/.test(overflowY) ? innerHeight : undefined,
    pans: !/hidden|clip/.test(overflowX) && scroller.scrollWidth > scroller.clientWidth,
  };
  const scrolled = { x: scrollX, y: scrollY };
  return { window: frame, page, bodyScrollsPage, scrolled };
}

/** Where a text lies when nothing is scrolled. @param {Region} rect @param {Box} box */
export function placeOnPage({ left, top, right, bottom }, { scrolled: { x, y } }) {
  return [Math.round(left + x), Math.round(top + y), Math.round(right + x), Math.round(bottom + y)];
}

/** The open dialogs, and the fixed overlay of one that does not say that it is a dialog. @param {Region} frame */
function openCovers(frame) {
  const covers = [...document.querySelectorAll(DIALOGS)].filter(
    (dialog) => dialog.checkVisibility(PAINTED) && overlap(dialog.getBoundingClientRect(), frame),
  );
  let top = document.elementFromPoint(frame.right / 2, frame.bottom / 2);
  while (top && getComputedStyle(top).position !== "fixed") top = top.parentElement;
  return top ? [...covers, top] : covers;
}

/** @param {Element} element @param {Box | null} parent @param {View} view @returns {Box} */
export function measureBox(element, parent, view) {
  const style = getComputedStyle(element);
  const { display, position } = style;
  const inside = parent?.inside ?? view.page;
  const [spoken, { scrolled }] = [!!parent?.spoken, parent ?? view];
  /** @type {Box} */
  const box = { element, style, parent, display, position, inside, cut: null, spoken, scrolled };
  if (!parent || box.spoken || display === "none" || display === "contents") return box;

  const outOfFlow = position === "absolute" || position === "fixed";
  if (outOfFlow) escapeTheFlow(box, view);
  else if (inside.pans) box.inside = widened(box);
  if (box.inside.lockedAt !== undefined && isParkedBelow(box, box.inside.lockedAt)) box.inside = OUT_OF_REACH;

  const { clipPath, overflow } = style;
  const clip = outOfFlow ? style.clip : "auto";
  const clipsOverflow = overflow !== "visible" || CONTAINS_PAINT.test(style.contain);
  if (!clipsOverflow && clipPath === "none" && clip === "auto") return box;

  const rect = element.getBoundingClientRect();
  box.spoken = isSpokenLabel(element, rect, outOfFlow);
  box.cut = clipPathBounds(clipPath, rect) ?? clipBounds(clip, rect);
  if (box.cut) box.inside = { region: intersection(box.inside.region, box.cut) };
  const isThePage = element === document.body && view.bodyScrollsPage;
  if (clipsOverflow && !isThePage && !NEVER_CLIPS.test(display)) {
    box.inside = clipped(box, rect, view);
    box.scrolled = { x: box.scrolled.x + element.scrollLeft, y: box.scrolled.y + element.scrollTop };
  }
  return box;
}

/** @param {Element} element @param {DOMRect} rect @param {boolean} outOfFlow */
function isSpokenLabel(element, rect, outOfFlow) {
  const speck = rect.width <= 2 && rect.height <= 2 && (outOfFlow || rect.width * rect.height > 0);
  return speck && element.getElementsByTagName("*").length <= LARGEST_SPOKEN_LABEL;
}

/**
 * An absolute or fixed box escapes the overflow of every ancestor below the one that holds it.
 * @param {Box} box @param {View} view
 */
function escapeTheFlow(box, view) {
  const fixed = box.position === "fixed";
  const cuts = [];
  let holder = box.element.matches(":modal, :popover-open") ? null : box.parent;
  for (; holder && !holds(holder, fixed); holder = holder.parent) if (holder.cut) cuts.push(holder.cut);
  const reach = holder?.inside ?? (fixed ? reachWhenFixed(box, view) : view.page);
  box.inside = { region: cuts.reduce(intersection, reach.region), lockedAt: reach.lockedAt };
  box.scrolled = holder?.scrolled ?? (fixed ? { x: 0, y: 0 } : view.scrolled);
}

/** @param {Box} box @param {boolean} fixed */
function holds({ style, position, display, parent }, fixed) {
  if (!parent || display === "contents") return false;
  return (
    (!fixed && position !== "static") ||
    HOLDS_FIXED.some((name) => style.getPropertyValue(name) !== "none") ||
    /transform|perspective|filter/.test(style.willChange) ||
    /layout|paint|strict|content/.test(style.contain)
  );
}

/**
 * The window, or all of a box that is too tall for it, such as a page pinned behind a dialog.
 * @param {Box} box @param {View} view @returns {Reach}
 */
function reachWhenFixed({ element }, { window: frame }) {
  const rect = element.getBoundingClientRect();
  const fillsTheHeight = rect.top < frame.bottom / 2 && rect.bottom >= frame.bottom - 1;
  if (element === document.body) {
    return { region: { ...frame, top: rect.top, bottom: Infinity }, lockedAt: frame.bottom };
  }
  if (!fillsTheHeight) return { region: frame };
  return { region: { ...frame, top: Math.min(0, rect.top), bottom: rect.bottom } };
}

/** A layout that starts in view and is somewhat wider than the window. @param {Box} box @returns {Reach} */
function widened({ element, inside }) {
  const { left, right } = inside.region;
  const rect = element.getBoundingClientRect();
  const startsInView = rect.left >= left - 1 && rect.left < (left + right) / 2;
  if (!startsInView || rect.right <= right + 1 || rect.width > (right - left) * WIDEST_LAYOUT) return inside;
  return { region: { ...inside.region, right: rect.right }, lockedAt: inside.lockedAt };
}

/** A sheet pushed out under a locked scroller is not part of its flow. @param {Box} box @param {number} edge */
function isParkedBelow({ element, style, position }, edge) {
  if (position === "static" && style.transform === "none" && style.translate === "none") return false;
  const { top } = element.getBoundingClientRect();
  if (top < edge - 1) return false;
  const positioned = position === "absolute" && element instanceof HTMLElement;
  const holder = positioned ? element.offsetParent : element.parentElement;
  if (!holder) return false;
  if (positioned) return top >= holder.getBoundingClientRect().bottom - 1;
  const shift = new DOMMatrix(style.transform).f + (Number.parseFloat(style.top) || 0);
  return (shift > 0 || style.translate !== "none") && top >= holder.getBoundingClientRect().bottom - 1;
}

/** @param {Box} box @param {DOMRect} rect @param {View} view @returns {Reach} */
function clipped({ element, style, inside }, rect, view) {
  const { overflowX, overflowY } = style;
  const both = CONTAINS_PAINT.test(style.contain);
  const [across, down] = [both || overflowX !== "visible", both || overflowY !== "visible"];
  const region = intersection(inside.region, {
    left: across ? rect.left : -Infinity,
    right: across ? rect.right : Infinity,
    top: down ? rect.top : -Infinity,
    bottom: down ? rect.bottom : Infinity,
  });
  if (!overlap(region, region)) return OUT_OF_REACH;
  const pans = SCROLLS.test(overflowX) && element.scrollWidth > element.clientWidth;
  const beyond = element.scrollHeight - element.clientHeight;
  const scrolls = SCROLLS.test(overflowY);
  if (beyond <= 1 || !(scrolls || isScrollLocked(element, rect, view))) return { region, pans };
  const above = element.scrollTop + (style.flexDirection === "column-reverse" ? beyond : 0);
  return {
    region: { ...region, top: region.top - above, bottom: region.bottom + beyond - above },
    lockedAt: scrolls ? undefined : rect.bottom,
    pans,
  };
}

/** @param {Element} element @param {DOMRect} rect @param {View} view */
function isScrollLocked(element, rect, { window: frame }) {
  if (element === document.body) return true;
  const holdsThePage = rect.height >= frame.bottom / 2 && rect.width >= frame.right / 2;
  const covers = holdsThePage ? openCovers(frame) : [];
  return covers.length > 0 && !covers.some((cover) => cover.contains(element));
}
