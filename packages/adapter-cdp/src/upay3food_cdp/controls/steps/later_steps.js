/** Looks on the page for evidence that another step follows the one that a control submits. */

import { orderButtons } from "../dom/buttons.js";
import { contains, isShown } from "../dom/elements.js";
import { isRadio, labelOf, mainFields, purposeOf } from "../dom/fields.js";
import { paymentFields, showsPaymentMethod } from "../page/payment.js";
import { showsTotal } from "../page/totals.js";
import { linkedUrl, urlMayOrder } from "../text/urls.js";
import { anyLanguage, fold } from "../text/words.js";
import { isBagPage } from "./bags.js";
import { sectionMentionsPayment, sectionOf, submitsDetails, submitsPaymentMethod } from "./sections.js";
import {
  paymentIsAnnounced,
  paymentIsListedLater,
  paymentIsReached,
  reviewIsListedLater,
  stepsLeft,
} from "./step_lists.js";

/**
 * The order buttons other than this control, which show that it is not the one that orders.
 * @param {Element} control
 */
function otherOrderButtons(control) {
  const { dialog, fields } = sectionOf(control);
  // A dialog with no fields may be the "Are you sure?" that the order button opened, so it is no evidence.
  if (dialog && !fields.length) return [];
  return orderButtons().filter((button) => !contains(button, control) && !contains(control, button));
}

/**
 * Whether the control's section has a checkbox for the terms of sale, which marks the last step.
 * @param {Element} control
 */
function asksToAcceptTerms(control) {
  const { element } = sectionOf(control);
  const isTerms = (/** @type {Element} */ box) => anyLanguage().says("<terms>", fold(labelOf(box)));
  return mainFields().some(
    (field) => purposeOf(field) === "checkbox" && contains(element, field) && isTerms(field),
  );
}

/**
 * Whether the control closes a dialog that only picks the payment method for a read-only field, while the
 * order button waits behind the dialog.
 * @param {Element} control
 */
export function confirmsPaymentPicker(control) {
  const { dialog, fields } = sectionOf(control);
  if (!dialog || !fields.every(isRadio)) return false;
  const isBehind = (/** @type {Element} */ one) => !contains(dialog, one) && isShown(one);
  const isPickedFor = (/** @type {Element} */ field) =>
    field.matches("[readonly]") && purposeOf(field) === "payment" && isBehind(field);
  return paymentFields().some(isPickedFor) && otherOrderButtons(control).some(isBehind);
}

/**
 * Whether the page shows that a later step exists, by a list of steps, a count, a heading or another order
 * button. `isAboutDetails` says that the control submits or names an address, a login or a delivery.
 * @param {Element} control @param {boolean} isAboutDetails
 */
export function showsLaterStep(control, isAboutDetails) {
  if (stepsLeft() === 0) return false;
  if (reviewIsListedLater()) return true;
  if (submitsPaymentMethod(control)) return false;
  const others = otherOrderButtons(control);
  if (isAboutDetails && (others.some(isShown) || (paymentIsAnnounced(control) && !paymentIsReached())))
    return true;
  if (showsPaymentMethod()) return isAboutDetails && paymentIsListedLater();
  if (paymentIsListedLater()) return true;
  if (paymentIsReached() || sectionMentionsPayment(control)) return false;
  // The last counted step may be only the thank-you page, so a bare "Continue" needs two steps left.
  return isAboutDetails ? others.length > 0 || (stepsLeft() ?? 0) > 0 : (stepsLeft() ?? 0) > 1;
}

/** Whether the page has no sign of payment or of being the last step. @param {Element} control */
export function paymentIsStillToCome(control) {
  const isLast =
    stepsLeft() === 0 || paymentIsReached() || submitsPaymentMethod(control) || asksToAcceptTerms(control);
  return !isLast && !showsPaymentMethod() && !sectionMentionsPayment(control);
}

/**
 * Whether a control such as "Proceed to payment" only opens the payment step. On a last step, the same words
 * place the order and send the buyer to another site to pay.
 * @param {Element} control
 */
export function leadsToPayment(control) {
  if (showsLaterStep(control, submitsDetails(control))) return true;
  const href = linkedUrl(control);
  const isEarly =
    submitsDetails(control) || isBagPage() || !showsTotal() || Boolean(href && !urlMayOrder(href));
  return isEarly && paymentIsStillToCome(control);
}
