/**
 * Finds choices that are not form fields: rows of tiles, tabs or buttons in which one is marked as selected.
 */

import { captionOf, visibleText } from "../dom/captions.js";
import { isInHeaderOrFooter, isShown, markupNames, queryAll } from "../dom/elements.js";
import { FIELD } from "../dom/fields.js";
import { ariaStateGroup, isMarkedSelected, similarSiblings } from "../dom/option_groups.js";
import { perCall } from "../memo.js";
import { anyLanguage, fold, whole } from "../text/words.js";

const MAY_BE_AN_OPTION =
  "[aria-pressed], [aria-selected], [aria-checked], [data-selected], [data-checked], [class*=selected i], [class*=checked i], [class*=chosen i], [class*=active i], [class*=current i]";
const ARIA_SELECTED = "[aria-pressed=true], [aria-selected=true], [aria-checked=true]";
/** Elements that `chosenValues` already reads as fields. */
const READ_AS_A_FIELD = `${FIELD}, label, [role=radio], [role=checkbox], [role=switch], [role=option]`;
const NAMED_AS_PROGRESS =
  /\b(?:steps?|stepper|progress|breadcrumbs?|wizard|carousel|slides?|pagination|dots)\b/;

/**
 * Whether the rows are steps or slides, whose mark moves without the buyer choosing anything.
 * @param {Element[]} rows
 */
function isProgressIndicator(rows) {
  const [first] = rows;
  const namesAStep = (/** @type {Element} */ row) =>
    anyLanguage().says(whole("payment_step|review_step|last_step"), fold(visibleText(row)));
  return (
    NAMED_AS_PROGRESS.test(`${markupNames(first)} ${markupNames(first.parentElement ?? first)}`) ||
    rows.some(namesAStep)
  );
}

/** The options of the same group, and those of them that are selected. @param {Element} option */
function groupOfOption(option) {
  const ariaGroup = ariaStateGroup(option);
  if (ariaGroup.length)
    return { rows: ariaGroup, marked: ariaGroup.filter((one) => one.matches(ARIA_SELECTED)) };
  const rows = isMarkedSelected(option) ? similarSiblings(option) : [];
  const marked = rows.filter(isMarkedSelected);
  return marked.length === 1 ? { rows, marked } : { rows: [], marked: [] };
}

/** Each group of options, as its first option and the captions of the selected ones. */
export const markedOptions = perCall(() => {
  const seen = new Set();
  return queryAll(MAY_BE_AN_OPTION).flatMap((option) => {
    if (seen.has(option) || option.matches(READ_AS_A_FIELD) || !isShown(option)) return [];
    const { rows, marked } = groupOfOption(option);
    for (const row of rows) seen.add(row);
    const offered = rows.filter((row) => isShown(row) && captionOf(row).shown);
    const offersAChoice =
      offered.length > 1 &&
      !isInHeaderOrFooter(option) &&
      !rows.some((row) => row.querySelector(FIELD)) &&
      !isProgressIndicator(rows);
    return offersAChoice ? [{ first: offered[0], captions: marked.map((one) => captionOf(one).shown) }] : [];
  });
});
