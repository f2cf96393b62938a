/**
 * Finds the part of the page that a control submits, and whether it asks for the buyer's details or for
 * payment.
 */

import { contains, DIALOG, enclosing, formOf, HEADING, pathOf } from "../dom/elements.js";
import { mainFields, purposeOf } from "../dom/fields.js";
import { perCall } from "../memo.js";
import { paymentFields, paymentMentions } from "../page/payment.js";
import { stepsNamed } from "./step_lists.js";

const INCIDENTAL = ["checkbox", "code", "search", "quantity"];
const DETAILS = ["address", "contact", "delivery"];

/**
 * Whether it is a checkbox, a coupon, a note or the like. Any step may have those, so they do not tell which
 * step this is.
 * @param {Element} field
 */
function isIncidental(field) {
  return field.matches("textarea") ? purposeOf(field) !== "address" : INCIDENTAL.includes(purposeOf(field));
}

/**
 * Whether `one` precedes `other`. Across shadow roots the order is unknown, and the answer is yes, which
 * locks the press.
 * @param {Element} one @param {Element} other
 */
function comesBefore(one, other) {
  const position = other.compareDocumentPosition(one);
  return Boolean(position & (Node.DOCUMENT_POSITION_PRECEDING | Node.DOCUMENT_POSITION_DISCONNECTED));
}

/**
 * The control's nearest ancestor that is a dialog or holds fields. `fields` are those in it, and `details`
 * the ones that ask for an address, a contact or a delivery.
 */
export const sectionOf = perCall((/** @type {Element} */ control) => {
  const significant = mainFields().filter((field) => !isIncidental(field));
  const form = formOf(control);
  const path = pathOf(form && !contains(form, control) ? form : control);
  const dialog = enclosing(control, DIALOG);
  const isSection = (/** @type {Element} */ part) =>
    part === dialog || significant.some((field) => contains(part, field));
  const element = path.find(isSection) ?? path[path.length - 1];
  const fields = significant.filter((field) => contains(element, field));
  const details = fields.filter((field) => DETAILS.includes(purposeOf(field)));
  return { element, dialog, fields, details };
});

/**
 * Whether the control seems to submit a payment method: a payment field comes before it, or is in its section
 * with no details before the control, or a "Payment" heading lies between the details and the control.
 */
export const submitsPaymentMethod = perCall((/** @type {Element} */ control) => {
  const { element, dialog, details } = sectionOf(control);
  const fields = paymentFields().filter((field) => !dialog || contains(dialog, field));
  if (fields.some((field) => comesBefore(field, control))) return true;
  const earlier = details.filter((field) => comesBefore(field, control));
  if (!earlier.length && fields.some((field) => contains(element, field))) return true;
  const last = earlier.at(-1);
  const headings = stepsNamed("payment_step").filter((name) => enclosing(name, HEADING));
  return last !== undefined && headings.some((name) => comesBefore(last, name) && comesBefore(name, control));
});

/**
 * Whether the control submits an address, a login or a choice of delivery, and no payment method.
 * @param {Element} control
 */
export function submitsDetails(control) {
  return sectionOf(control).details.length > 0 && !submitsPaymentMethod(control);
}

/** Like `submitsDetails`, but a choice of delivery is not enough. @param {Element} control */
export function submitsAddressOrLogin(control) {
  return (
    submitsDetails(control) && sectionOf(control).details.some((field) => purposeOf(field) !== "delivery")
  );
}

/** Whether a text in the control's section names a payment method. @param {Element} control */
export function sectionMentionsPayment(control) {
  return paymentMentions().some((piece) => contains(sectionOf(control).element, piece.element));
}
