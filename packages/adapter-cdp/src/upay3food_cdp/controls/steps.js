/** A step onward is free only with positive evidence that a later step places the order. */

import { destinationOf } from "./addresses.js";
import { isAtABag, leavesTheBag } from "./bags.js";
import { orderButtons } from "./buttons.js";
import { captionOf } from "./captions.js";
import { holds, isShown, markupNames } from "./elements.js";
import { isOption, labelOf, mainFields, purposeOf } from "./fields.js";
import { orderStepIsFoldedBelow } from "./folded_steps.js";
import { addressMayOrder } from "./links.js";
import { wordsFor } from "./meaning.js";
import { isOrderCaption, namesWayToPay, withoutMentions } from "./order_words.js";
import { mayShowWayToPay, paymentFields, showsTotal, showsWayToPay } from "./payment.js";
import {
  isAtWayToPay,
  sectionMentionsPayment,
  sectionOf,
  submitsAddressOrLogin,
  submitsDetails,
} from "./sections.js";
import {
  paymentIsAnnounced,
  paymentIsListedLater,
  paymentIsReached,
  reviewIsListedLater,
  stepsLeft,
} from "./step_lists.js";
import { anyLanguage, fold, whole } from "./words.js";

const NAMED_AS_ORDER =
  /\b(?:place|submit|confirm|complete|finish|create) ?(?:order|purchase|payment)\b|\bpay now\b/;

/** @param {Element} control */
function otherOrderButtons(control) {
  const { dialog, fields } = sectionOf(control);
  // A dialog that asks for nothing may be the order button's own "Are you sure?".
  if (dialog && !fields.length) return [];
  return orderButtons().filter((button) => !holds(button, control) && !holds(control, button));
}

/** The terms of sale are accepted on the last step. @param {Element} control */
function asksToAcceptTerms(control) {
  const { element } = sectionOf(control);
  const isTerms = (/** @type {Element} */ box) => anyLanguage().says("<terms>", fold(labelOf(box)));
  return mainFields().some((field) => purposeOf(field) === "box" && holds(element, field) && isTerms(field));
}

/** A dialog lists the ways to pay for a field that cannot be typed in, beside the order button. @param {Element} control */
function picksForAField(control) {
  const { dialog, fields } = sectionOf(control);
  if (!dialog || !fields.every(isOption)) return false;
  const isBehind = (/** @type {Element} */ one) => !holds(dialog, one) && isShown(one);
  const isPickedFor = (/** @type {Element} */ field) =>
    field.matches("[readonly]") && purposeOf(field) === "payment" && isBehind(field);
  return paymentFields().some(isPickedFor) && otherOrderButtons(control).some(isBehind);
}

/** The page itself shows a later step: in a list, a count, a heading or another button. @param {Element} control @param {boolean} isAboutDetails */
function showsLaterStep(control, isAboutDetails) {
  if (stepsLeft() === 0) return false;
  if (reviewIsListedLater()) return true;
  if (isAtWayToPay(control)) return false;
  const others = otherOrderButtons(control);
  if (isAboutDetails && (others.some(isShown) || (paymentIsAnnounced(control) && !paymentIsReached())))
    return true;
  if (showsWayToPay()) return isAboutDetails && paymentIsListedLater();
  if (paymentIsListedLater()) return true;
  if (paymentIsReached() || sectionMentionsPayment(control)) return false;
  // The last of the counted steps may be only the confirmation.
  return isAboutDetails ? others.length > 0 || (stepsLeft() ?? 0) > 0 : (stepsLeft() ?? 0) > 1;
}

/** Nothing says that this is the last step. @param {Element} control */
function paymentIsStillToCome(control) {
  const isLast =
    stepsLeft() === 0 || paymentIsReached() || isAtWayToPay(control) || asksToAcceptTerms(control);
  return !isLast && !showsWayToPay() && !sectionMentionsPayment(control);
}

/** "Proceed to payment" also makes an order, and sends the buyer to another site to pay for it. @param {Element} control */
function leadsToPayment(control) {
  if (showsLaterStep(control, submitsDetails(control))) return true;
  const address = destinationOf(control);
  const isEarly =
    submitsDetails(control) || isAtABag() || !showsTotal() || Boolean(address && !addressMayOrder(address));
  return isEarly && paymentIsStillToCome(control);
}

/** For a control whose caption goes on, keeps something, or names a step. @param {Element} control */
export function isFreeStep(control) {
  const { main } = captionOf(control);
  const [words, any] = [wordsFor(main), anyLanguage()];
  const text = withoutMentions(main);
  const namesExit =
    words.says(`${whole("leave_bag|bag_exit")}|<onward>.*<bag_exit>`, main) && !any.says("<wallet>", main);
  if (namesExit && leavesTheBag(control)) return true;

  const rest = words.without("<onward|keep|payment_step|review_step>", text);
  const finishes = any.says("<finish>", rest);
  const namesOrder = any.says("<order_noun>", rest);
  const orders = isOrderCaption(main) || any.says("<order_verb|at_once>", any.without("<order_noun>", rest));
  if (orders || namesWayToPay(rest) || (finishes && namesOrder)) return false;

  const goesOn = words.says("<onward>", text);
  if (words.says("<payment_step>", main)) {
    const onlyNamesIt =
      (goesOn || text !== main) && !finishes && !words.says("<conjunction> <payment_step>", text);
    return onlyNamesIt && leadsToPayment(control);
  }
  if (words.says("<review_step>", main)) return !finishes;
  if (NAMED_AS_ORDER.test(markupNames(control))) return false;

  const namesDetails = words.says("<details_step>", text);
  if (namesOrder && !goesOn && !namesDetails) return false;
  if (!finishes && !namesOrder && (picksForAField(control) || orderStepIsFoldedBelow(control))) return true;
  if (showsLaterStep(control, namesDetails || submitsDetails(control)))
    return namesDetails || !finishes || submitsDetails(control);
  // "Save" keeps an address wherever it stands, but "Confirm" may place the order with it.
  if (
    words.says("<keep>", text) &&
    !goesOn &&
    !finishes &&
    submitsAddressOrLogin(control) &&
    (namesDetails || sectionOf(control).dialog)
  )
    return true;
  // "Request delivery" names a delivery too, and may be the order.
  if (!goesOn && !finishes && !words.says(`<keep>|${whole("details_step")}|<bag_exit>`, text)) return false;
  if (namesDetails && !finishes) {
    return !mayShowWayToPay() || (!showsWayToPay() && goesOn && !words.says("<with>", text));
  }
  return (namesDetails || (!finishes && submitsAddressOrLogin(control))) && paymentIsStillToCome(control);
}
