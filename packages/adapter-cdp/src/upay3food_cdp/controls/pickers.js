/** The parts of widgets that fill in one answer: a calendar, a row of tips, and the box drawn round a field. */

import { BUTTON, STYLED_AS_BUTTON } from "./buttons.js";
import { captionOf, visibleText } from "./captions.js";
import { isShown, markupNames, pathOf } from "./elements.js";
import { FIELD } from "./fields.js";
import { headingOver } from "./headings.js";
import { mayOrder } from "./order_words.js";
import { amountPattern, anyLanguage, fold, hasAmount, tidy } from "./words.js";

const CALENDAR = /calendar|(?:date|day) ?picker|flatpickr/;
const TURNS_THE_MONTH = /\b(?:prev|previous|next|month|year)\b/;
/** "12", "Mon 12" or "12 Jan". */
const DAY = /^(?:\p{L}{2,3}[.,]? ?)?(?:[0-2]?\d|3[01])(?: ?\p{L}{2,3}\.?)?$/u;
const DAYS_OF_A_WEEK = 7;
const FEWEST_TIPS = 3;
const LONGEST_FIELD_BOX = 100;

/** @param {Element} control */
function isInACalendar(control) {
  return pathOf(control)
    .slice(0, 8)
    .some((part) => !part.matches("html, body, main") && CALENDAR.test(markupNames(part)));
}

/** A keypad, whose last figure may pay, has no number over 9. @param {Element} control */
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

/** A page may name its whole booking form a calendar, so only days and arrows count. @param {Element} control */
export function picksADate(control) {
  const text = visibleText(control);
  if (DAY.test(text)) return isInACalendar(control) || isAmongDays(control);
  const names = markupNames(control);
  if (/\p{L}/u.test(text)) return CALENDAR.test(names) && TURNS_THE_MONTH.test(names) && !/\s/.test(text);
  const isArrow = /^[‹›«»<>]+$/.test(text) || TURNS_THE_MONTH.test(`${names} ${captionOf(control).main}`);
  return isArrow && isInACalendar(control);
}

/** @param {Element} element */
function isBareAmount(element) {
  const text = visibleText(element);
  return hasAmount(text) && !/[\p{L}\d]/u.test(text.replace(amountPattern(), ""));
}

/** @param {Element} row */
export function picksATip(row) {
  const list = row.parentElement;
  if (
    !list ||
    !isBareAmount(row) ||
    [...list.children].slice(0, 10).filter(isBareAmount).length < FEWEST_TIPS
  )
    return false;
  const before = (list.previousElementSibling?.textContent ?? "").slice(0, LONGEST_FIELD_BOX);
  return anyLanguage().says("<extra>", `${markupNames(list)} ${fold(before)} ${fold(headingOver(row))}`);
}

/** @param {Element} one @param {Element} other */
function overlap(one, other) {
  const [a, b] = [one, other].map((element) => element.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** A wrapper, a floating label, or a list's placeholder. What merely stands beside a field may submit it. @param {Element} element */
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
