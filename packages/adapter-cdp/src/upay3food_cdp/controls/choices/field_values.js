/** Reads what is chosen or typed in the page's fields. */

import { visibleText } from "../dom/captions.js";
import { attribute, enclosing, formOf, isShown, parentOf, queryAll } from "../dom/elements.js";
import { FIELD, isChecked, isRadio, labelOf, labelsOf, mainFields, purposeOf } from "../dom/fields.js";
import { headingOver } from "../dom/headings.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage, fold, leading, wordsInName } from "../text/words.js";
import { markedOptions } from "./marked_options.js";
import { isSecret, LONGEST_VALUE, maskedForOwner } from "./secrets.js";

const MAX_ENTRIES = 100;

/**
 * Whether it is the checkbox that accepts the terms of sale, which is no change to the order. One that only
 * mentions the terms, or also adds an item or a later charge, is an ordinary choice.
 * @param {Element} field
 */
function acceptsTerms(field) {
  const label = labelOf(field);
  const name = wordsInName(attribute(field, "name"));
  const said = `${fold(label)} ${name}`;
  const onlyNamesTerms = anyLanguage().says("^(?:\\S+ )?<terms>\\S*(?: \\S+){0,4}$", fold(label));
  return (
    purposeOf(field) === "checkbox" &&
    anyLanguage().says("<terms>", said) &&
    (onlyNamesTerms || anyLanguage().says("<accepting>", said) || anyLanguage().says("<terms>", name)) &&
    !anyLanguage().says(leading("adding"), fold(label)) &&
    !hasAmount(label) &&
    !anyLanguage().says("<recurring|sign_up>", said)
  );
}

/**
 * A field's value as the owner would read it. A radio gives its label if it is checked, and otherwise "".
 * @param {Element} field
 */
export function currentValue(field) {
  if (isRadio(field))
    return isChecked(field)
      ? labelOf(field) || attribute(field, "value") || wordsInName(attribute(field, "id")) || "chosen"
      : "";
  if (purposeOf(field) === "checkbox") return isChecked(field) ? "ticked" : "not ticked";
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map((option) => (option.value ? option.text : "")).join(", ");
  return field.matches(FIELD) ? /** @type {HTMLInputElement} */ (field).value : visibleText(field);
}

/**
 * An element that stands for a radio's group, and is the same for each radio in it.
 * @param {Element} option
 */
function radioGroupOf(option) {
  const name = attribute(option, "name");
  const isSame = (/** @type {Element} */ one) =>
    attribute(one, "name") === name && formOf(one) === formOf(option);
  return (
    (name
      ? mainFields().find(isSame)
      : (enclosing(option, "[role=radiogroup], fieldset") ?? parentOf(option))) ?? option
  );
}

/** The name under which the owner sees a field's value. @param {Element} field */
function displayNameOf(field) {
  const ownName = wordsInName(attribute(field, "name"));
  const label = () =>
    field.matches(FIELD) || purposeOf(field) === "checkbox"
      ? labelOf(field)
      : attribute(field, "aria-label") || labelsOf(field).map(visibleText).join(" ");
  const said = isRadio(field) ? headingOver(field) : label();
  return maskedForOwner((said || ownName || headingOver(field) || "Choice").replace(/[\s*:]+$/, ""));
}

/** The whole number in each quantity field. */
export function chosenQuantities() {
  const fields = mainFields().filter((field) => purposeOf(field) === "quantity");
  return fields.map((field) => Number(currentValue(field))).filter(Number.isSafeInteger);
}

/** The fields whose values the owner approves, including those that a page draws from plain elements. */
function fieldsToApprove() {
  const customFields = queryAll(`[role=combobox]:not(${FIELD}), [contenteditable=true]`).filter(
    (one) => isShown(one) && !one.querySelector(FIELD),
  );
  // A hidden field behind a custom one is skipped, so that the choice is listed once.
  const isBehindCustomField = (/** @type {Element} */ field) =>
    field.matches("[aria-hidden=true]") && parentOf(field)?.querySelector("[aria-checked], [role=combobox]");
  // A blank read-only field is skipped, so that the page's filling it in later does not count as a change.
  const isStillBlank = (/** @type {Element} */ field) => field.matches("[readonly]") && !currentValue(field);
  return [...mainFields().filter((field) => !isStillBlank(field)), ...customFields].filter(
    (field) =>
      purposeOf(field) !== "search" &&
      !isBehindCustomField(field) &&
      !isSecret(field) &&
      !acceptsTerms(field),
  );
}

/**
 * The values by name. A name that repeats is numbered: "Note", "Note (2)".
 * @param {{name: string, value: string}[]} entries
 */
function byUniqueName(entries) {
  /** @type {Map<string, string>} */
  const values = new Map();
  for (const { name, value } of entries) {
    let unique = name;
    for (let count = 2; values.has(unique); count++)
      unique = `${name.slice(0, LONGEST_VALUE - 6)} (${count})`;
    values.set(unique, value);
  }
  return Object.fromEntries(values);
}

/** The value of each field and group of options, by a name that is unique on the page. */
export function chosenValues() {
  /** @type {Map<Element, {name: string, value: string}>} */
  const entries = new Map();
  for (const field of fieldsToApprove()) {
    const group = isRadio(field) ? radioGroupOf(field) : field;
    const entry = entries.get(group) ?? { name: displayNameOf(field), value: "" };
    entries.set(group, { ...entry, value: entry.value || maskedForOwner(currentValue(field)) });
  }
  for (const { first, captions } of markedOptions())
    entries.set(first, {
      name: maskedForOwner(headingOver(first) || "Choice"),
      value: maskedForOwner(captions.join(", ")),
    });
  return byUniqueName([...entries.values()].slice(0, MAX_ENTRIES));
}
