/** Sees every press before the page does, and lets through only those that are free or permitted. */

import { passes, permitted, report } from "./delivery.js";
import { isAtCheckout, lookAtThePage, noteARefusal, survey } from "./page.js";
import { controls, pathOf, say, sendTheStack, tab, world } from "./world.js";

const FIELD = "input:not([type=submit], [type=button], [type=image], [type=reset]), select, textarea";
const BUTTON = "button, input:is([type=submit], [type=button], [type=image]), [role=button]";
const STARTS = ["pointerdown", "keydown"];
const SWIPE_PIXELS = 30;
const FREE = { verdict: "free", caption: "", orders: false, commits: false };

/**
 * @typedef {object} Judged
 * @property {string} verdict
 * @property {Element} control
 * @property {string} caption
 * @property {boolean} orders
 * @property {boolean} commits
 * @property {boolean} [provisional] It is locked only if another frame, or an earlier page, is a checkout.
 */

/** @type {{page?: {is: string, confirms: boolean}, judged: Map<Element, Judged>, down?: PointerEvent}} */
let gesture = { judged: new Map() };
/** @type {Element[]} Where the pointer last went down. */
let downPath = [];
let isReported = false;
/** @type {{event: Event, isPermitted: boolean}[]} Events that were let through, and may still be running. */
let running = [];
/** @type {HTMLFormElement | null | undefined} The form that a press just let through is about to submit. */
let submitting;
let justSubmitted = false;
let isFormUnpressed = false;

/** Enter in a field presses its form's button, or else the first one near it. @param {Element} field */
function buttonOf(field) {
  const form = /** @type {HTMLInputElement} */ (field).form;
  const isAfter = (/** @type {Element} */ e) =>
    field.compareDocumentPosition(e) & Node.DOCUMENT_POSITION_FOLLOWING;
  const own = [...(form?.elements ?? [])].find((e) => e.matches("[type=submit], button:not([type])"));
  for (let around = field.parentElement; around && !own; around = around.parentElement) {
    const button = [...around.querySelectorAll(BUTTON)].find((e) => isAfter(e) && e.checkVisibility());
    if (button) return button;
  }
  return own ?? form;
}

/** @param {Element} element */
function pathFrom(element) {
  const path = [];
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) path.push(at);
  return path;
}

/** @param {Event} event @param {Element[]} path @returns {Element[] | undefined} Undefined if it is typing. */
function pressedBy(event, path) {
  if (event instanceof SubmitEvent) return event.submitter ? pathFrom(event.submitter) : path.slice(0, 1);
  if (!(event instanceof KeyboardEvent)) return path;
  const [field] = path;
  const isEditable = field instanceof HTMLElement && field.isContentEditable;
  if (!isEditable && !field.matches(FIELD)) return path;
  const submits = event.key === "Enter" && field.matches("input") && field.ariaExpanded !== "true";
  if (!submits) return undefined;
  const button = buttonOf(field);
  return button ? pathFrom(button) : [document.body];
}

/** @param {Element[]} path @returns {Judged} */
function judge(path) {
  gesture.page ??= lookAtThePage();
  const known = gesture.judged.get(path[0]);
  if (known) return known;
  const isPaused = tab.told?.mode === "paused";
  const atCheckout = isAtCheckout(gesture.page.is);
  const isSure = gesture.page.is === "checkout" || (tab.told && (window === top || atCheckout));
  let judged = controls().judge(path, isSure ? atCheckout : atCheckout || window !== top);
  if (judged.verdict !== "free" && !isSure && controls().judge(path, false).verdict === "free") {
    judged = { ...judged, verdict: "locked", provisional: true };
  }
  if (isPaused)
    judged = { ...judged, verdict: judged.verdict === "inert" ? "inert" : "locked", provisional: false };
  gesture.judged.set(path[0], judged);
  return judged;
}

/** @param {Event} event @param {boolean} isPermitted */
function letThrough(event, isPermitted) {
  running = [...running.filter((each) => each.event.eventPhase), { event, isPermitted }];
  if (event.type !== "submit") return;
  justSubmitted = true;
  setTimeout(() => {
    justSubmitted = false;
  });
}

/** @param {Event} event @param {Judged} judged */
function noteAFreePress(event, { control }) {
  const form = /** @type {HTMLButtonElement} */ (control).form;
  if (
    event.type === "keydown" ||
    (event.type === "click" && control.matches("[type=submit], button:not([type])"))
  ) {
    submitting = form ?? /** @type {HTMLInputElement} */ (pathOf(event)[0]).form;
    setTimeout(() => {
      submitting = undefined;
    });
  }
  if (event.isTrusted && !STARTS.includes(event.type)) return;
  if (!event.isTrusted) sendTheStack();
  const on = control.closest("a[href]") ? "link" : control.matches(`${FIELD}, label`) ? "field" : "control";
  say("free", { on, scripted: !event.isTrusted, ...gesture.page });
  if (on !== "field" && gesture.page?.is === "checkout") world.upay3foodLeavingAStep?.();
}

/** @param {Event} event @param {Element[]} path @param {Judged} judged */
function keepFromThePage(event, path, judged) {
  event.stopImmediatePropagation();
  // A press on blank space still takes the focus from a field, and a space still scrolls.
  if (judged.verdict === "locked" || event.type === "submit" || event.type === "click")
    event.preventDefault();
  const { down } = gesture;
  const isUp = event.type === "pointerup" && event instanceof PointerEvent && event.isTrusted && down;
  const isASwipe =
    isUp && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SWIPE_PIXELS;
  const start = isUp ? judge(downPath) : judged;
  if (isReported || start.verdict !== "locked") return;
  const how = {
    scripted: !event.isTrusted || event.type === "submit",
    provisional: Boolean(start.provisional),
  };
  const { control } = start;
  if (isUp) {
    const box = control.getBoundingClientRect();
    const points = (isASwipe ? [down, event] : [down]).map(({ clientX, clientY }) => [
      (clientX - box.left) / (box.width || 1),
      (clientY - box.top) / (box.height || 1),
    ]);
    report({ how: "pointer", control, target: downPath[0], points }, start, how);
  } else if (event instanceof KeyboardEvent && event.type === "keydown" && !event.repeat) {
    report(
      {
        how: event.isTrusted ? "key" : "click",
        control,
        target: event.isTrusted ? path[0] : control,
        key: event.key,
      },
      start,
      how,
    );
  } else if (
    event.type === "submit" ||
    (event.type === "click" && !(event instanceof MouseEvent && event.detail > 1))
  ) {
    report({ how: event.type, control, target: path[0] }, start, how);
  } else return;
  isReported = true;
}

/** @param {Event} event */
export function onPress(event) {
  const path = pathOf(event);
  const isAKey = event instanceof KeyboardEvent;
  if (tab.told?.mode === "off" || !path.length || (isAKey && !["Enter", " "].includes(event.key))) return;
  const outer = running.findLast((each) => each.event.eventPhase && each.event !== event);
  const isPermitted = outer?.isPermitted || passes(event, path);
  if (isPermitted !== undefined) {
    if (isPermitted) return letThrough(event, true);
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  if (
    event.type === "submit" &&
    (submitting === event.target || (outer && !(/** @type {SubmitEvent} */ (event).submitter)))
  ) {
    submitting = undefined;
    return letThrough(event, false);
  }
  if (!event.isTrusted || event.type === "submit" || STARTS.includes(event.type)) {
    gesture = { page: outer && gesture.page, judged: new Map() };
    isReported = false;
    if (event instanceof PointerEvent && event.type === "pointerdown")
      [gesture.down, downPath] = [event, path];
  }
  const pressed = pressedBy(event, path);
  const judged = pressed ? judgeSafely(pressed) : { ...FREE, control: path[0] };
  // A free control may click a hidden one of the page's, as a styled list does.
  const isFreeWithin = outer && !judged.orders && !judged.commits;
  const isTyping = isAKey && event.key === " " && judged.verdict === "inert";
  if (judged.verdict !== "free" && !isFreeWithin && !isTyping) return keepFromThePage(event, path, judged);
  letThrough(event, false);
  if (pressed && !outer) noteAFreePress(event, judged);
}

/** A fault of ours must not let a press through. @param {Element[]} path @returns {Judged} */
function judgeSafely(path) {
  try {
    return judge(path);
  } catch {
    return { ...FREE, verdict: "locked", control: path[0] };
  }
}

/** Typing and choosing. An agent's tool does some of it by script, and what the page then sends is excused. @param {Event} event */
export function onField(event) {
  if (tab.told?.mode === "off" || permitted()) return;
  const isInput = event.type === "input";
  const isWithin = running.some((each) => each.event.eventPhase && each.event !== event);
  if (!isWithin && (!isInput || !event.isTrusted)) sendTheStack();
  if (event.type === "input" || event.type === "change") letThrough(event, false);
  if (!isInput || isWithin) return;
  say("free", { on: "field", scripted: !event.isTrusted });
  const [field] = pathOf(event);
  if (
    field instanceof HTMLInputElement &&
    /^(\d[ -]?){13,19}$/.test(field.value) &&
    !world.upay3foodHasACard
  ) {
    world.upay3foodHasACard = true;
    say("card");
  }
}

/** @param {Event} event */
export function onInvalid(event) {
  const control = /** @type {HTMLButtonElement | undefined} */ (permitted());
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (control && (control.form ?? control.closest("form") ?? field.form) === field.form) noteARefusal();
}

/** `form.submit()` fires nothing else. The page cannot be asked once it is leaving, so it is surveyed now. */
export function onFormData() {
  const isPressed = permitted() || running.some((each) => each.event.eventPhase) || justSubmitted;
  if (tab.told?.mode === "off" || isPressed) return;
  sendTheStack(true);
  say("form");
  isFormUnpressed = true;
}

export function onLeaving() {
  if (tab.told?.mode === "off") return;
  if (isFormUnpressed) say("leaving", survey("all"));
  else lookAtThePage();
  isFormUnpressed = false;
}
