/** Reads the chosen payment method from the page. */

import { visibleText } from "../dom/captions.js";
import { isShown, queryAll } from "../dom/elements.js";
import { isRadio, mainFields, purposeOf } from "../dom/fields.js";
import { sentenceOf } from "../dom/page_text.js";
import { savedCards, statedPaymentMethods } from "../page/payment.js";
import { collapsedFields } from "../steps/collapsed_steps.js";
import { namesPaymentMethod } from "../text/order_words.js";
import { fold } from "../text/words.js";
import { currentValue } from "./field_values.js";
import { markedOptions } from "./marked_options.js";
import { maskedForOwner } from "./secrets.js";

const SELECTED =
  "[aria-selected=true]:not([role=option]), [aria-pressed=true], .selected, .is-selected, [class*=--selected], [class*=--active]";
const LONGEST_METHOD = 80;

/**
 * Whether it is a `select` of payment methods. Its options are checked because a billing address's lists
 * often have "payment" in their names too.
 * @param {Element} field
 */
function listsPaymentMethods(field) {
  return (
    field instanceof HTMLSelectElement &&
    [...field.options].slice(0, 20).some(({ text }) => namesPaymentMethod(fold(text)))
  );
}

/**
 * The payment methods chosen in these fields. Null if none of the fields offers one, and empty if none is
 * chosen yet.
 * @param {Element[]} fields
 */
function chosenInFields(fields) {
  const offering = fields.filter(
    (field) =>
      purposeOf(field) === "payment" &&
      (isRadio(field) || field.matches("[readonly]") || listsPaymentMethods(field)),
  );
  return offering.length ? offering.map(currentValue).filter(Boolean) : null;
}

/** The texts of the selected tabs and tiles that name a payment method. */
function selectedTabs() {
  return queryAll(SELECTED)
    .filter(isShown)
    .map(visibleText)
    .filter((text) => text.length < LONGEST_METHOD && namesPaymentMethod(fold(text)));
}

/** The payment method as the owner should see it, or null if none is chosen. */
export function chosenPaymentMethod() {
  const tabs = selectedTabs();
  const marked = markedOptions()
    .flatMap(({ captions }) => captions)
    .filter((text) => namesPaymentMethod(fold(text)));
  const cards = savedCards().map(sentenceOf);
  const methods =
    chosenInFields(mainFields()) ??
    [tabs, marked, cards].find((texts) => texts.length) ??
    chosenInFields(collapsedFields()) ??
    statedPaymentMethods();
  return methods.length
    ? maskedForOwner([...new Set(methods.map((method) => method.trim()))].join(", "))
    : null;
}
