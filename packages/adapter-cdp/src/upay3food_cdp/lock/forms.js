/** Typing, choosing, and forms that are sent with no press. */

import { noteAChange, permitted } from "./delivery.js";
import { noteARefusal, surveyAtLeaving, wasACheckout } from "./page.js";
import { enclosingEvent, letThrough } from "./running.js";
import { controls, isOff, pathOf, sendTheStack, sendToHost, world } from "./world.js";

const CARD_NUMBER = /^(\d[ -]?){13,19}$/;

/** @type {EventTarget | null | undefined} The form that an allowed press may submit, until its task ends. */
let pressedForm;
let hasTyped = false;

/** @param {EventTarget | null | undefined} form */
export function letSubmit(form) {
  pressedForm = form;
  setTimeout(() => {
    pressedForm = undefined;
  });
}

/** @param {EventTarget | null} form */
export function maySubmit(form) {
  return Boolean(form) && form === pressedForm;
}

/**
 * An agent's tool focuses and chooses by script. The host is sent that stack, so that it counts what
 * the page then sends as the page's own.
 * @param {Event} event
 */
export function onField(event) {
  if (isOff() || permitted() || enclosingEvent(event)) return;
  if (event.type !== "input" || !event.isTrusted) sendTheStack();
  if (event.type === "input" || event.type === "change") letThrough(event, false);
  if (event.type !== "input") return;
  noteAChange();
  hasTyped = true;
  sendToHost("free", { on: "field", scripted: !event.isTrusted });
  const [field] = pathOf(event);
  if (field instanceof HTMLInputElement && CARD_NUMBER.test(field.value) && !world.upay3foodHasACard) {
    world.upay3foodHasACard = true;
    sendToHost("card");
  }
}

/** Reports a typed delivery address, since the next step may not show it. */
export function keepWhatWasTyped() {
  if (hasTyped && wasACheckout()) sendToHost("typed", { address: controls().choices().deliver_to });
  hasTyped = false;
}

/** @param {Event} event */
export function onInvalid(event) {
  const control = /** @type {HTMLButtonElement | undefined} */ (permitted());
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (control && (control.form ?? control.closest("form") ?? form) === form) noteARefusal();
}

/** `form.submit()` fires no other event. @param {Event} event */
export function onFormData(event) {
  if (isOff() || permitted() || enclosingEvent(event) || maySubmit(event.target)) return;
  sendTheStack(true);
  sendToHost("form");
}

/** A page that is leaving cannot be asked, so it reports now what its navigation could order. */
export function onLeaving() {
  if (isOff()) return;
  let survey;
  try {
    keepWhatWasTyped();
    survey = surveyAtLeaving();
  } finally {
    // A failed survey must still replace an older one.
    sendToHost("leaving", { survey });
  }
}
