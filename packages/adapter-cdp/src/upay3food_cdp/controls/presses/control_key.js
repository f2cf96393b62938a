/** Gives a control a key that stays the same after a reload or a change of URL. */

import { captionOf } from "../dom/captions.js";
import { attribute, enclosing, formOf, isInADialog, queryAll } from "../dom/elements.js";
import { FIELD, isFieldShown, labelOf } from "../dom/fields.js";
import { wordsOnly } from "../text/amounts.js";

/** Fields against forgery and bots, whose names may change with every load. */
const SECURITY_FIELD = /csrf|xsrf|token|nonce|captcha|honeypot/i;

/**
 * The key is made of the control's caption, whether it is in a dialog, and the names of its form's fields.
 * @param {Element} control
 */
export function keyOf(control) {
  const isForm = control instanceof HTMLFormElement;
  const form = isForm ? control : (formOf(control) ?? enclosing(control, "form"));
  const names = queryAll(FIELD)
    .filter((field) => form && formOf(field) === form && isFieldShown(field))
    .map((field) => attribute(field, "name") || labelOf(field))
    .filter((name) => !SECURITY_FIELD.test(name))
    // Some shops put a random part in a field's name on every load, so such parts are dropped.
    .map((name) =>
      wordsOnly(
        name.replace(/[a-z\d]*\d[a-z\d]*/gi, (part) =>
          part.length > 12 || /\d[a-z]/i.test(part) ? "" : part,
        ),
      ),
    );
  const caption = isForm ? "" : wordsOnly(captionOf(control).shown);
  return JSON.stringify([
    caption,
    isInADialog(control) ? "dialog" : "page",
    [...new Set(names)].filter(Boolean).sort(),
  ]);
}
