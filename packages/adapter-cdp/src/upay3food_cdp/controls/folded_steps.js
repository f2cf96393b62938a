/** The steps of a one-page checkout that are folded away, so that only a numbered heading is left of each. */

import { visibleText } from "./captions.js";
import { everyMatch, HEADING, holds, isShown, parentOf, pathOf } from "./elements.js";
import { allFields } from "./fields.js";
import { perCall } from "./memo.js";
import { isOrderCaption } from "./order_words.js";
import { anyLanguage, fold } from "./words.js";

const STEP_NUMBER = "^\\W*(?:<step_count> ?)?\\d(?!\\d)\\W*";
const LONGEST_HEADING = 60;

/** The outermost element that shows no more than this heading. @param {Element} heading */
function blockOf(heading) {
  const path = pathOf(heading).slice(0, 5);
  const beyond = path.findIndex((part) => visibleText(part) !== visibleText(heading));
  return path[beyond - 1] ?? heading;
}

/** A step that is done may hide its number. */
const numberedSteps = perCall(() =>
  everyMatch(HEADING)
    .map((heading) => ({ heading, text: fold((heading.textContent ?? "").slice(0, 1000)) }))
    .filter(({ text }) => text.length <= LONGEST_HEADING && anyLanguage().says(STEP_NUMBER, text))
    .filter(({ heading }) => isShown(heading))
    .map(({ heading, text }) => ({
      block: blockOf(heading),
      name: anyLanguage().without(STEP_NUMBER, text),
    })),
);

/** Whether its step would show it, once opened. @param {Element} field @param {Element} block */
function isOnlyFolded(field, block) {
  const path = pathOf(field);
  const hiding = path
    .slice(field.matches("[type=radio]") ? 1 : 0, path.indexOf(block))
    .filter((part) => getComputedStyle(part).display === "none");
  return hiding.length === 1 && hiding[0] !== field;
}

/** What was answered in earlier steps still holds for the order. */
export const foldedFields = perCall(() =>
  numberedSteps().flatMap(({ block }) =>
    allFields().filter((field) => holds(block, field) && isOnlyFolded(field, block)),
  ),
);

/** A press on the heading of a step that has been answered opens it again. @param {Element} control */
export function reopensAStep(control) {
  return numberedSteps().some(
    ({ block }) => holds(block, control) && foldedFields().some((field) => holds(block, field)),
  );
}

/** A step like this control's, later and still folded, is named for reviewing or placing the order. @param {Element} control */
export function orderStepIsFoldedBelow(control) {
  return numberedSteps().some(({ block, name }) => {
    const own = pathOf(control).find((part) => parentOf(part) === parentOf(block));
    const isLater =
      own?.localName === block.localName &&
      own.classList[0] === block.classList[0] &&
      own.compareDocumentPosition(block) === Node.DOCUMENT_POSITION_FOLLOWING &&
      Boolean(own.querySelector(HEADING));
    // A summary may only list what has been ordered.
    const reviews = anyLanguage().says("<review_step>", name) && !anyLanguage().says("<side_topic>", name);
    return isLater && (reviews || isOrderCaption(name));
  });
}
