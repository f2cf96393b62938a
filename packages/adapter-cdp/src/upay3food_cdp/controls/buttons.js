/** The page's buttons, as evidence of what kind of page it is. */

import { destinationOf } from "./addresses.js";
import { attribute, everyMatch, isShown } from "./elements.js";
import { perCall, perText } from "./memo.js";
import { isOrderCaption, namesWayToPay } from "./order_words.js";
import { anyLanguage, fold, whole } from "./words.js";

export const BUTTON =
  "button, input:is([type=submit], [type=button], [type=image], [type=reset]), [role=button]";
export const STYLED_AS_BUTTON = "[class*=btn i], [class*=button i]";

export const NAMES_THE_BAG = "<bag_heading>.*<adding>|(?=<adding>).*<bag_heading>";
export const ADDS_TO_BAG = `${whole("add")}|${NAMES_THE_BAG}`;

/** Each with its folded text, read without layout, since a page may have thousands. */
const buttonTexts = perCall(() =>
  everyMatch(`${BUTTON}, [onclick], a:is(${STYLED_AS_BUTTON})`).map((element) => {
    const text = element instanceof HTMLInputElement ? element.value : (element.textContent ?? "");
    return { element, text: text.length > 400 ? "" : fold(text) || fold(attribute(element, "aria-label")) };
  }),
);

/** Shown or not. @param {(text: string) => boolean} suits */
export function buttonsSaying(suits) {
  return buttonTexts()
    .filter(({ text }) => suits(text))
    .map(({ element }) => element);
}

/** @param {string} template @param {(button: Element) => boolean} suits */
export function showsButton(template, suits = () => true) {
  const says = anyLanguage().tests(template);
  return buttonTexts().some(({ element, text }) => says(text) && isShown(element) && suits(element));
}

/** Not the "Order now" of a front page, the "Subscribe" of a newsletter, nor a wallet's shortcut, which a bag has beside its own button. */
const placesTheOrder = perText(
  (text) =>
    text.length < 60 &&
    isOrderCaption(text) &&
    anyLanguage().says("<place_order|buy|order_noun>", text) &&
    !namesWayToPay(text) &&
    !anyLanguage().says(whole("invitation"), text),
);

/** Shown or not. */
export const orderButtons = perCall(() => buttonsSaying(placesTheOrder));

export function showsOrderButton() {
  const isAmbiguous = (/** @type {Element} */ button) =>
    anyLanguage().says(
      "<bag_exit|at_once|invitation>",
      anyLanguage().without("<place_order>", fold(button.textContent ?? "")),
    );
  return orderButtons().some((button) => isShown(button) && !destinationOf(button) && !isAmbiguous(button));
}
