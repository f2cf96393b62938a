/** Keeps card details, passwords and one-time codes from leaving the page. */

import { fieldNames, isRadio, labelOf, mainFields, purposeOf } from "../dom/fields.js";
import { anyLanguage, fold, tidy } from "../text/words.js";
import { holderFields } from "./card_holder.js";

export const LONGEST_VALUE = 200;
/** Words in the label or the names of a field whose value is secret. */
const SECRET =
  "<card_field|secret_field>|\\bcc ?(?:num|exp|csc|name|type)|captcha|turnstile|one time code|\\b(?:otp|pin|iban|csc)\\b";

/**
 * Prepares a text to leave the page: shortens it, and masks anything like a card number, which may have been
 * typed into any field.
 * @param {string} text
 */
export function maskedForOwner(text) {
  return tidy(text)
    .replace(/\d(?:[ .-]?\d){12,}/g, (digits) => `•••• ${digits.replace(/\D/g, "").slice(-4)}`)
    .slice(0, LONGEST_VALUE);
}

/** Whether a field's value must stay in the page. @param {Element} field */
export function isSecret(field) {
  if (field.matches("[type=password]") || purposeOf(field) === "card" || holderFields().has(field))
    return true;
  const names = fieldNames(field);
  if (isRadio(field)) return /\bcard type\b/.test(names);
  if (purposeOf(field) === "checkbox") return /captcha/.test(names);
  // A field named only "month" or "card" is taken for part of a card if the page has a card field.
  const isPartOfCard =
    /\b(?:card|cc|month|year|mm|yy)\b/.test(names) &&
    purposeOf(field) === "other" &&
    mainFields().some((one) => purposeOf(one) === "card");
  return isPartOfCard || anyLanguage().says(SECRET, `${names} ${fold(labelOf(field))}`);
}
