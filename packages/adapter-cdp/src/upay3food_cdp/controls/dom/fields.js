/** Finds the page's fields, their labels, and what each one asks for. */

import { perCall, perText } from "../memo.js";
import { namesPaymentMethod } from "../text/order_words.js";
import { anyLanguage, fold, tidy, wordsInName } from "../text/words.js";
import { referredText } from "./captions.js";
import { attribute, isInHeaderOrFooter, isShown, parentOf, queryAll } from "./elements.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */
/** @typedef {"card" | "payment" | "code" | "search" | "quantity" | "address" | "contact" | "delivery" | "checkbox" | "other"} Purpose */

export const FIELD =
  "input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset]), select, textarea";

/**
 * The words that give a text field or a list its purpose. The first match decides.
 * @type {[Purpose, string][]}
 */
const TEXT_FIELD_PURPOSES = [
  ["code", "<code>|loyalty"],
  ["card", "<card_field>|\\bcc (?:num|exp|csc|name)|\\biban\\b"],
  ["payment", "^<payment_step>(?: method| type)?\\b"],
  ["contact", "e ?mail"],
  ["address", "<address_field>"],
  ["contact", "<contact_field>|\\btel\\b"],
  ["search", "<search_field>"],
  ["quantity", "<quantity>"],
];
/** The same for a radio button. @type {[Purpose, string][]} */
const RADIO_PURPOSES = [
  ["payment", "<way_to_pay|wallet>|<payment_step>(?!.*<details_step>)"],
  ["delivery", "<delivery|details_step>"],
];

/** @param {Element} field */
export function isChecked(field) {
  return field.matches(":checked, [aria-checked=true]");
}

/** @param {Element} field */
export function isRadio(field) {
  return field.matches("[type=radio], [role=radio]");
}

/** The `label` elements around a field or pointing at it. @param {Element} field @returns {Element[]} */
export function labelsOf(field) {
  const around = field.closest("label");
  const named = field.id ? (labelsByTarget().get(field.id) ?? []) : [];
  return around ? [around, ...named.filter((label) => label !== around)] : named;
}

/**
 * The page's labels by their `for`. The built-in `field.labels` would search the document once for each
 * field.
 */
const labelsByTarget = perCall(() => {
  /** @type {Map<string, Element[]>} */
  const labels = new Map();
  for (const label of queryAll("label[for]")) {
    labels.set(attribute(label, "for"), [...(labels.get(attribute(label, "for")) ?? []), label]);
  }
  return labels;
});

/**
 * The text of a node without that of the fields inside it. A label with only an image gives the image's
 * `alt`.
 * @param {Node} node @returns {string}
 */
function textWithoutFields(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("img") && !node.closest("label")?.textContent?.trim()) return attribute(node, "alt");
  return node.matches("select, textarea, script, style")
    ? ""
    : [...node.childNodes].map(textWithoutFields).join(" ");
}

/**
 * The text that names a field: its label, accessible name or placeholder, or else the text beside a radio or
 * checkbox.
 */
export const labelOf = perCall((/** @type {Element} */ field) => {
  const written = labelsOf(field).map(textWithoutFields).join(" ").trim();
  const ariaName = attribute(field, "aria-label") || referredText(field, "aria-labelledby");
  const parent = parentOf(field);
  const isAlone =
    parent?.querySelectorAll(FIELD).length === 1 && field.matches("[type=radio], [type=checkbox]");
  const beside = field.matches(FIELD) ? isAlone && textWithoutFields(parent) : textWithoutFields(field);
  return tidy(written || ariaName || attribute(field, "placeholder") || beside || "").slice(0, 200);
});

/**
 * Whether the buyer can see a field. Shops often hide a radio or checkbox and draw their own, so a visible
 * label or wrapper counts.
 * @param {Element} field
 */
export function isFieldShown(field) {
  if (isShown(field)) return true;
  if (!field.matches("[type=radio], [type=checkbox]")) return false;
  const parent = parentOf(field);
  return (
    labelsOf(field).some(isShown) ||
    Boolean(parent && isShown(parent) && parent.querySelectorAll(FIELD).length === 1)
  );
}

/** A field's name, id and `autocomplete`, as folded words. @param {Element} field */
export function fieldNames(field) {
  return wordsInName(["name", "id", "autocomplete"].map((name) => attribute(field, name)).join(" "));
}

const textFieldPurpose = perText(
  (said) => TEXT_FIELD_PURPOSES.find(([, words]) => anyLanguage().says(words, said))?.[0] ?? "other",
);

/** What a field asks for, judged by its type, label and names. @type {(field: Element) => Purpose} */
export const purposeOf = perCall((/** @type {Element} */ field) => {
  if (field.matches("[type=checkbox], [role=checkbox], [role=switch]")) return "checkbox";
  const names = fieldNames(field);
  const label = fold(labelOf(field));
  if (isRadio(field)) {
    const said = `${names} ${wordsInName(attribute(field, "value"))}`;
    // Payment is tried first, so that "Cash on delivery" is not taken for a choice of delivery.
    return (
      RADIO_PURPOSES.find(([, words]) =>
        [label, said].some((text) => anyLanguage().says(words, text)),
      )?.[0] ?? "other"
    );
  }
  if (field instanceof HTMLSelectElement && namesPaymentMethod(fold(field.selectedOptions[0]?.text ?? "")))
    return "payment";
  const purposes = [label, names, attribute(field, "type")].map((said) =>
    textFieldPurpose(said.replace(/\d+/g, " ").trim()),
  );
  return purposes.find((purpose) => purpose !== "other") ?? "other";
});

/** Every field, visible or hidden, including radios and checkboxes drawn from plain elements. */
export const allFields = perCall(() => queryAll(`${FIELD}, [role=radio], [role=checkbox], [role=switch]`));

/** The visible fields, other than those of the site's header and footer. */
export const mainFields = perCall(() =>
  allFields().filter((field) => isFieldShown(field) && !isInHeaderOrFooter(field)),
);
