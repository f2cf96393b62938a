/** Reads what the page says will be charged later for this order, such as a subscription. */

import { BUTTON, orderButtons } from "../dom/buttons.js";
import { visibleText } from "../dom/captions.js";
import { contains, isInPageContent, isShown, pathOf } from "../dom/elements.js";
import { isChecked, labelsOf, mainFields, purposeOf } from "../dom/fields.js";
import { sentenceOf, shownPieces } from "../dom/page_text.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage, fold, tidy } from "../text/words.js";
import { maskedForOwner } from "./secrets.js";

const RADIO_OR_CHECKBOX = "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]";
const LONGEST_OFFER = 400;

/**
 * The element and its nearest ancestors that are small enough to be one offer, and do not hold the order's
 * total.
 * @param {Element} element
 */
function smallBlocksAround(element) {
  const isOffer = (/** @type {Element} */ part) => {
    const text = tidy(part.textContent ?? "");
    return (
      !part.matches("main, body, html") &&
      text.length < LONGEST_OFFER &&
      (part === element || !anyLanguage().says("<subtotal|total>", fold(text)))
    );
  };
  return pathOf(element).slice(0, 4).filter(isOffer);
}

/**
 * Whether the charge is only on offer: its text belongs to an unchecked box, or to an offer with a button of
 * its own.
 * @param {Element} element
 */
function isOnlyOffered(element) {
  const ownBox = mainFields().find(
    (field) => field.matches(RADIO_OR_CHECKBOX) && labelsOf(field).some((label) => contains(label, element)),
  );
  // A required box must be checked to order, so its charge is not optional.
  const isDeclined = (/** @type {Element} */ box) => !isChecked(box) && !box.matches("[required]");
  if (ownBox) return isDeclined(ownBox);
  for (const block of smallBlocksAround(element)) {
    const boxes = [...block.querySelectorAll(RADIO_OR_CHECKBOX)];
    if (boxes.length)
      return boxes.every(
        (box) =>
          isDeclined(box) && !anyLanguage().says("<terms>", fold(visibleText(box.closest("label") ?? box))),
      );
    const buttons = [block, ...block.querySelectorAll("*")].filter((one) =>
      one.matches(`${BUTTON}, a[href]`),
    );
    const offers = buttons.filter((button) =>
      anyLanguage().says("<sign_up|adding>", fold(visibleText(button))),
    );
    if (offers.length) return orderButtons().some((button) => isShown(button) && !buttons.includes(button));
  }
  return false;
}

/**
 * A piece's sentence or, if that has no amount, the small block around it that has one. A price and its
 * "/month" may be in separate elements.
 * @param {import("../dom/page_text.js").Piece} piece
 */
function textWithPrice(piece) {
  const sentence = sentenceOf(piece);
  if (hasAmount(sentence)) return sentence;
  return (
    smallBlocksAround(piece.element)
      .map(visibleText)
      .find((text) => hasAmount(text) && text.length < 120) ?? sentence
  );
}

/**
 * Whether a text about something recurring is a charge, and not instalments or a newsletter.
 * @param {string} text
 */
function isALaterCharge(text) {
  const said = fold(text);
  if (anyLanguage().says("<by_instalments>|newsletter", said)) return false;
  return hasAmount(text) || anyLanguage().says("<renewal>", said);
}

/** The page's own words for a later charge, preferring those with an amount. Null if there are none. */
export function recurringCharge() {
  const pieces = shownPieces("recurring").filter(
    ({ element }) => isInPageContent(element) && !isOnlyOffered(element),
  );
  const lists = mainFields().filter(
    (field) => field instanceof HTMLSelectElement && purposeOf(field) !== "card",
  );
  const options = lists.flatMap((list) =>
    [.../** @type {HTMLSelectElement} */ (list).selectedOptions].map((option) => option.text),
  );
  const texts = [
    ...pieces.map(textWithPrice),
    ...options.filter((text) => anyLanguage().says("<recurring|renewal>", fold(text))),
  ].filter(isALaterCharge);
  const charge = texts.find(hasAmount) ?? texts[0];
  return charge ? maskedForOwner(charge) : null;
}
