/** A step onward is free only with positive evidence that a later step places the order. */

import { destinationOf, placeOf, thisPlace } from "./addresses.js";
import { orderButtons } from "./buttons.js";
import { captionOf } from "./captions.js";
import {
  attribute,
  DIALOG,
  enclosing,
  HEADING,
  holds,
  isInSurroundings,
  isShown,
  markupNames,
} from "./elements.js";
import { mainFields, purposeOf, sectionOf } from "./fields.js";
import { addressMayOrder } from "./links.js";
import {
  hasOrderVerb,
  isOrderCaption,
  leading,
  mayOrder,
  namesWayToPay,
  whole,
  withoutMentions,
  wordsFor,
} from "./meaning.js";
import { submitsAForm } from "./options.js";
import { offersProducts } from "./page_kind.js";
import { showsPiece } from "./page_text.js";
import { paymentFields, paymentMentions, showsWayToPay } from "./payment.js";
import { paymentIsAnnounced, paymentIsListedLater, paymentIsReached, stepsLeft } from "./step_lists.js";
import { anyLanguage } from "./words.js";

const NAMED_AS_ORDER = /\b(?:place|submit|confirm|complete|finish|create) ?(?:order|purchase)\b|\bpay now\b/;
const NAMED_AS_STEP = /\b(?:submit|save|confirm|continue) (?:shipping|delivery|address(?:es)?|customer)\b/;

/** @param {Element} control */
export function otherOrderButtons(control) {
  const dialog = enclosing(control, DIALOG);
  // A dialog that asks for nothing may be the order button's own "Are you sure?".
  if (dialog && !sectionOf(control).fields.length) return [];
  return orderButtons().filter((button) => !holds(button, control) && !holds(control, button));
}

function mayShowWayToPay() {
  return showsWayToPay() || paymentMentions().length > 0;
}

/** @param {Element} control */
function targetOf(control) {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  const action =
    form && submitsAForm(control) ? attribute(control, "formaction") || attribute(form, "action") : "";
  return (
    destinationOf(control) ||
    (action && URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI).href : "")
  );
}

function isAtABag() {
  if (mainFields().filter((field) => ["address", "contact"].includes(purposeOf(field))).length > 3)
    return false;
  if (thisPlace() === "bag" || thisPlace() === "catalogue") return true;
  const hasHeading = showsPiece("bag", ({ element }) =>
    Boolean(enclosing(element, thisPlace() === "checkout" ? "h1" : HEADING)),
  );
  return hasHeading || (thisPlace() !== "checkout" && offersProducts());
}

/** "Checkout" on a bag. Where the same words may order, only an address can show that they do not. @param {Element} control */
function leavesTheBag(control) {
  const { main } = captionOf(control);
  const target = targetOf(control);
  const opensCheckout =
    placeOf(target) === "checkout" &&
    !addressMayOrder(target) &&
    target.split(/[?#]/)[0] !== location.href.split(/[?#]/)[0];
  const isLinkToCheckout = opensCheckout && Boolean(destinationOf(control));
  if (showsWayToPay()) return isLinkToCheckout && !isOrderCaption(main) && !hasOrderVerb(main);
  if (isOrderCaption(main) || hasOrderVerb(main))
    return opensCheckout && isAtABag() && (isLinkToCheckout || !mayShowWayToPay());
  return isLinkToCheckout || isAtABag() || isInSurroundings(control);
}

/** The control submits an address, a login or a choice of delivery, and no way to pay. @param {Element} control */
function submitsDetails(control) {
  const { element, purposes } = sectionOf(control);
  if (paymentFields().some((field) => holds(element, field))) return false;
  return purposes.has("address") || purposes.has("contact") || purposes.has("delivery");
}

/** Evidence from the page, for a caption that does not say what comes next. @param {Element} control @param {boolean} namesDetails */
function hasLaterStep(control, namesDetails) {
  const { element, purposes } = sectionOf(control);
  const isAboutDetails = namesDetails || submitsDetails(control) || NAMED_AS_STEP.test(markupNames(control));
  if (stepsLeft() === 0 || (!namesDetails && paymentFields().some((field) => holds(element, field))))
    return false;
  const others = otherOrderButtons(control);
  if (isAboutDetails && others.some(isShown)) return true;
  if (showsWayToPay())
    return (
      isAboutDetails &&
      submitsDetails(control) &&
      others.length > 0 &&
      !paymentIsReached() &&
      paymentIsListedLater()
    );
  if (paymentIsListedLater()) return true;
  if (paymentIsReached()) return false;
  if (isAboutDetails && (others.length > 0 || paymentIsAnnounced(control))) return true;
  if (paymentMentions().some((piece) => holds(element, piece.element) || !isAboutDetails)) return false;
  // The last of the counted steps may be only the confirmation.
  if ((stepsLeft() ?? 0) > (isAboutDetails ? 0 : 1)) return true;
  return !mayShowWayToPay() && (namesDetails || purposes.has("address") || purposes.has("contact"));
}

/** For a control whose caption goes on, keeps something, or names a step. @param {Element} control */
export function isFreeStep(control) {
  const { main } = captionOf(control);
  const [words, any, text] = [wordsFor(main), anyLanguage(), withoutMentions(main)];
  if (NAMED_AS_ORDER.test(markupNames(control)) && !words.says("<review_step>", main)) return false;
  if (
    words.says(`${whole("leave_bag|bag_exit")}|<onward>.*<bag_exit>`, main) &&
    !any.says("<wallet>", main)
  ) {
    if (leavesTheBag(control)) return true;
    if (!words.says("<payment_step>", main))
      return (
        !mayOrder(any.without("<order_noun>", main)) &&
        !isOrderCaption(main) &&
        otherOrderButtons(control).some(isShown) &&
        submitsDetails(control)
      );
  }
  const rest = words.without("<onward|keep|payment_step|review_step>", text);
  const orders = any.says("<order_verb|at_once>", any.without("<order_noun>", rest)) || isOrderCaption(main);
  if (orders || namesWayToPay(rest)) return false;
  const finishes = any.says("<finish>", rest);
  const goesOn = words.says("<onward>", text);
  if (words.says("<review_step>", main)) return !finishes && !words.says("<payment_step>", text);
  if (words.says("<payment_step>", main)) {
    if (finishes || words.says("<conjunction> <payment_step>", text) || !(goesOn || text !== main))
      return false;
    if (showsWayToPay()) return submitsDetails(control) && otherOrderButtons(control).length > 0;
    return (
      hasLaterStep(control, false) ||
      (!mayShowWayToPay() && (submitsDetails(control) || isAtABag() || text !== main)) ||
      (submitsDetails(control) &&
        !paymentIsReached() &&
        !paymentMentions().some((piece) => holds(sectionOf(control).element, piece.element)))
    );
  }
  const namesDetails = words.says("<details_step>", text);
  if (any.says("<order_noun>", rest) && (finishes || !goesOn) && !(namesDetails && !finishes)) return false;
  if (namesDetails && !finishes && !(goesOn && words.says("<with>", text) && showsWayToPay()))
    return (
      !showsWayToPay() ||
      goesOn ||
      !submitsAForm(control) ||
      submitsDetails(control) ||
      hasLaterStep(control, true)
    );
  if (finishes && !namesDetails)
    return (
      submitsDetails(control) &&
      Boolean(enclosing(control, DIALOG)) &&
      !mayShowWayToPay() &&
      (paymentIsAnnounced(control) || otherOrderButtons(control).length > 0)
    );
  if (
    !goesOn &&
    !finishes &&
    words.says(leading("keep"), text) &&
    sectionOf(control).purposes.has("address") &&
    submitsDetails(control)
  )
    return true;
  return hasLaterStep(control, namesDetails);
}
