/** What is chosen or typed in the page's fields. A card's own fields and passwords never leave the page. */

import { visibleText } from "./captions.js";
import { holderFields } from "./card_holder.js";
import { attribute, enclosing, everyMatch, formOf, isShown, parentOf } from "./elements.js";
import { FIELD, isOption, isTicked, labelOf, labelsOf, mainFields, purposeOf } from "./fields.js";
import { headingOver } from "./headings.js";
import { markedOptions } from "./marked_options.js";
import { anyLanguage, fold, hasAmount, leading, tidy, wordsInName } from "./words.js";

const MOST_ENTRIES = 100;
const LONGEST_VALUE = 200;
const SECRET =
  "<card_field|secret_field>|\\bcc ?(?:num|exp|csc|name|type)|captcha|turnstile|one time code|\\b(?:otp|pin|iban|csc)\\b";

/** For a text that leaves the page. A card's number may have been typed into any field. @param {string} text */
export function forTheOwner(text) {
  return tidy(text)
    .replace(/\d(?:[ .-]?\d){12,}/g, (digits) => `•••• ${digits.replace(/\D/g, "").slice(-4)}`)
    .slice(0, LONGEST_VALUE);
}

/** @param {Element} field */
function isSecret(field) {
  if (field.matches("[type=password]") || purposeOf(field) === "card" || holderFields().has(field))
    return true;
  const names = wordsInName(["name", "id", "autocomplete"].map((name) => attribute(field, name)).join(" "));
  if (isOption(field)) return /\bcard type\b/.test(names);
  if (purposeOf(field) === "box") return /captcha/.test(names);
  // The month, the year and the boxes of a card's number are often named only by the company they keep.
  const isPartOfCard =
    /\b(?:card|cc|month|year|mm|yy)\b/.test(names) &&
    purposeOf(field) === "other" &&
    mainFields().some((one) => purposeOf(one) === "card");
  return isPartOfCard || anyLanguage().says(SECRET, `${names} ${fold(labelOf(field))}`);
}

/** A box that only mentions the terms, or also starts a later charge, is a choice like any other. @param {Element} field */
function acceptsTerms(field) {
  const label = labelOf(field);
  const name = wordsInName(attribute(field, "name"));
  const said = `${fold(label)} ${name}`;
  const isTheirName = anyLanguage().says("^(?:\\S+ )?<terms>\\S*(?: \\S+){0,4}$", fold(label));
  return (
    purposeOf(field) === "box" &&
    anyLanguage().says("<terms>", said) &&
    (isTheirName || anyLanguage().says("<accepting>", said) || anyLanguage().says("<terms>", name)) &&
    !anyLanguage().says(leading("adding"), fold(label)) &&
    !hasAmount(label) &&
    !anyLanguage().says("<recurring|sign_up>", said)
  );
}

/** @param {Element} field */
export function presentValue(field) {
  if (isOption(field))
    return isTicked(field)
      ? labelOf(field) || attribute(field, "value") || wordsInName(attribute(field, "id")) || "chosen"
      : "";
  if (purposeOf(field) === "box") return isTicked(field) ? "ticked" : "not ticked";
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map((option) => (option.value ? option.text : "")).join(", ");
  return field.matches(FIELD) ? /** @type {HTMLInputElement} */ (field).value : visibleText(field);
}

/** The same for each radio of one group. @param {Element} option */
function groupOf(option) {
  const name = attribute(option, "name");
  const isSame = (/** @type {Element} */ one) =>
    attribute(one, "name") === name && formOf(one) === formOf(option);
  return (
    (name
      ? mainFields().find(isSame)
      : (enclosing(option, "[role=radiogroup], fieldset") ?? parentOf(option))) ?? option
  );
}

/** @param {Element} field */
function nameOf(field) {
  const ownName = wordsInName(attribute(field, "name"));
  const said = isOption(field)
    ? headingOver(field)
    : field.matches(FIELD) || purposeOf(field) === "box"
      ? labelOf(field)
      : attribute(field, "aria-label") || labelsOf(field).map(visibleText).join(" ");
  return forTheOwner((said || ownName || headingOver(field) || "Choice").replace(/[\s*:]+$/, ""));
}

export function quantitiesChosen() {
  const fields = mainFields().filter((field) => purposeOf(field) === "quantity");
  return fields.map((field) => Number(presentValue(field))).filter(Number.isSafeInteger);
}

export function chosenValues() {
  const lists = everyMatch(`[role=combobox]:not(${FIELD}), [contenteditable=true]`).filter(
    (one) => isShown(one) && !one.querySelector(FIELD),
  );
  // A drawn radio or box stands for the real one that is hidden beside it.
  const isDrawnOver = (/** @type {Element} */ field) =>
    field.matches("[aria-hidden=true]") && parentOf(field)?.querySelector("[aria-checked], [role=combobox]");
  // The page fills such a field itself, and so shows its value for the first time.
  const isStillBlank = (/** @type {Element} */ field) => field.matches("[readonly]") && !presentValue(field);
  const fields = [...mainFields().filter((field) => !isStillBlank(field)), ...lists].filter(
    (field) =>
      purposeOf(field) !== "search" && !isDrawnOver(field) && !isSecret(field) && !acceptsTerms(field),
  );
  /** @type {Map<Element, {name: string, value: string}>} */
  const entries = new Map();
  for (const field of fields) {
    const group = isOption(field) ? groupOf(field) : field;
    const entry = entries.get(group) ?? { name: nameOf(field), value: "" };
    entries.set(group, { ...entry, value: entry.value || forTheOwner(presentValue(field)) });
  }
  for (const { first, captions } of markedOptions())
    entries.set(first, {
      name: forTheOwner(headingOver(first) || "Choice"),
      value: forTheOwner(captions.join(", ")),
    });
  /** @type {Map<string, string>} */
  const chosen = new Map();
  for (const { name, value } of [...entries.values()].slice(0, MOST_ENTRIES)) {
    let unique = name;
    for (let count = 2; chosen.has(unique); count++)
      unique = `${name.slice(0, LONGEST_VALUE - 6)} (${count})`;
    chosen.set(unique, value);
  }
  return Object.fromEntries(chosen);
}
