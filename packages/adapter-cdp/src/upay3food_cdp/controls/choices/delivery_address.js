/** Reads the delivery address from the page. */

import { visibleText } from "../dom/captions.js";
import {
  attribute,
  enclosing,
  FOOTER,
  HEADING,
  isInHeaderOrFooter,
  isInPageContent,
  isShown,
  parentOf,
  pathOf,
  queryAll,
} from "../dom/elements.js";
import { FIELD, isChecked, isRadio, labelOf, mainFields, purposeOf } from "../dom/fields.js";
import { headingOver } from "../dom/headings.js";
import { pageText, shownPieces } from "../dom/page_text.js";
import { collapsedFields } from "../steps/collapsed_steps.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage, fold, leading, tidy, wordsInName } from "../text/words.js";
import { holderFields } from "./card_holder.js";
import { currentValue } from "./field_values.js";
import { markedOptions } from "./marked_options.js";
import { maskedForOwner } from "./secrets.js";

/** @typedef {import("../dom/page_text.js").Piece} Piece */

const MAX_ADDRESS_LINES = 14;

/** Whether a text looks like a postal address. @param {string} text */
function readsAsAnAddress(text) {
  // An address has a number, but so do a phone number, a saved card and a delivery time.
  const hasNumber =
    /\d.*,|,.*\d|\d{4}|^\d+\p{L}? \p{L}|\p{L} \d+\p{L}?$/u.test(text) && !/^[^,]*\+\d/.test(text);
  const isSomethingElse = anyLanguage().says(
    "<way_to_pay|wallet|card_ending|minutes|delivery|free>",
    fold(text.split(",")[0]),
  );
  return hasNumber && /\p{L}{2}/u.test(text) && !hasAmount(text) && !isSomethingElse;
}

/** The heading over a field, its name and its `autocomplete`, as folded words. @param {Element} field */
function headingAndNamesOf(field) {
  return `${fold(headingOver(field))} ${wordsInName(`${attribute(field, "name")} ${attribute(field, "autocomplete")}`)}`;
}

/**
 * Whether a field belongs to a billing address that is not also the delivery address.
 * @param {Element} field
 */
function isForBilling(field) {
  return (
    /billing/.test(headingAndNamesOf(field)) && !anyLanguage().says("<deliver_to>", headingAndNamesOf(field))
  );
}

/** The address that is selected among radios or in a list. @param {Element[]} fields */
function chosenAddress(fields) {
  const selections = fields.filter(
    (field) => (isRadio(field) ? isChecked(field) : field.matches("select")) && !isForBilling(field),
  );
  const offersAddresses = (/** @type {Element} */ field) =>
    anyLanguage().says(
      "<deliver_to|address_field>",
      `${isRadio(field) ? "" : fold(labelOf(field))} ${headingAndNamesOf(field)}`,
    );
  return selections
    .filter(offersAddresses)
    .map(currentValue)
    .find((text) => readsAsAnAddress(text) && text.length > 8);
}

/** The address that is selected in a row of tiles. */
function markedAddress() {
  return markedOptions()
    .filter(
      ({ first }) =>
        anyLanguage().says("<deliver_to|address_field>", headingAndNamesOf(first)) && !isForBilling(first),
    )
    .flatMap(({ captions }) => captions)
    .find(readsAsAnAddress);
}

/**
 * The address that is typed into these fields. A billing address is used only if no other is filled in.
 * @param {Element[]} fields
 */
function typedAddress(fields) {
  // A list alone is no address, since a country is often selected before anything is typed.
  const isTypedAddress = (/** @type {Element} */ field) =>
    purposeOf(field) === "address" && !field.matches("select");
  const typed = fields.filter(
    (field) => !isRadio(field) && !holderFields().has(field) && currentValue(field).trim(),
  );
  const isAddressPart = (/** @type {Element} */ field) =>
    purposeOf(field) === "address" ||
    (purposeOf(field) !== "card" &&
      anyLanguage().says(
        "<place_field>",
        `${fold(labelOf(field))} ${wordsInName(attribute(field, "name"))}`,
      ));
  const parts = typed.filter(
    (field) =>
      purposeOf(field) !== "checkbox" &&
      !field.matches(
        "[type=password], [type=email], [type=tel]:not([name*=zip i], [name*=post i], [name*=cep i])",
      ) &&
      isAddressPart(field),
  );
  const forDelivery = parts.filter((field) => !isForBilling(field));
  const used = forDelivery.some(isTypedAddress) ? forDelivery : parts;
  return used.some(isTypedAddress) ? used.map(currentValue).join(", ") : "";
}

/** The texts that follow a heading in its own block, up to the next heading. @param {Piece} heading */
function linesUnder(heading) {
  const { nodes } = pageText();
  const lines = [];
  /** @type {Element | undefined} */
  let block;
  for (const node of nodes.slice(heading.index + 1, heading.index + 40)) {
    const element = parentOf(node);
    if (!element || !isShown(element) || enclosing(element, "a, button, [role=button]")) continue;
    block ??= pathOf(heading.element).find((part) => part.contains(node));
    const isPastTheEnd =
      !block?.contains(node) ||
      enclosing(element, `${HEADING}, dt, th`) ||
      element.closest("label")?.matches(`[for], :has(${FIELD})`);
    if (isPastTheEnd || hasAmount(node.data) || lines.length === MAX_ADDRESS_LINES) break;
    lines.push(tidy(node.data));
  }
  return lines;
}

/**
 * What a label such as "Deliver to" introduces: the rest of its own text, or else the lines under it, up to
 * any that speaks of the payment.
 * @param {Piece} label
 */
function textAfterLabel(label) {
  const rest = anyLanguage().without(leading("deliver_to|address_field"), label.text);
  if (readsAsAnAddress(rest)) return tidy(pageText().nodes[label.index].data).replace(/^[^:]{0,30}: */, "");
  const lines = linesUnder(label);
  const end = lines.findIndex((line) =>
    anyLanguage().says("<way_to_pay|wallet|payment_step|total|subtotal>", fold(line)),
  );
  return lines
    .slice(0, end < 0 ? undefined : end)
    .join(", ")
    .replace(/:,/g, ":")
    .replace(/,[, ]*,/g, ",");
}

/**
 * The address that the page shows as text, after a label such as "Deliver to" or in its only `address`
 * element.
 */
function writtenAddress() {
  const bareLabels = shownPieces("address").filter(
    ({ element }) => !enclosing(element, `${FOOTER}, a, label:has(${FIELD})`) && !isForBilling(element),
  );
  const headings = [...shownPieces("destination"), ...bareLabels].filter(
    ({ element }) => !isInHeaderOrFooter(element) && !enclosing(element, "button, label[for]"),
  );
  const texts = headings.map(textAfterLabel);
  const tagged = queryAll("address").filter((one) => isShown(one) && isInPageContent(one));
  return [...texts, ...(tagged.length === 1 ? tagged.map(visibleText) : [])].find(readsAsAnAddress);
}

/** The delivery address as the owner should see it, or null if the page shows none. */
export function deliveryAddress() {
  const addressIn = (/** @type {Element[]} */ fields) => chosenAddress(fields) || typedAddress(fields);
  const address =
    addressIn(mainFields()) || markedAddress() || writtenAddress() || addressIn(collapsedFields());
  return address ? maskedForOwner(address) : null;
}
