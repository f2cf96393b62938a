/** What the page says will be charged later for this order. */

import { BUTTON, orderButtons } from "./buttons.js";
import { visibleText } from "./captions.js";
import { forTheOwner } from "./chosen.js";
import { enclosing, FOOTER, holds, isInSurroundings, isShown, pathOf } from "./elements.js";
import { isTicked, labelsOf, mainFields, purposeOf } from "./fields.js";
import { sentenceOf, shownPieces } from "./page_text.js";
import { anyLanguage, fold, hasAmount, tidy } from "./words.js";

const BOX = "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]";
const LONGEST_OFFER = 400;

/** The small blocks round a text, which stop short of the order's summary. @param {Element} element */
function blocksRound(element) {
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

/** The text belongs to a box that is not ticked, or to an offer with a button of its own. @param {Element} element */
function isOnlyOffered(element) {
  const labelled = mainFields().find(
    (field) => field.matches(BOX) && labelsOf(field).some((label) => holds(label, element)),
  );
  // A box that only accepts a charge does not make it optional.
  const isDeclined = (/** @type {Element} */ box) => !isTicked(box) && !box.matches("[required]");
  if (labelled) return isDeclined(labelled);
  for (const block of blocksRound(element)) {
    const boxes = [...block.querySelectorAll(BOX)];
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

/** A price and its "/month" may stand in two blocks. @param {import("./page_text.js").Piece} piece */
function wordsRound(piece) {
  const sentence = sentenceOf(piece);
  if (hasAmount(sentence)) return sentence;
  return (
    blocksRound(piece.element)
      .map(visibleText)
      .find((text) => hasAmount(text) && text.length < 120) ?? sentence
  );
}

/** @param {string} text */
function isALaterCharge(text) {
  const said = fold(text);
  if (anyLanguage().says("<by_instalments>|newsletter", said)) return false;
  return hasAmount(text) || anyLanguage().says("<renewal>", said);
}

export function recurringCharge() {
  const pieces = shownPieces("recurring").filter(
    ({ element }) => !isInSurroundings(element) && !enclosing(element, FOOTER) && !isOnlyOffered(element),
  );
  const chosen = mainFields().filter(
    (field) => field instanceof HTMLSelectElement && purposeOf(field) !== "card",
  );
  const options = chosen.flatMap((list) =>
    [.../** @type {HTMLSelectElement} */ (list).selectedOptions].map((option) => option.text),
  );
  const texts = [
    ...pieces.map(wordsRound),
    ...options.filter((text) => anyLanguage().says("<recurring|renewal>", fold(text))),
  ].filter(isALaterCharge);
  const said = texts.find(hasAmount) ?? texts[0];
  return said ? forTheOwner(said) : null;
}
