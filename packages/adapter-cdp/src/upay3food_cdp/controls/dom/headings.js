/** Finds the heading that a field stands under. */

import { perCall } from "../memo.js";
import { referredText, visibleText } from "./captions.js";
import { attribute, enclosing, HEADING, isShown, queryAll } from "./elements.js";

/** The name of a field's group, or else the nearest legend or heading above it. */
export const headingOver = perCall((/** @type {Element} */ field) => {
  const group = enclosing(field, "[role=radiogroup], [role=group]");
  const groupName = group && (attribute(group, "aria-label") || referredText(group, "aria-labelledby"));
  const isAbove = (/** @type {Element} */ one) =>
    field.compareDocumentPosition(one) === Node.DOCUMENT_POSITION_PRECEDING &&
    !one.closest("label") &&
    isShown(one) &&
    (!one.matches("legend") || Boolean(one.parentElement?.contains(field)));
  const heading = groupName ? undefined : queryAll(HEADING).findLast(isAbove);
  return groupName || (heading ? visibleText(heading) : "");
});
