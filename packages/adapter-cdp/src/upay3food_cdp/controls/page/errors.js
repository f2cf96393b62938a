/**
 * Lists the errors that the page shows. A new error is taken as evidence that a press did not order, so
 * anything doubtful is left out.
 */

import { visibleText } from "../dom/captions.js";
import { attribute, isShown, markupNames, queryAll } from "../dom/elements.js";
import { FIELD, isFieldShown, labelOf } from "../dom/fields.js";
import { wordsOnly } from "../text/amounts.js";
import { anyLanguage, fold } from "../text/words.js";

const ALERT = "[role=alert], [role=alertdialog], [aria-live=assertive], [class*=alert i], [class*=toast i]";
const MAY_BE_NAMED_AS_ERROR = "[class*=error i], [class*=invalid i], [class*=danger i], [id*=error i]";
const NAMED_AS_ERROR =
  /(?<!\b(?:no|has|text|color) )\b(?:errors?|errorlist|invalid feedback)\b|\balert danger\b/;
/** Form libraries put their error class on the group around a field, and not on the field itself. */
const IN_AN_INVALID_GROUP =
  ":is(.has-error, .has-danger, .field-error, .field_with_errors, [class$=-invalid], [class*='-invalid ']):not(form, [class*=ng-]) *";
const LONGEST_MESSAGE = 300;

/** One line for each visible field that the page has marked as invalid. */
function invalidFields() {
  // `:invalid` is not used, since it also matches a form that was emptied after a successful order.
  const marked = "[aria-invalid=true], .is-invalid";
  return queryAll(`:is(${FIELD}):is(${marked}, ${IN_AN_INVALID_GROUP})`)
    .filter(isFieldShown)
    .map((field) => `field: ${attribute(field, "name") || wordsOnly(labelOf(field)) || field.id}`);
}

/**
 * Whether it is a visible message of a definite error. "Network error" is none, since the order may have
 * gone through.
 * @param {Element} element
 */
function isErrorMessage(element) {
  if (
    element.matches(`${FIELD}, label[for]:not(.error), button, a`) ||
    element.querySelector(FIELD) ||
    !isShown(element)
  )
    return false;
  const text = fold(visibleText(element));
  if (text.length > LONGEST_MESSAGE || !/\p{L}{3}/u.test(wordsOnly(visibleText(element)))) return false;
  if (anyLanguage().says("<in_doubt>", text)) return false;
  return (
    anyLanguage().says("<error>", text) ||
    (NAMED_AS_ERROR.test(markupNames(element)) && !element.matches("[role=status]"))
  );
}

/**
 * One line for each invalid field and each error message. A message that also says that the order was taken
 * is left out.
 */
export function errorsShown() {
  const candidates = queryAll(`${ALERT}, ${MAY_BE_NAMED_AS_ERROR}`);
  const messages = candidates.filter(isErrorMessage);
  const saysOrderWasTaken = (/** @type {Element} */ one) =>
    anyLanguage().says("<taken|confirmed>", fold(visibleText(one)));
  const taken = messages.filter(saysOrderWasTaken);
  const texts = messages
    .filter(
      (one) =>
        !taken.some((other) => other.contains(one)) &&
        !messages.some((other) => other !== one && one.contains(other)),
    )
    .map((one) => `message: ${wordsOnly(visibleText(one)).slice(0, 120)}`);
  return [...new Set([...invalidFields(), ...texts])];
}
