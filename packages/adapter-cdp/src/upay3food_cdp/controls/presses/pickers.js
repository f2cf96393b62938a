/**
 * Recognises parts of widgets that only fill in a value: a calendar, a row of tips, and the box drawn around
 * a field.
 */

import { BUTTON, STYLED_AS_BUTTON } from "../dom/buttons.js";
import { captionOf, visibleText } from "../dom/captions.js";
import { isShown, markupNames, pathOf } from "../dom/elements.js";
import { FIELD } from "../dom/fields.js";
import { headingOver } from "../dom/headings.js";
import { amountPattern, hasAmount } from "../text/amounts.js";
import { mayOrder } from "../text/order_words.js";
import { anyLanguage, fold, tidy } from "../text/words.js";

const CALENDAR = /calendar|(?:date|day) ?picker|flatpickr/;
const CHANGES_MONTH = /\b(?:prev|previous|next|month|year)\b/;
/** "12", "Mon 12" or "12 Jan". */
const DAY = /^(?:\p{L}{2,3}[.,]? ?)?(?:[0-2]?\d|3[01])(?: ?\p{L}{2,3}\.?)?$/u;
const DAYS_OF_A_WEEK = 7;
const MIN_TIPS = 3;
const LONGEST_FIELD_BOX = 100;

/** @param {Element} control */
function isInACalendar(control) {
  return pathOf(control)
    .slice(0, 8)
    .some((part) => !part.matches("html, body, main") && CALENDAR.test(markupNames(part)));
}

/**
 * Whether it stands among at least a week of days. One must have two digits, which rules out a PIN keypad,
 * whose last digit may pay.
 * @param {Element} control
 */
function isAmongDays(control) {
  return pathOf(control)
    .slice(1, 5)
    .some((part) => {
      const days = [...part.getElementsByTagName(control.localName)]
        .slice(0, 50)
        .map((one) => tidy((one.textContent ?? "").slice(0, 200)))
        .filter((text) => DAY.test(text));
      return days.length >= DAYS_OF_A_WEEK && days.some((text) => /\d\d/.test(text));
    });
}

/**
 * Whether it is a calendar's day, or changes its month. Being inside a calendar is not enough, since a page
 * may give that name to its whole booking form.
 * @param {Element} control
 */
export function picksADate(control) {
  const text = visibleText(control);
  if (DAY.test(text)) return isInACalendar(control) || isAmongDays(control);
  const names = markupNames(control);
  if (/\p{L}/u.test(text)) return CALENDAR.test(names) && CHANGES_MONTH.test(names) && !/\s/.test(text);
  const isArrow = /^[‹›«»<>]+$/.test(text) || CHANGES_MONTH.test(`${names} ${captionOf(control).folded}`);
  return isArrow && isInACalendar(control);
}

/** Whether its text is an amount and nothing else. @param {Element} element */
function isBareAmount(element) {
  const text = visibleText(element);
  return hasAmount(text) && !/[\p{L}\d]/u.test(text.replace(amountPattern(), ""));
}

/**
 * Whether it is one of a row of amounts that is labelled as a tip or a similar extra.
 * @param {Element} row
 */
export function picksATip(row) {
  const list = row.parentElement;
  if (!list || !isBareAmount(row) || [...list.children].slice(0, 10).filter(isBareAmount).length < MIN_TIPS)
    return false;
  const before = (list.previousElementSibling?.textContent ?? "").slice(0, LONGEST_FIELD_BOX);
  return anyLanguage().says("<extra>", `${markupNames(list)} ${fold(before)} ${fold(headingOver(row))}`);
}

/**
 * Whether two elements cover some of the same part of the screen.
 * @param {Element} one @param {Element} other
 */
function overlap(one, other) {
  const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Whether it is drawn as part of one field: a wrapper, a floating label or a dropdown's placeholder. An
 * element that only stands beside a field does not count, since it may submit it.
 * @param {Element} element
 */
export function isPartOfAField(element) {
  if (element.matches(`${BUTTON}, ${STYLED_AS_BUTTON}, a`)) return false;
  const box = pathOf(element)
    .slice(0, 4)
    .find((part) => part.querySelector(FIELD));
  if (!box || box.matches("html, body, main, form") || box.querySelector(BUTTON)) return false;
  const [field, ...others] = [...box.querySelectorAll(FIELD)].filter(isShown);
  if (!field || others.length || field.matches("[type=range]")) return false;
  const text = visibleText(box);
  if (text.length > LONGEST_FIELD_BOX || mayOrder(fold(visibleText(element)))) return false;
  const isOneLine = box.getBoundingClientRect().height < 3 * field.getBoundingClientRect().height + 20;
  return overlap(element, field) || (isOneLine && field.matches("[role=combobox], [aria-autocomplete]"));
}
