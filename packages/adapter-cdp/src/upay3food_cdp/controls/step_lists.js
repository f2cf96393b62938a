/** What the page says of the steps that are still to come. */

import { enclosing, FOOTER, HEADING, markupNames, pathOf } from "./elements.js";
import { perCall } from "./memo.js";
import { sentenceOf, shownPieces } from "./page_text.js";
import { anyLanguage, fold } from "./words.js";

const A_STEPS_NAME = "^\\W*(?:<step_count>)?[\\W\\d]*(?:\\S+ ){0,2}";
const LONGEST_NAME = 32;

/** By "Step 1 of 3". Null if the page does not count. */
export const stepsLeft = perCall(() => {
  for (const piece of shownPieces("step").filter(({ text }) => anyLanguage().says("<step_count>", text))) {
    const counted = fold(sentenceOf(piece)).match(/(?<!\d)(\d) ?(?:\/|\p{L}{1,4}) ?(\d)(?!\d)/u);
    if (counted) return Number(counted[2]) - Number(counted[1]);
  }
  return null;
});

/** @param {Element} step */
function isCurrent(step) {
  const marked = [step, ...step.children];
  return marked.some(
    (one) =>
      one.matches("[aria-current]:not([aria-current=false]), li > strong:only-child") ||
      /(?<!not )\b(?:active|current|selected)\b/.test(markupNames(one)),
  );
}

/** Whether the step with this name is after the current one. Null if no list marks one. @param {Element} name */
function isAfterCurrent(name) {
  for (const step of pathOf(name).slice(0, 5)) {
    const steps = [...(step.parentElement?.children ?? [])].filter((one) => one.localName === step.localName);
    const current = steps.length > 1 && steps.length < 16 ? steps.findLastIndex(isCurrent) : -1;
    if (current >= 0) return steps.indexOf(step) > current;
  }
  return null;
}

/** The shown elements that are no more than the name of such a step. */
export const stepsNamed = perCall((/** @type {string} */ entry) =>
  shownPieces("step")
    .filter(
      ({ text, element }) =>
        text.length <= LONGEST_NAME &&
        anyLanguage().says(`${A_STEPS_NAME}<${entry}>`, text) &&
        !enclosing(element, FOOTER),
    )
    .map(({ element }) => element),
);

/** A list of steps marks the current one, and paying comes after it. */
export const paymentIsListedLater = perCall(() => stepsNamed("payment_step").some(isAfterCurrent));

/**
 * A list of steps has a review still to come. "Confirmation" may be only the thanks, unless the thanks are
 * listed after it, or it has a page that can be opened before any order.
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

/** A list of steps marks paying as the current one, or as done. */
export const paymentIsReached = perCall(
  () =>
    !paymentIsListedLater() &&
    stepsNamed("payment_step").some(
      (name) => enclosing(name, "li, [class*=step i]") && isAfterCurrent(name) === false,
    ),
);

/** Paying has a place in a list of steps, or a heading further down than this control. @param {Element} control */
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
