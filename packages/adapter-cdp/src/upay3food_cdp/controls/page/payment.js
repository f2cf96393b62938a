/** Finds the payment methods that the page shows: fields, saved cards and mentions in its text. */

import { attribute, enclosing, isInPageContent, isShown, queryAll } from "../dom/elements.js";
import { mainFields, purposeOf } from "../dom/fields.js";
import { sentenceOf, shownPieces, textsBetween } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { hasAmount } from "../text/amounts.js";
import { namesPaymentMethod } from "../text/order_words.js";
import { anyLanguage, fold, tidy, wordsInName } from "../text/words.js";

/** A card with its last four digits: "Visa ending in 4417" or "•••• 4417". */
const SAVED_CARD =
  "<way_to_pay|wallet>.{0,24}(?:<card_ending>|[*•·….x]{2}|[-(])\\D{0,6}\\d{4}(?!\\d)|[*•]{3} ?\\d{4}(?!\\d)|<card_ending> in \\d{4}(?!\\d)";
/** Words in the attributes of a payment provider's iframe. */
const CARD_FRAME =
  "<card_field>|\\b(?:card|payment) (?:form|input|fields?|element|frame|details)|hosted fields?|secured? (?:fields?|payment)|klarna checkout";

/** The card fields, the choices of payment method, and the iframes that hold either. */
export const paymentFields = perCall(() => {
  const frames = queryAll("iframe").filter((frame) => {
    const names = ["title", "name", "id", "class", "src"].map((name) =>
      attribute(frame, name).split("?")[0].slice(0, 200),
    );
    return (
      anyLanguage().says(CARD_FRAME, wordsInName(names.join(" "))) && isShown(frame) && frame.clientHeight > 5
    );
  });
  return [...mainFields().filter((field) => ["card", "payment"].includes(purposeOf(field))), ...frames];
});

/** The visible texts that show a saved card. */
export const savedCards = perCall(() =>
  shownPieces("payment").filter((piece) =>
    anyLanguage().says(SAVED_CARD, fold(textsBetween(piece.index, piece.index + 2).join(" "))),
  ),
);

/** Whether the page shows a payment field or a saved card. */
export function showsPaymentMethod() {
  return paymentFields().length > 0 || savedCards().length > 0;
}

/**
 * The visible texts that name a payment method, which may be the chosen one. Logos in the footer, links,
 * buttons and offers of instalments are left out.
 */
export const paymentMentions = perCall(() =>
  shownPieces("payment").filter(
    (piece) =>
      namesPaymentMethod(piece.text) &&
      isInPageContent(piece.element) &&
      !enclosing(piece.element, "a[href], button") &&
      !anyLanguage().says("<by_instalments>", fold(sentenceOf(piece))),
  ),
);

/**
 * The short sentence that states how the order is paid, such as "Cash on delivery". It is empty if the page
 * mentions several methods, which is then a list of those that the shop accepts.
 */
export function statedPaymentMethods() {
  const any = anyLanguage();
  const sentences = [...new Set(paymentMentions().map(sentenceOf).map(tidy))];
  const isStatement = (/** @type {string} */ text) =>
    text.length < 60 && !hasAmount(text) && !any.says("<finish>|[?,]", fold(text));
  return sentences.length === 1 ? sentences.filter(isStatement) : [];
}

/** Like `showsPaymentMethod`, but a mention in the text is enough. */
export function mayShowPaymentMethod() {
  return showsPaymentMethod() || paymentMentions().length > 0;
}
