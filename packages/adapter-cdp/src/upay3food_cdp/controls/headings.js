/** The legend or the heading that a field stands under. */

import { referredText, visibleText } from "./captions.js";
import { attribute, enclosing, everyMatch, HEADING, isShown } from "./elements.js";
import { perCall } from "./memo.js";

export const headingOver = perCall((/** @type {Element} */ field) => {
  const group = enclosing(field, "[role=radiogroup], [role=group]");
  const spoken = group && (attribute(group, "aria-label") || referredText(group, "aria-labelledby"));
  const isOver = (/** @type {Element} */ one) =>
    field.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING &&
    !one.closest("label") &&
    isShown(one) &&
    (!one.matches("legend") || Boolean(one.parentElement?.contains(field)));
  const heading = spoken ? undefined : everyMatch(HEADING).findLast(isOver);
  return spoken || (heading ? visibleText(heading) : "");
});
