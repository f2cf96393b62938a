/** The way from a bag to its checkout. */

import { destinationOf, placeOf, thisPlace } from "./addresses.js";
import { captionOf } from "./captions.js";
import { attribute, enclosing, formOf, HEADING } from "./elements.js";
import { mainFields, purposeOf } from "./fields.js";
import { addressMayOrder } from "./links.js";
import { hasOrderVerb, isOrderCaption } from "./meaning.js";
import { perCall } from "./memo.js";
import { submitsAForm } from "./options.js";
import { offersProducts } from "./page_kind.js";
import { showsPiece } from "./page_text.js";
import { mayShowWayToPay, showsWayToPay } from "./payment.js";

/** A bag asks for a postcode at most; more than this many fields of an address make it a one-page checkout. */
const MOST_DETAILS = 3;

export const isAtABag = perCall(() => {
  const details = mainFields().filter((field) => ["address", "contact"].includes(purposeOf(field)));
  if (details.length > MOST_DETAILS) return false;
  const place = thisPlace();
  if (place === "bag" || place === "catalogue") return true;
  const heading = place === "checkout" ? "h1" : HEADING;
  return (
    showsPiece("bag", ({ element }) => Boolean(enclosing(element, heading))) ||
    (place !== "checkout" && offersProducts())
  );
});

/** @param {Element} control */
function opensTheCheckout(control) {
  const form = submitsAForm(control) ? formOf(control) : null;
  const action = form ? attribute(control, "formaction") || attribute(form, "action") : "";
  const target = URL.parse(destinationOf(control) || action, document.baseURI);
  if (!target || placeOf(target.href) !== "checkout" || addressMayOrder(target.href)) return false;
  return target.pathname !== location.pathname || thisPlace() !== "checkout";
}

/** For "Checkout" and its like. Where the same words may order, only an address can show that they do not. @param {Element} control */
export function leavesTheBag(control) {
  const { main } = captionOf(control);
  const isLink = Boolean(destinationOf(control)) && opensTheCheckout(control);
  if (isOrderCaption(main) || hasOrderVerb(main)) {
    return opensTheCheckout(control) && isAtABag() && !(isLink ? showsWayToPay() : mayShowWayToPay());
  }
  return isLink || (isAtABag() && !showsWayToPay());
}
