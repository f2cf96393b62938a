/** The errors on screen. A new one is taken as evidence that a press did not order, so a doubtful one is left out. */

import { visibleText } from "./captions.js";
import { attribute, everyMatch, isShown, markupNames } from "./elements.js";
import { FIELD, isOffered, labelOf } from "./fields.js";
import { withoutFigures } from "./keys.js";
import { anyLanguage, fold } from "./words.js";

const ALERT = "[role=alert], [role=alertdialog], [aria-live=assertive], [class*=alert i], [class*=toast i]";
const MAY_BE_NAMED_AS_ERROR = "[class*=error i], [class*=invalid i], [class*=danger i], [id*=error i]";
const NAMED_AS_ERROR =
  /(?<!\b(?:no|has|text|color) )\b(?:errors?|errorlist|invalid feedback)\b|\balert danger\b/;
/** Form libraries mark the group that holds a field and its message. */
const IN_A_MARKED_GROUP =
  ":is(.has-error, .has-danger, .field-error, .field_with_errors, [class$=-invalid], [class*='-invalid ']):not(form, [class*=ng-]) *";
const LONGEST_MESSAGE = 300;

function invalidFields() {
  // The browser's own marks are left out: a form that is emptied after its order was taken has them too.
  const marked = "[aria-invalid=true], .is-invalid";
  return everyMatch(`:is(${FIELD}):is(${marked}, ${IN_A_MARKED_GROUP})`)
    .filter(isOffered)
    .map((field) => `field: ${attribute(field, "name") || withoutFigures(labelOf(field)) || field.id}`);
}

/** @param {Element} element */
function isErrorMessage(element) {
  if (
    element.matches(`${FIELD}, label[for]:not(.error), button, a`) ||
    element.querySelector(FIELD) ||
    !isShown(element)
  )
    return false;
  const text = fold(visibleText(element));
  if (text.length > LONGEST_MESSAGE || !/\p{L}{3}/u.test(withoutFigures(visibleText(element)))) return false;
  if (anyLanguage().says("<in_doubt>", text)) return false;
  return (
    anyLanguage().says("<error>", text) ||
    (NAMED_AS_ERROR.test(markupNames(element)) && !element.matches("[role=status]"))
  );
}

export function errorsShown() {
  const candidates = everyMatch(`${ALERT}, ${MAY_BE_NAMED_AS_ERROR}`);
  const messages = candidates.filter(isErrorMessage);
  const saysTaken = (/** @type {Element} */ one) =>
    anyLanguage().says("<taken|confirmed>", fold(visibleText(one)));
  const taken = messages.filter(saysTaken);
  const texts = messages
    .filter(
      (one) =>
        !taken.some((other) => other.contains(one)) &&
        !messages.some((other) => other !== one && one.contains(other)),
    )
    .map((one) => `message: ${withoutFigures(visibleText(one)).slice(0, 120)}`);
  return [...new Set([...invalidFields(), ...texts])];
}
