/** Whether the page shows a way to pay, or an order's total. */

import { ADDS_TO_BAG, orderButtons, showsButton } from "./buttons.js";
import { attribute, enclosing, everyMatch, FOOTER, formOf, isInSurroundings, isShown } from "./elements.js";
import { mainFields, purposeOf } from "./fields.js";
import { perCall } from "./memo.js";
import { sentenceOf, shownPieces, showsPiece, textsBetween } from "./page_text.js";
import { anyLanguage, fold, hasAmount, tidy, wordsInName } from "./words.js";

const SAVED_CARD =
  "<way_to_pay|wallet>.{0,24}(?:<card_ending>|[*•·….x]{2}|[-(])\\D{0,6}\\d{4}(?!\\d)|[*•]{3} ?\\d{4}(?!\\d)|<card_ending> in \\d{4}(?!\\d)";
const CARD_FRAME =
  "<card_field>|\\b(?:card|payment) (?:form|input|fields?|element|frame|details)|hosted fields?|secured? (?:fields?|payment)|klarna checkout";

/** Fields of a card, choices of a way to pay, and frames that hold either. */
export const paymentFields = perCall(() => {
  const frames = everyMatch("iframe").filter((frame) => {
    const names = ["title", "name", "id", "class", "src"].map((name) =>
      attribute(frame, name).split("?")[0].slice(0, 200),
    );
    return (
      anyLanguage().says(CARD_FRAME, wordsInName(names.join(" "))) && isShown(frame) && frame.clientHeight > 5
    );
  });
  return [...mainFields().filter((field) => ["card", "payment"].includes(purposeOf(field))), ...frames];
});

export const savedCards = perCall(() =>
  shownPieces("payment").filter((piece) =>
    anyLanguage().says(SAVED_CARD, fold(textsBetween(piece.at, piece.at + 2).join(" "))),
  ),
);

export function showsWayToPay() {
  return paymentFields().length > 0 || savedCards().length > 0;
}

/** Texts that name a way to pay, which may be the chosen one. A footer's logos and a wallet's own button are not. */
export const paymentMentions = perCall(() =>
  shownPieces("payment").filter(
    (piece) =>
      anyLanguage().says("<way_to_pay|wallet>", piece.text) &&
      !isInSurroundings(piece.element) &&
      !enclosing(piece.element, `${FOOTER}, a[href], button`) &&
      !anyLanguage().says("<by_instalments>", fold(sentenceOf(piece))),
  ),
);

/** Short sentences that name one way to pay, as against a list of those that the shop accepts. */
export function statedWaysToPay() {
  const any = anyLanguage();
  const sentences = [...new Set(paymentMentions().map(sentenceOf).map(tidy))];
  const isStatement = (/** @type {string} */ text) =>
    text.length < 60 && !hasAmount(text) && !any.says("<finish>|[?,]", fold(text));
  return sentences.length === 1 ? sentences.filter(isStatement) : [];
}

export function mayShowWayToPay() {
  return showsWayToPay() || paymentMentions().length > 0;
}

/** A label, and not a product such as "Total Care toothpaste". */
const TOTAL_LABEL = "^\\W*(?:\\S+ ){0,2}<subtotal|total|final_total>";
const BESIDE_A_TOTAL = "<subtotal|total|final_total|plain|with|delivery|order_noun|order_verb|bag_heading>";

/** @param {import("./page_text.js").Piece} piece */
function amountsBeside({ at }) {
  return textsBetween(at - 1, at + 4).filter(hasAmount);
}

/** @param {import("./page_text.js").Piece} piece */
function isTotal(piece) {
  return (
    anyLanguage().says(TOTAL_LABEL, piece.text) &&
    (amountsBeside(piece).length > 0 || /\d/.test(textsBetween(piece.at, piece.at + 1).join("")))
  );
}

export function showsTotal() {
  return showsPiece("total", isTotal);
}

/** @param {Element} element */
function isInProductsForm(element) {
  const form = enclosing(element, "form");
  return (
    Boolean(form) &&
    showsButton(ADDS_TO_BAG, (button) => formOf(button) === form) &&
    !orderButtons().some((button) => formOf(button) === form)
  );
}

/** Pages for shopping show totals too: the bag's in their header, an empty bag's, and a product's own. */
export function showsTotalAmongProducts() {
  return showsPiece("total", (piece) => {
    const others =
      anyLanguage()
        .without(BESIDE_A_TOTAL, piece.text.replace(/\(.*\)/, ""))
        .match(/\p{L}{4,}/gu) ?? [];
    const isOwn =
      (!isInSurroundings(piece.element) || enclosing(piece.element, FOOTER)) &&
      !enclosing(piece.element, "a[href]") &&
      !isInProductsForm(piece.element);
    const amount = textsBetween(piece.at, piece.at + 4)
      .filter(hasAmount)
      .slice(0, 2)
      .join("");
    return isTotal(piece) && Boolean(isOwn) && others.length < 2 && /[1-9]/.test(amount);
  });
}
