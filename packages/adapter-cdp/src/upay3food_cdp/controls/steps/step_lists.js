/** Reads the page's progress indicator, to learn which steps of the checkout are still to come. */

import { enclosing, FOOTER, HEADING, markupNames, pathOf } from "../dom/elements.js";
import { sentenceOf, shownPieces } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { anyLanguage, fold } from "../text/words.js";

/** What may come before the key word of a step's name: "Step 2: Your" in "Step 2: Your payment". */
const BEFORE_STEP_NAME = "^\\W*(?:<step_count>)?[\\W\\d]*(?:\\S+ ){0,2}";
const LONGEST_NAME = 32;

/** How many steps follow this one, from a text such as "Step 1 of 3". Null if the page has none. */
export const stepsLeft = perCall(() => {
  for (const piece of shownPieces("step").filter(({ text }) => anyLanguage().says("<step_count>", text))) {
    const counted = fold(sentenceOf(piece)).match(/(?<!\d)(\d) ?(?:\/|\p{L}{1,4}) ?(\d)(?!\d)/u);
    if (counted) return Number(counted[2]) - Number(counted[1]);
  }
  return null;
});

/** Whether an entry in a list of steps is marked as the current one. @param {Element} step */
function isCurrent(step) {
  const marked = [step, ...step.children];
  return marked.some(
    (one) =>
      one.matches("[aria-current]:not([aria-current=false]), li > strong:only-child") ||
      /(?<!not )\b(?:active|current|selected)\b/.test(markupNames(one)),
  );
}

/**
 * Whether the step with this name comes after the current one. Null if it is in no list that marks a current
 * step.
 * @param {Element} name
 */
function isAfterCurrent(name) {
  for (const step of pathOf(name).slice(0, 5)) {
    const steps = [...(step.parentElement?.children ?? [])].filter((one) => one.localName === step.localName);
    const current = steps.length > 1 && steps.length < 16 ? steps.findLastIndex(isCurrent) : -1;
    if (current >= 0) return steps.indexOf(step) > current;
  }
  return null;
}

/** The visible elements whose short text names a step of this table entry, such as `payment_step`. */
export const stepsNamed = perCall((/** @type {string} */ entry) =>
  shownPieces("step")
    .filter(
      ({ text, element }) =>
        text.length <= LONGEST_NAME &&
        anyLanguage().says(`${BEFORE_STEP_NAME}<${entry}>`, text) &&
        !enclosing(element, FOOTER),
    )
    .map(({ element }) => element),
);

/** Whether a list of steps has the payment after the current step. */
export const paymentIsListedLater = perCall(() => stepsNamed("payment_step").some(isAfterCurrent));

/**
 * Whether a list of steps has a review after the current step. "Confirmation" or "Review" may be only the
 * thank-you page, so it counts only if a final step is listed after it, or if it links to a page of its own.
 */
export const reviewIsListedLater = perCall(() => {
  const ahead = (/** @type {string} */ entry) => stepsNamed(entry).filter(isAfterCurrent);
  const endings = ahead("last_step|confirmed");
  return ahead("review_step|last_step").some((name) => {
    const link = /** @type {HTMLAnchorElement | null} */ (enclosing(name, "a[href]"));
    const hasAPage = link?.origin === location.origin && link.pathname !== location.pathname;
    return (
      hasAPage ||
      endings.some((end) => name.compareDocumentPosition(end) === Node.DOCUMENT_POSITION_FOLLOWING)
    );
  });
});

/** Whether a list of steps has the payment as the current step or an earlier one. */
export const paymentIsReached = perCall(
  () =>
    !paymentIsListedLater() &&
    stepsNamed("payment_step").some(
      (name) => enclosing(name, "li, [class*=step i]") && isAfterCurrent(name) === false,
    ),
);

/**
 * Whether the payment is named in a list of steps, or in a heading below this control.
 * @param {Element} control
 */
export function paymentIsAnnounced(control) {
  return stepsNamed("payment_step").some((name) => {
    const isBelow = control.compareDocumentPosition(name) === Node.DOCUMENT_POSITION_FOLLOWING;
    return (
      (isBelow && enclosing(name, HEADING)) ||
      (!enclosing(name, HEADING) &&
        enclosing(name, "ol, [class*=step i], [class*=progress i], [class*=breadcrumb i]"))
    );
  });
}
