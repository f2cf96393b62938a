/** The page's fields, what each asks for, and which of them a control submits. */

import { referredText } from "./captions.js";
import { attribute, everyMatch, isInSurroundings, isShown, parentOf } from "./elements.js";
import { perCall, perText } from "./memo.js";
import { anyLanguage, fold, tidy, wordsInName } from "./words.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {"card" | "payment" | "code" | "search" | "quantity" | "address" | "contact" | "delivery" | "box" | "other"} Purpose */

export const FIELD =
  "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset]), select, textarea";

/** @type {[Purpose, string][]} */
const TYPED_PURPOSES = [
  ["code", "<code>|loyalty"],
  ["card", "<card_field>|\\bcc (?:num|exp|csc|name)|\\biban\\b"],
  ["payment", "^<payment_step>(?: method| type)?\\b"],
  ["contact", "e ?mail"],
  ["address", "<address_field>"],
  ["contact", "<contact_field>|\\btel\\b"],
  ["search", "<search_field>"],
  ["quantity", "<quantity>"],
];
/** @type {[Purpose, string][]} */
const CHOSEN_PURPOSES = [
  ["payment", "<way_to_pay|wallet>|<payment_step>(?!.*<details_step>)"],
  ["delivery", "<delivery|details_step>"],
];

/** @param {Element} field */
export function isTicked(field) {
  return field.matches(":checked, [aria-checked=true]");
}

/** @param {Element} field */
export function isOption(field) {
  return field.matches("[type=radio], [role=radio]");
}

/** @param {Element} field @returns {Element[]} */
export function labelsOf(field) {
  const around = field.closest("label");
  const named = field.id ? (labelsByTarget().get(field.id) ?? []) : [];
  return around ? [around, ...named.filter((label) => label !== around)] : named;
}

/** `labels` searches the whole document for each field. */
const labelsByTarget = perCall(() => {
  /** @type {Map<string, Element[]>} */
  const labels = new Map();
  for (const label of everyMatch("label[for]")) {
    labels.set(attribute(label, "for"), [...(labels.get(attribute(label, "for")) ?? []), label]);
  }
  return labels;
});

/** @param {Node} node @returns {string} */
function textBesideFields(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("img") && !node.closest("label")?.textContent?.trim()) return attribute(node, "alt");
  return node.matches("select, textarea, script, style")
    ? ""
    : [...node.childNodes].map(textBesideFields).join(" ");
}

export const labelOf = perCall((/** @type {Element} */ field) => {
  const written = labelsOf(field).map(textBesideFields).join(" ").trim();
  const spoken = attribute(field, "aria-label") || referredText(field, "aria-labelledby");
  const parent = parentOf(field);
  const isAlone =
    parent?.querySelectorAll(FIELD).length === 1 && field.matches("[type=radio], [type=checkbox]");
  const beside = field.matches(FIELD) ? isAlone && textBesideFields(parent) : textBesideFields(field);
  return tidy(written || spoken || attribute(field, "placeholder") || beside || "").slice(0, 200);
});

/** Shops hide a radio or a box, and draw their own in its label. @param {Element} field */
export function isOffered(field) {
  if (isShown(field)) return true;
  if (!field.matches("[type=radio], [type=checkbox]")) return false;
  const parent = parentOf(field);
  return (
    labelsOf(field).some(isShown) ||
    Boolean(parent && isShown(parent) && parent.querySelectorAll(FIELD).length === 1)
  );
}

const typedPurpose = perText(
  (said) => TYPED_PURPOSES.find(([, words]) => anyLanguage().says(words, said))?.[0] ?? "other",
);

/** @type {(field: Element) => Purpose} */
export const purposeOf = perCall((/** @type {Element} */ field) => {
  if (field.matches("[type=checkbox], [role=checkbox], [role=switch]")) return "box";
  const names = wordsInName(["name", "id", "autocomplete"].map((name) => attribute(field, name)).join(" "));
  const label = fold(labelOf(field));
  if (isOption(field)) {
    const said = `${names} ${wordsInName(attribute(field, "value"))}`;
    // "Cash on delivery" is a way to pay, and so is any radio of a group that is named for paying.
    return (
      CHOSEN_PURPOSES.find(([, words]) =>
        [label, said].some((text) => anyLanguage().says(words, text)),
      )?.[0] ?? "other"
    );
  }
  if (
    field instanceof HTMLSelectElement &&
    anyLanguage().says("<way_to_pay|wallet>", fold(field.selectedOptions[0]?.text ?? ""))
  )
    return "payment";
  const purposes = [label, names, attribute(field, "type")].map((said) =>
    typedPurpose(said.replace(/\d+/g, " ").trim()),
  );
  return purposes.find((purpose) => purpose !== "other") ?? "other";
});

export const allFields = perCall(() => everyMatch(`${FIELD}, [role=radio], [role=checkbox], [role=switch]`));

/** The shown fields that belong to the page's own business. */
export const mainFields = perCall(() =>
  allFields().filter((field) => isOffered(field) && !isInSurroundings(field)),
);
