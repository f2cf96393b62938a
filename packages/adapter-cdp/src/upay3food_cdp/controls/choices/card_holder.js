/**
 * Finds the fields of a card form that ask about the card's holder. The guard fills them with the card, after
 * the approval, so they are not among the buyer's choices.
 */

import { attribute } from "../dom/elements.js";
import { isRadio, labelOf, mainFields, purposeOf } from "../dom/fields.js";
import { headingOver } from "../dom/headings.js";
import { perCall } from "../memo.js";
import { paymentFields } from "../page/payment.js";
import { anyLanguage, fold, whole, wordsInName } from "../text/words.js";

const CARD_WORDS = /\b(?:billing|card|cc|holder|avs)\b/g;

/** A field's label, name, id and `autocomplete`, each as folded words. @param {Element} field */
function labelAndNamesOf(field) {
  const markup = ["name", "id", "autocomplete"].map((name) => wordsInName(attribute(field, name)));
  return [fold(labelOf(field)), ...markup];
}

/**
 * Whether its label or a name matches the template, ignoring words such as "card" and "billing".
 * @param {Element} field @param {string} template
 */
function fieldSays(field, template) {
  return labelAndNamesOf(field).some((name) => anyLanguage().says(template, name.replace(CARD_WORDS, "")));
}

/**
 * Whether it asks for a card's number, expiry or code, or is a provider's frame that does.
 * @param {Element} field
 */
function isCardField(field) {
  return field.matches("iframe") || purposeOf(field) === "card";
}

/**
 * The unbroken run of holder's fields next to a card field. `neighbours` lists the fields on one side of it,
 * nearest first.
 * @param {Element} card @param {Element[]} neighbours
 */
function holderFieldsBeside(card, neighbours) {
  const isPostcode = (/** @type {Element} */ field) => fieldSays(field, "<postcode_field>");
  const belongsToCardForm = (/** @type {Element} */ field) =>
    labelAndNamesOf(field).join(" ").search(CARD_WORDS) >= 0 || headingOver(field) === headingOver(card);
  const asksAboutHolder = (/** @type {Element} */ field) =>
    isPostcode(field) || fieldSays(field, `${whole("holder_field")}|\\bcpf\\b`);
  const end = neighbours.findIndex((field) => !(asksAboutHolder(field) && belongsToCardForm(field)));
  if (end < 0) return neighbours;
  // A postcode next to a street or a town belongs to an address, and not to the card.
  const isInAddress =
    !isCardField(neighbours[end]) && fieldSays(neighbours[end], "<address_field|place_field>");
  return neighbours.slice(0, end).filter((field) => !(isInAddress && isPostcode(field)));
}

/** The holder's fields on both sides of every card field. */
export const holderFields = perCall(() => {
  const cards = paymentFields().filter(isCardField);
  const typed = mainFields().filter(
    (field) => !field.matches("select") && !isRadio(field) && purposeOf(field) !== "checkbox",
  );
  const inOrder = [...new Set([...typed, ...cards])].sort((one, other) =>
    one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  return new Set(
    cards.flatMap((card) => {
      const index = inOrder.indexOf(card);
      const sides = [inOrder.slice(0, index).reverse(), inOrder.slice(index + 1)];
      return sides.flatMap((side) => holderFieldsBeside(card, side));
    }),
  );
});
