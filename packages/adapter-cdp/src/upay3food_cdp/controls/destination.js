/** Where the order goes, as the page shows it. */

import { visibleText } from "./captions.js";
import { holderFields } from "./card_holder.js";
import { forTheOwner, presentValue } from "./chosen.js";
import {
  attribute,
  enclosing,
  everyMatch,
  FOOTER,
  HEADING,
  isInSurroundings,
  isShown,
  parentOf,
  pathOf,
} from "./elements.js";
import { FIELD, isOption, isTicked, labelOf, mainFields, purposeOf } from "./fields.js";
import { foldedFields } from "./folded_steps.js";
import { headingOver } from "./headings.js";
import { markedOptions } from "./marked_options.js";
import { pageText, shownPieces } from "./page_text.js";
import { anyLanguage, fold, hasAmount, leading, tidy, wordsInName } from "./words.js";

const MOST_LINES = 14;

/** @param {string} text */
function readsAsAnAddress(text) {
  // A dialling code, a way to pay and a delivery's date have figures too.
  const hasNumber =
    /\d.*,|,.*\d|\d{4}|^\d+\p{L}? \p{L}|\p{L} \d+\p{L}?$/u.test(text) && !/^[^,]*\+\d/.test(text);
  const isOther = anyLanguage().says(
    "<way_to_pay|wallet|card_ending|minutes|delivery|free>",
    fold(text.split(",")[0]),
  );
  return hasNumber && /\p{L}{2}/u.test(text) && !hasAmount(text) && !isOther;
}

/** @param {Element} field */
function surroundingWords(field) {
  return `${fold(headingOver(field))} ${wordsInName(`${attribute(field, "name")} ${attribute(field, "autocomplete")}`)}`;
}

/** @param {Element} field */
function isForBilling(field) {
  return (
    /billing/.test(surroundingWords(field)) && !anyLanguage().says("<deliver_to>", surroundingWords(field))
  );
}

/** @param {Element[]} fields */
function chosenAddress(fields) {
  const lists = fields.filter(
    (field) => (isOption(field) ? isTicked(field) : field.matches("select")) && !isForBilling(field),
  );
  const isOfAddresses = (/** @type {Element} */ field) =>
    anyLanguage().says(
      "<deliver_to|address_field>",
      `${isOption(field) ? "" : fold(labelOf(field))} ${surroundingWords(field)}`,
    );
  return lists
    .filter(isOfAddresses)
    .map(presentValue)
    .find((text) => readsAsAnAddress(text) && text.length > 8);
}

function markedAddress() {
  return markedOptions()
    .filter(
      ({ first }) =>
        anyLanguage().says("<deliver_to|address_field>", surroundingWords(first)) && !isForBilling(first),
    )
    .flatMap(({ captions }) => captions)
    .find(readsAsAnAddress);
}

/** A billing address is where the order goes only if the page asks for no other. @param {Element[]} asked */
function typedAddress(asked) {
  // A country is chosen before anything is typed.
  const isStreet = (/** @type {Element} */ field) =>
    purposeOf(field) === "address" && !field.matches("select");
  const typed = asked.filter(
    (field) => !isOption(field) && !holderFields().has(field) && presentValue(field).trim(),
  );
  const isPlace = (/** @type {Element} */ field) =>
    purposeOf(field) === "address" ||
    (purposeOf(field) !== "card" &&
      anyLanguage().says(
        "<place_field>",
        `${fold(labelOf(field))} ${wordsInName(attribute(field, "name"))}`,
      ));
  const parts = typed.filter(
    (field) =>
      purposeOf(field) !== "box" &&
      !field.matches(
        "[type=password], [type=email], [type=tel]:not([name*=zip i], [name*=post i], [name*=cep i])",
      ) &&
      isPlace(field),
  );
  const forDelivery = parts.filter((field) => !isForBilling(field));
  const fields = forDelivery.some(isStreet) ? forDelivery : parts;
  return fields.some(isStreet) ? fields.map(presentValue).join(", ") : "";
}

/** The texts that follow a heading in its own block, up to the next heading. @param {import("./page_text.js").Piece} heading */
function linesUnder(heading) {
  const { nodes } = pageText();
  const lines = [];
  /** @type {Element | undefined} */
  let block;
  for (const node of nodes.slice(heading.at + 1, heading.at + 40)) {
    const element = parentOf(node);
    if (!element || !isShown(element) || enclosing(element, "a, button, [role=button]")) continue;
    block ??= pathOf(heading.element).find((part) => part.contains(node));
    const endsIt =
      !block?.contains(node) ||
      enclosing(element, `${HEADING}, dt, th`) ||
      element.closest("label")?.matches(`[for], :has(${FIELD})`);
    if (endsIt || hasAmount(node.data) || lines.length === MOST_LINES) break;
    lines.push(tidy(node.data));
  }
  return lines;
}

function writtenAddress() {
  const bareLabels = shownPieces("address").filter(
    ({ element }) => !enclosing(element, `${FOOTER}, a, label:has(${FIELD})`) && !isForBilling(element),
  );
  const headings = [...shownPieces("destination"), ...bareLabels].filter(
    ({ element }) => !isInSurroundings(element) && !enclosing(element, "button, label[for]"),
  );
  const texts = headings.map((heading) => {
    const ownRest = anyLanguage().without(leading("deliver_to|address_field"), heading.text);
    if (readsAsAnAddress(ownRest))
      return tidy(pageText().nodes[heading.at].data).replace(/^[^:]{0,30}: */, "");
    const lines = linesUnder(heading);
    const payment = lines.findIndex((line) =>
      anyLanguage().says("<way_to_pay|wallet|payment_step|total|subtotal>", fold(line)),
    );
    return lines
      .slice(0, payment < 0 ? undefined : payment)
      .join(", ")
      .replace(/:,/g, ":")
      .replace(/,[, ]*,/g, ",");
  });
  const marked = everyMatch("address").filter(
    (one) => isShown(one) && !isInSurroundings(one) && !enclosing(one, FOOTER),
  );
  return [...texts, ...(marked.length === 1 ? marked.map(visibleText) : [])].find(readsAsAnAddress);
}

export function deliverTo() {
  const addressIn = (/** @type {Element[]} */ fields) => chosenAddress(fields) || typedAddress(fields);
  const address = addressIn(mainFields()) || markedAddress() || writtenAddress() || addressIn(foldedFields());
  return address ? forTheOwner(address) : null;
}
