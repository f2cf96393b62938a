/** The fields of a card form that ask about its holder. The guard types them with the card, after the approval. */

import { attribute } from "./elements.js";
import { isOption, labelOf, mainFields, purposeOf } from "./fields.js";
import { headingOver } from "./headings.js";
import { perCall } from "./memo.js";
import { paymentFields } from "./payment.js";
import { anyLanguage, fold, whole, wordsInName } from "./words.js";

const FOR_THE_CARD = /\b(?:billing|card|cc|holder|avs)\b/g;

/** @param {Element} field */
function namesOfField(field) {
  const markup = ["name", "id", "autocomplete"].map((name) => wordsInName(attribute(field, name)));
  return [fold(labelOf(field)), ...markup];
}

/** @param {Element} field @param {string} template */
function fieldSays(field, template) {
  return namesOfField(field).some((name) => anyLanguage().says(template, name.replace(FOR_THE_CARD, "")));
}

/** @param {Element} field */
function isOfTheCard(field) {
  return field.matches("iframe") || purposeOf(field) === "card";
}

/** The holder's fields that follow on from one of the card's. @param {Element} card @param {Element[]} onward */
function holderFieldsBeside(card, onward) {
  const isPostcode = (/** @type {Element} */ field) => fieldSays(field, "<postcode_field>");
  const standsWithCard = (/** @type {Element} */ field) =>
    namesOfField(field).join(" ").search(FOR_THE_CARD) >= 0 || headingOver(field) === headingOver(card);
  const asksOfHolder = (/** @type {Element} */ field) =>
    isPostcode(field) || fieldSays(field, `${whole("holder_field")}|\\bcpf\\b`);
  const end = onward.findIndex((field) => !(asksOfHolder(field) && standsWithCard(field)));
  if (end < 0) return onward;
  // A postcode beside a street or a town is part of an address.
  const isInAddress = !isOfTheCard(onward[end]) && fieldSays(onward[end], "<address_field|place_field>");
  return onward.slice(0, end).filter((field) => !(isInAddress && isPostcode(field)));
}

export const holderFields = perCall(() => {
  const cards = paymentFields().filter(isOfTheCard);
  const typed = mainFields().filter(
    (field) => !field.matches("select") && !isOption(field) && purposeOf(field) !== "box",
  );
  const inOrder = [...new Set([...typed, ...cards])].sort((one, other) =>
    one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
  return new Set(
    cards.flatMap((card) => {
      const at = inOrder.indexOf(card);
      const sides = [inOrder.slice(0, at).reverse(), inOrder.slice(at + 1)];
      return sides.flatMap((side) => holderFieldsBeside(card, side));
    }),
  );
});
