/** Choices that are no form field: the marked one of a row of tiles, tabs or buttons. */

import { captionOf, visibleText } from "./captions.js";
import { everyMatch, isInSurroundings, isShown, markupNames } from "./elements.js";
import { FIELD } from "./fields.js";
import { perCall } from "./memo.js";
import { isMarked, rowsLike, sharingAState } from "./options.js";
import { anyLanguage, fold, whole } from "./words.js";

const MAY_BE_AN_OPTION =
  "[aria-pressed], [aria-selected], [aria-checked], [data-selected], [data-checked], [class*=selected i], [class*=checked i], [class*=chosen i], [class*=active i], [class*=current i]";
const HAS_STATE = "[aria-pressed=true], [aria-selected=true], [aria-checked=true]";
const READ_AS_A_FIELD = `${FIELD}, label, [role=radio], [role=checkbox], [role=switch], [role=option]`;
const SHOWS_A_POSITION =
  /\b(?:steps?|stepper|progress|breadcrumbs?|wizard|carousel|slides?|pagination|dots)\b/;

/** The mark on a list of steps or slides moves with nothing chosen. @param {Element[]} rows */
function showsAPosition(rows) {
  const [first] = rows;
  const namesAStep = (/** @type {Element} */ row) =>
    anyLanguage().says(whole("payment_step|review_step|last_step"), fold(visibleText(row)));
  return (
    SHOWS_A_POSITION.test(`${markupNames(first)} ${markupNames(first.parentElement ?? first)}`) ||
    rows.some(namesAStep)
  );
}

/** @param {Element} option */
function groupRound(option) {
  const sharing = sharingAState(option);
  if (sharing.length) return { rows: sharing, marked: sharing.filter((one) => one.matches(HAS_STATE)) };
  const rows = isMarked(option) ? rowsLike(option) : [];
  const marked = rows.filter(isMarked);
  return marked.length === 1 ? { rows, marked } : { rows: [], marked: [] };
}

/** Each group by its first option, with the captions of those that are marked. */
export const markedOptions = perCall(() => {
  const seen = new Set();
  return everyMatch(MAY_BE_AN_OPTION).flatMap((option) => {
    if (seen.has(option) || option.matches(READ_AS_A_FIELD) || !isShown(option)) return [];
    const { rows, marked } = groupRound(option);
    for (const row of rows) seen.add(row);
    const offered = rows.filter((row) => isShown(row) && captionOf(row).shown);
    const isChoice =
      offered.length > 1 &&
      !isInSurroundings(option) &&
      !rows.some((row) => row.querySelector(FIELD)) &&
      !showsAPosition(rows);
    return isChoice ? [{ first: offered[0], captions: marked.map((one) => captionOf(one).shown) }] : [];
  });
});
