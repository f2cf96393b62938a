/** Reads one-page checkouts whose steps collapse, leaving only a numbered heading of each. */

import { visibleText } from "../dom/captions.js";
import { contains, HEADING, isShown, parentOf, pathOf, queryAll } from "../dom/elements.js";
import { allFields } from "../dom/fields.js";
import { perCall } from "../memo.js";
import { isOrderCaption } from "../text/order_words.js";
import { anyLanguage, fold } from "../text/words.js";

const STEP_NUMBER = "^\\W*(?:<step_count> ?)?\\d(?!\\d)\\W*";
const LONGEST_HEADING = 60;

/**
 * The step that a heading belongs to: the outermost ancestor that shows nothing but the heading.
 * @param {Element} heading
 */
function blockOf(heading) {
  const path = pathOf(heading).slice(0, 5);
  const beyond = path.findIndex((part) => visibleText(part) !== visibleText(heading));
  return path[beyond - 1] ?? heading;
}

/**
 * The steps that have a numbered heading. Hidden text is read too, since a finished step may hide its number.
 */
const numberedSteps = perCall(() =>
  queryAll(HEADING)
    .map((heading) => ({ heading, text: fold((heading.textContent ?? "").slice(0, 1000)) }))
    .filter(({ text }) => text.length <= LONGEST_HEADING && anyLanguage().says(STEP_NUMBER, text))
    .filter(({ heading }) => isShown(heading))
    .map(({ heading, text }) => ({
      block: blockOf(heading),
      name: anyLanguage().without(STEP_NUMBER, text),
    })),
);

/**
 * Whether the field would be visible if its step were opened.
 * @param {Element} field @param {Element} block
 */
function isHiddenOnlyByCollapse(field, block) {
  const path = pathOf(field);
  const hiding = path
    .slice(field.matches("[type=radio]") ? 1 : 0, path.indexOf(block))
    .filter((part) => getComputedStyle(part).display === "none");
  return hiding.length === 1 && hiding[0] !== field;
}

/** The fields of collapsed steps. Their values still apply to the order. */
export const collapsedFields = perCall(() =>
  numberedSteps().flatMap(({ block }) =>
    allFields().filter((field) => contains(block, field) && isHiddenOnlyByCollapse(field, block)),
  ),
);

/**
 * Whether the control is the heading of a collapsed step with fields, which a press opens again.
 * @param {Element} control
 */
export function reopensAStep(control) {
  return numberedSteps().some(
    ({ block }) => contains(block, control) && collapsedFields().some((field) => contains(block, field)),
  );
}

/**
 * Whether a collapsed step after the control's own is named for reviewing or placing the order.
 * @param {Element} control
 */
export function orderStepIsCollapsedBelow(control) {
  return numberedSteps().some(({ block, name }) => {
    const own = pathOf(control).find((part) => parentOf(part) === parentOf(block));
    const isLater =
      own?.localName === block.localName &&
      own.classList[0] === block.classList[0] &&
      own.compareDocumentPosition(block) === Node.DOCUMENT_POSITION_FOLLOWING &&
      Boolean(own.querySelector(HEADING));
    // A step named "Summary" does not count, since it may only list what has already been ordered.
    const reviews = anyLanguage().says("<review_step>", name) && !anyLanguage().says("<side_topic>", name);
    return isLater && (reviews || isOrderCaption(name));
  });
}
