/** Whether the page says that an order was placed. */

import { attribute, enclosing, everyMatch, HEADING, isShown, renderedText } from "./elements.js";
import { leading, whole } from "./meaning.js";
import { perCall } from "./memo.js";
import { isPixCode, sentenceOf, showsPiece } from "./page_text.js";
import { anyLanguage, fold } from "./words.js";

const STEP_LIST = "li, nav, [role=tablist], [class*=step i], [class*=breadcrumb i], [class*=progress i]";

/** A list of steps names the last one before it is reached. @param {Element} element */
function isAStepsName(element) {
  const list = enclosing(element, STEP_LIST);
  if (!list || element.matches("h1")) return false;
  const steps = list.matches("li") ? (list.parentElement ?? list) : list;
  return (
    (steps.textContent ?? "").replace(/\s+/g, " ").length < 200 &&
    anyLanguage().says("<details_step|payment_step|bag_heading>", fold(renderedText(steps)))
  );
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
