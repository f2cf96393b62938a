/** What a control submits: the fields that stand with it, and whether a way to pay is among them. */

import { DIALOG, enclosing, formOf, HEADING, holds, pathOf } from "./elements.js";
import { mainFields, purposeOf } from "./fields.js";
import { perCall } from "./memo.js";
import { paymentFields, paymentMentions } from "./payment.js";
import { stepsNamed } from "./step_lists.js";

const INCIDENTAL = ["box", "code", "search", "quantity"];
const DETAILS = ["address", "contact", "delivery"];

/** Such fields stand beside any step, and so say nothing of which it is. @param {Element} field */
function isIncidental(field) {
  return field.matches("textarea") ? purposeOf(field) !== "address" : INCIDENTAL.includes(purposeOf(field));
}

/** In another shadow root the order is unknown, and "before" is the answer that locks. @param {Element} one @param {Element} other */
function comesBefore(one, other) {
  const position = other.compareDocumentPosition(one);
  return Boolean(position & (Node.DOCUMENT_POSITION_PRECEDING | Node.DOCUMENT_POSITION_DISCONNECTED));
}

/** The nearest part of the page round a control that asks for something, and what it asks for. */
export const sectionOf = perCall((/** @type {Element} */ control) => {
  const asking = mainFields().filter((field) => !isIncidental(field));
  const form = formOf(control);
  const path = pathOf(form && !holds(form, control) ? form : control);
  const dialog = enclosing(control, DIALOG);
  const asks = (/** @type {Element} */ part) => part === dialog || asking.some((field) => holds(part, field));
  const element = path.find(asks) ?? path[path.length - 1];
  const fields = asking.filter((field) => holds(element, field));
  const details = fields.filter((field) => DETAILS.includes(purposeOf(field)));
  return { element, dialog, fields, details };
});

/** A way to pay, or the heading of one that we cannot see, is the last thing asked before the control. */
export const isAtWayToPay = perCall((/** @type {Element} */ control) => {
  const { element, dialog, details } = sectionOf(control);
  const fields = paymentFields().filter((field) => !dialog || holds(dialog, field));
  if (fields.some((field) => comesBefore(field, control))) return true;
  const earlier = details.filter((field) => comesBefore(field, control));
  if (!earlier.length && fields.some((field) => holds(element, field))) return true;
  const last = earlier.at(-1);
  const headings = stepsNamed("payment_step").filter((name) => enclosing(name, HEADING));
  return (
    Boolean(last) && headings.some((name) => last && comesBefore(last, name) && comesBefore(name, control))
  );
});

/** The control submits an address, a login or a choice of delivery, and no way to pay. @param {Element} control */
export function submitsDetails(control) {
  return sectionOf(control).details.length > 0 && !isAtWayToPay(control);
}

/** @param {Element} control */
export function submitsAddressOrLogin(control) {
  return (
    submitsDetails(control) && sectionOf(control).details.some((field) => purposeOf(field) !== "delivery")
  );
}

/** @param {Element} control */
export function sectionMentionsPayment(control) {
  return paymentMentions().some((piece) => holds(sectionOf(control).element, piece.element));
}
