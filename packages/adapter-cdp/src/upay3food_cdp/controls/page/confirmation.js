/** Recognises a page that says that an order was placed. */

import { attribute, enclosing, HEADING, isShown, pathOf, queryAll, renderedText } from "../dom/elements.js";
import { isPixCode, sentenceOf, showsPiece } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { currentUrlKind } from "../text/urls.js";
import { anyLanguage, fold, leading, whole } from "../text/words.js";

const LONGEST_STEP = 50;

/**
 * Whether it is an entry in a list of steps. Such a list shows "Order confirmed" before any order is placed.
 * @param {Element} element
 */
function isInStepList(element) {
  if (enclosing(element, "h1")) return false;
  return pathOf(element)
    .slice(0, 5)
    .some((step) => {
      const texts = [...(step.parentElement?.children ?? [])]
        .filter((one) => one !== step && one.localName === step.localName)
        .map((one) => fold(renderedText(one).slice(0, 500)));
      const named = texts.filter((text) =>
        anyLanguage().says("<details_step|payment_step|review_step|bag_heading|bag_exit>", text),
      );
      const isShort = [fold(renderedText(step).slice(0, 500)), ...texts].every(
        (text) => text.length <= LONGEST_STEP,
      );
      const isListed =
        step.matches("li, td, [class*=step i]") || (named.length > 1 && !enclosing(element, HEADING));
      return isShort && isListed && named.length > 0;
    });
}

/**
 * Whether this text tells the buyer that the order was placed.
 * @param {import("../dom/page_text.js").Piece} piece
 */
function confirms(piece) {
  const any = anyLanguage();
  if (enclosing(piece.element, "a[href], button, label")) return false;
  const texts = [piece.text, ...sentenceOf(piece).split("\n").map(fold)];
  const isSaid = texts.some((text) => any.says(leading("confirmed"), text));
  const isHeading =
    any.says(whole("confirmed_heading"), piece.text) &&
    enclosing(piece.element, `${HEADING}, [role=alert], [role=status]`);
  return Boolean(isSaid || isHeading) && !isInStepList(piece.element);
}

function showsPixCode() {
  const fields = /** @type {HTMLInputElement[]} */ (queryAll("input, textarea"));
  return (
    showsPiece("pix") ||
    fields.some((field) => isPixCode(field.value) && attribute(field, "type") !== "hidden" && isShown(field))
  );
}

/** Whether the page confirms an order. A Pix code counts, since a shop shows one only for an existing order. */
export const showsConfirmation = perCall(() => showsPiece("order", confirms) || showsPixCode());

/** Whether the order is already placed, by the page's URL or its text. */
export function isAfterTheOrder() {
  return currentUrlKind() === "confirmation" || showsConfirmation();
}
