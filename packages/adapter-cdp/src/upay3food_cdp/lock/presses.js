/** Sees every press before the page does, and lets through only those that are free or permitted. */

import { isPartOfPermit, report } from "./delivery.js";
import { keepWhatWasTyped, letSubmit, maySubmit } from "./forms.js";
import { FIELD, judge, pressedBy, SUBMITS } from "./judging.js";
import { wasACheckout } from "./page.js";
import { enclosingEvent, letThrough } from "./running.js";
import { isOff, pathOf, sendTheStack, sendToHost, world } from "./world.js";

const SWIPE_PIXELS = 30;

/** @typedef {import("./judging.js").Judged} Judged */
/**
 * The events of one press share its verdicts, and it is reported once.
 * @type {{judged: Map<Element, Judged>, down?: PointerEvent, path?: Element[], isReported?: boolean}}
 */
let gesture = { judged: new Map() };

/** @param {Element[]} path */
function judgeOnce(path) {
  const judged = gesture.judged.get(path[0]) ?? judge(path);
  gesture.judged.set(path[0], judged);
  return judged;
}

/** @param {Event} event */
function startsAGesture(event) {
  return !event.isTrusted || ["pointerdown", "keydown", "submit"].includes(event.type);
}

/** @param {Event} event @param {Judged} judged */
function noteAFreePress(event, { control }) {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  if (event.type === "click" && control.matches(SUBMITS)) letSubmit(form);
  // A form with no button is submitted by Enter alone.
  if (event.type === "keypress" && control instanceof HTMLFormElement) letSubmit(control);
  if (!startsAGesture(event)) return;
  if (!event.isTrusted) sendTheStack();
  const on = control.closest("a[href]") ? "link" : control.matches(`${FIELD}, label`) ? "field" : "control";
  sendToHost("free", { on, scripted: !event.isTrusted });
  if (on === "field" || !wasACheckout()) return;
  keepWhatWasTyped();
  world.upay3foodLeavingAStep?.();
}

/**
 * The press that ends with this event, if one does. The second click of a double click is not one.
 * @param {Event} event @param {Element} target @param {Judged} judged
 * @returns {[import("./delivery.js").Press, Judged] | undefined}
 */
function pressEndingWith(event, target, judged) {
  const { down, path } = gesture;
  if (event instanceof KeyboardEvent) {
    const isDown = event.type === "keydown" && !event.repeat;
    const how = event.isTrusted ? "key" : "click";
    return isDown ? [{ how, control: judged.control, target, key: event.key }, judged] : undefined;
  }
  if (!(event instanceof PointerEvent && event.isTrusted && down && path)) {
    const isEnd = event.type === "click" || event.type === "submit";
    return isEnd ? [{ how: event.type, control: judged.control, target }, judged] : undefined;
  }
  const isASwipe = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SWIPE_PIXELS;
  // A touch that was kept from the page ends in no click.
  const last = isASwipe || down.pointerType !== "mouse" ? "pointerup" : "click";
  if (event.type !== last || event.detail > 1) return undefined;
  const start = judgeOnce(path);
  const { left, top, width, height } = start.control.getBoundingClientRect();
  const points = (isASwipe ? [down, event] : [down]).map((at) => [
    (at.clientX - left) / (width || 1),
    (at.clientY - top) / (height || 1),
  ]);
  return [{ how: "pointer", control: start.control, target: path[0], points }, start];
}

/** @param {Event} event @param {Element} target @param {Judged} judged */
function keepFromThePage(event, target, judged) {
  event.stopImmediatePropagation();
  // A press on blank space still takes the focus from a field.
  if (judged.verdict === "locked" || event.type === "submit" || event.type === "click")
    event.preventDefault();
  const ended = gesture.isReported ? undefined : pressEndingWith(event, target, judged);
  if (ended?.[1].verdict !== "locked") return;
  gesture.isReported = true;
  report(...ended, !event.isTrusted || event.type === "submit");
}

/** @param {Event} event @param {Element[]} path */
function decide(event, path) {
  const outer = enclosingEvent(event);
  const submitter = event instanceof SubmitEvent && event.submitter;
  if (event.type === "submit" && (maySubmit(event.target) || (outer && !submitter))) return true;
  const pressed = pressedBy(event, path);
  if (!pressed) return true;
  const judged = judgeOnce(pressed);
  // A free control may click a hidden one of the page's, as a styled list does. And a space scrolls.
  const isFreeWithin = outer && !judged.orders && !judged.commits;
  const scrolls = event instanceof KeyboardEvent && event.key === " " && judged.verdict === "inert";
  if (judged.verdict === "free" || isFreeWithin) {
    if (!outer) noteAFreePress(event, judged);
    return true;
  }
  if (scrolls) event.stopImmediatePropagation();
  else keepFromThePage(event, path[0], judged);
  return false;
}

/** @param {Event} event */
export function onPress(event) {
  const path = pathOf(event);
  const isOtherKey = event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ";
  if (isOff() || isOtherKey || !path.length) return;
  const outer = enclosingEvent(event);
  const isPermitted = outer?.isPermitted || isPartOfPermit(event, path);
  if (isPermitted === false) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const around = gesture;
  if (startsAGesture(event)) {
    const isDown = event instanceof PointerEvent && event.type === "pointerdown";
    gesture = { judged: new Map(), ...(isDown ? { down: event, path } : {}) };
  }
  if (isPermitted || decide(event, path)) {
    letThrough(event, Boolean(isPermitted));
    if (event.type === "submit") letSubmit(event.target);
  }
  if (outer) gesture = around;
  else if (event.type === "click") gesture = { judged: new Map() };
}
