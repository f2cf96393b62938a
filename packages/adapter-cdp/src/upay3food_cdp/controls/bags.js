/** The way from a bag to its checkout. */

import { destinationOf, placeOf, thisPlace } from "./addresses.js";
import { captionOf } from "./captions.js";
import { attribute, enclosing, formOf, HEADING } from "./elements.js";
import { mainFields, purposeOf } from "./fields.js";
import { addressMayOrder } from "./links.js";
import { perCall } from "./memo.js";
import { submitsAForm } from "./options.js";
import { hasOrderVerb, isOrderCaption } from "./order_words.js";
import { offersProducts } from "./page_kind.js";
import { showsPiece } from "./page_text.js";
import { mayShowWayToPay, showsWayToPay, statedWaysToPay } from "./payment.js";
import { anyLanguage, fold } from "./words.js";

/** A bag may ask for a postcode, or offer a newsletter. One that asks who and where is a one-page checkout. */
function asksForBuyer() {
  const purposes = mainFields().map(purposeOf);
  const count = (/** @type {string} */ purpose) => purposes.filter((one) => one === purpose).length;
  return count("contact") > (count("address") ? 0 : 1);
}

export const isAtABag = perCall(() => {
  if (asksForBuyer()) return false;
  const place = thisPlace();
  if (place === "bag" || place === "catalogue") return true;
  const heading = place === "checkout" ? "h1" : HEADING;
  if (showsPiece("bag", ({ element }) => Boolean(enclosing(element, heading)))) return true;
  return place !== "checkout" && offersProducts();
});

/** @param {Element} control */
function opensTheCheckout(control) {
  const form = submitsAForm(control) ? formOf(control) : null;
  const action = form ? attribute(control, "formaction") || attribute(form, "action") : "";
  const target = URL.parse(destinationOf(control) || action, document.baseURI);
  if (!target || placeOf(target.href) !== "checkout") return false;
  // Some languages name the checkout itself with a word for finishing.
  const isNamedCheckout = !target.search && anyLanguage().says("/<checkout_path>/?$", fold(target.pathname));
  if (!isNamedCheckout && addressMayOrder(target.href)) return false;
  return target.pathname !== location.pathname || thisPlace() !== "checkout";
}

/** A wallet's name on a bag is its shortcut. */
function statesWayToPay() {
  return statedWaysToPay().some((text) => !anyLanguage().says("<wallet>", fold(text)));
}

/** For "Checkout" and its like. Where the same words may order, only an address can show that they do not. @param {Element} control */
export function leavesTheBag(control) {
  const { main } = captionOf(control);
  const isLink = Boolean(destinationOf(control)) && opensTheCheckout(control);
  if (isOrderCaption(main) || hasOrderVerb(main)) {
    return opensTheCheckout(control) && isAtABag() && !(isLink ? showsWayToPay() : mayShowWayToPay());
  }
  return isLink || (isAtABag() && !showsWayToPay() && !statesWayToPay());
}
