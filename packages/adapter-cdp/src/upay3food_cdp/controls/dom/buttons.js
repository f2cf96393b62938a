/** Finds the page's buttons by what they say. */

import { perCall, perText } from "../memo.js";
import { isOrderCaption, namesPaymentMethod } from "../text/order_words.js";
import { linkedUrl } from "../text/urls.js";
import { anyLanguage, fold, whole } from "../text/words.js";
import { attribute, formOf, isShown, queryAll } from "./elements.js";

export const BUTTON =
  "button, input:is([type=submit], [type=button], [type=image], [type=reset]), [role=button]";
export const STYLED_AS_BUTTON = "[class*=btn i], [class*=button i]";

/** "Add to cart", in either word order. */
export const ADDS_TO_NAMED_BAG = "<bag_heading>.*<adding>|(?=<adding>).*<bag_heading>";
/** That, or a bare "Add" or "Buy now". */
export const ADDS_TO_BAG = `${whole("add")}|${ADDS_TO_NAMED_BAG}`;

/**
 * Every button with its folded text. It uses `textContent`, which needs no layout, since a page may have
 * thousands.
 */
const buttonTexts = perCall(() =>
  queryAll(`${BUTTON}, [onclick], a:is(${STYLED_AS_BUTTON})`).map((element) => {
    const text = element instanceof HTMLInputElement ? element.value : (element.textContent ?? "");
    return { element, text: text.length > 400 ? "" : fold(text) || fold(attribute(element, "aria-label")) };
  }),
);

/** The buttons, visible or hidden, whose text passes the test. @param {(text: string) => boolean} test */
export function buttonsSaying(test) {
  return buttonTexts()
    .filter(({ text }) => test(text))
    .map(({ element }) => element);
}

/**
 * Whether a visible button matches the template and passes the test.
 * @param {string} template @param {(button: Element) => boolean} test
 */
export function showsButton(template, test = () => true) {
  const says = anyLanguage().matcher(template);
  return buttonTexts().some(({ element, text }) => says(text) && isShown(element) && test(element));
}

/**
 * Whether a button's text is that of a checkout's final button. It excludes a front page's "Order now", a
 * newsletter's "Subscribe", and the "Pay with PayPal" shortcut that a bag shows beside its own button.
 */
const placesTheOrder = perText(
  (text) =>
    text.length < 60 &&
    isOrderCaption(text) &&
    anyLanguage().says("<place_order|buy|order_noun>", text) &&
    !namesPaymentMethod(text) &&
    !anyLanguage().says(whole("invitation"), text),
);

/** The buttons that place the order, visible or hidden. */
export const orderButtons = perCall(() => buttonsSaying(placesTheOrder));

/**
 * Whether a visible button surely places the order, and is not a link or a "Buy now" that may only lead to a
 * checkout.
 */
export function showsDefiniteOrderButton() {
  const isAmbiguous = (/** @type {Element} */ button) =>
    anyLanguage().says(
      "<bag_exit|at_once|invitation>",
      anyLanguage().without("<place_order>", fold(button.textContent ?? "")),
    );
  return orderButtons().some((button) => isShown(button) && !linkedUrl(button) && !isAmbiguous(button));
}

/**
 * Whether a visible button that passes the test places the order or opens the checkout.
 * @param {(button: Element) => boolean} test
 */
export function showsOrderOrCheckoutButton(test = () => true) {
  return orderButtons().filter(isShown).some(test) || showsButton(whole("leave_bag|bag_exit"), test);
}

/** @param {Element} control */
export function submitsAForm(control) {
  return (
    Boolean(formOf(control)) &&
    control.matches("button:not([type=button], [type=reset]), input:is([type=submit], [type=image])")
  );
}
