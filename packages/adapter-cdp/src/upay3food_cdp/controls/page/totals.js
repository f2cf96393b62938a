/** Finds an order's total on the page. */

import { ADDS_TO_BAG, orderButtons, showsButton } from "../dom/buttons.js";
import { enclosing, FOOTER, formOf, isInHeaderOrFooter } from "../dom/elements.js";
import { showsPiece, textsBetween } from "../dom/page_text.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage } from "../text/words.js";

/** A text with a word for a total among its first three words. */
const TOTAL_LABEL = "^\\W*(?:\\S+ ){0,2}<subtotal|total|final_total>";
/**
 * The words that a total's label may have. Other words suggest a product, such as "Total Care toothpaste".
 */
const WORDS_OF_A_TOTAL_LABEL =
  "<subtotal|total|final_total|plain|with|delivery|order_noun|order_verb|bag_heading>";

/**
 * Whether a text is a total's label with a number beside it.
 * @param {import("../dom/page_text.js").Piece} piece
 */
function isTotal(piece) {
  return (
    anyLanguage().says(TOTAL_LABEL, piece.text) &&
    (textsBetween(piece.index - 1, piece.index + 4).some(hasAmount) ||
      /\d/.test(textsBetween(piece.index, piece.index + 1).join("")))
  );
}

/** Whether a total or a subtotal is visible. */
export function showsTotal() {
  return showsPiece("total", isTotal);
}

/**
 * Whether it is in a form that adds a product to the bag and has no order button.
 * @param {Element} element
 */
function isInProductsForm(element) {
  const form = enclosing(element, "form");
  return (
    Boolean(form) &&
    showsButton(ADDS_TO_BAG, (button) => formOf(button) === form) &&
    !orderButtons().some((button) => formOf(button) === form)
  );
}

/**
 * A stricter `showsTotal` for pages that list products. It ignores the bag's total in the header, an empty
 * bag's zero, and a product's own total.
 */
export function showsTotalAmongProducts() {
  return showsPiece("total", (piece) => {
    const otherWords =
      anyLanguage()
        .without(WORDS_OF_A_TOTAL_LABEL, piece.text.replace(/\(.*\)/, ""))
        .match(/\p{L}{4,}/gu) ?? [];
    const isForWholeOrder =
      (!isInHeaderOrFooter(piece.element) || enclosing(piece.element, FOOTER)) &&
      !enclosing(piece.element, "a[href]") &&
      !isInProductsForm(piece.element);
    const amount = textsBetween(piece.index, piece.index + 4)
      .filter(hasAmount)
      .slice(0, 2)
      .join("");
    return isTotal(piece) && Boolean(isForWholeOrder) && otherWords.length < 2 && /[1-9]/.test(amount);
  });
}
