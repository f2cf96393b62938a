/** Whether the page says that an order was placed. */

import { attribute, enclosing, everyMatch, HEADING, isShown, pathOf, renderedText } from "./elements.js";
import { perCall } from "./memo.js";
import { isPixCode, sentenceOf, showsPiece } from "./page_text.js";
import { anyLanguage, fold, leading, whole } from "./words.js";

const LONGEST_STEP = 50;

/** A list of steps names the last one before it is reached. @param {Element} element */
function isAStepsName(element) {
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

/** @param {import("./page_text.js").Piece} piece */
function confirms(piece) {
  const any = anyLanguage();
  if (enclosing(piece.element, "a[href], button, label")) return false;
  const texts = [piece.text, ...sentenceOf(piece).split("\n").map(fold)];
  const isSaid = texts.some((text) => any.says(leading("confirmed"), text));
  const isHeading =
    any.says(whole("confirmed_heading"), piece.text) &&
    enclosing(piece.element, `${HEADING}, [role=alert], [role=status]`);
  return Boolean(isSaid || isHeading) && !isAStepsName(piece.element);
}

function showsPixCode() {
  const fields = /** @type {HTMLInputElement[]} */ (everyMatch("input, textarea"));
  return (
    showsPiece("pix") ||
    fields.some((field) => isPixCode(field.value) && attribute(field, "type") !== "hidden" && isShown(field))
  );
}

export const showsConfirmation = perCall(() => showsPiece("order", confirms) || showsPixCode());
