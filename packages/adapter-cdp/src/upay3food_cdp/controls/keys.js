/** A name for a control that outlasts a reload and a change of address. */

import { captionOf } from "./captions.js";
import { attribute, DIALOG, enclosing, everyMatch, formOf, isShown } from "./elements.js";
import { FIELD, isOffered, labelOf } from "./fields.js";
import { amountPattern, fold, tidy } from "./words.js";

const TOKEN = /csrf|xsrf|token|nonce|captcha|honeypot/i;

/** @param {string} text */
export function withoutFigures(text) {
  return tidy(fold(tidy(text).replace(amountPattern(), " ")).replace(/[^\p{L}\p{M}]+/gu, " "));
}

/** @param {Element} control */
export function isInADialog(control) {
  const dialog = enclosing(control, DIALOG);
  return Boolean(dialog && isShown(dialog));
}

/** @param {Element} control */
export function keyOf(control) {
  const isForm = control instanceof HTMLFormElement;
  const form = isForm ? control : (formOf(control) ?? enclosing(control, "form"));
  const names = everyMatch(FIELD)
    .filter((field) => form && formOf(field) === form && isOffered(field))
    .map((field) => attribute(field, "name") || labelOf(field))
    .filter((name) => !TOKEN.test(name))
    // Some shops draw part of a field's name afresh for every page.
    .map((name) =>
      withoutFigures(
        name.replace(/[a-z\d]*\d[a-z\d]*/gi, (part) =>
          part.length > 12 || /\d[a-z]/i.test(part) ? "" : part,
        ),
      ),
    );
  const caption = isForm ? "" : withoutFigures(captionOf(control).shown);
  return JSON.stringify([
    caption,
    isInADialog(control) ? "dialog" : "page",
    [...new Set(names)].filter(Boolean).sort(),
  ]);
}
