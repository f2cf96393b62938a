/** Recognises the controls that only fill in a field or choose an option. */

import { BUTTON, submitsAForm } from "../dom/buttons.js";
import { captionOf, visibleText } from "../dom/captions.js";
import { markupNames } from "../dom/elements.js";
import { FIELD, labelOf } from "../dom/fields.js";
import { ariaStateGroup, isMarkedSelected, similarSiblings } from "../dom/option_groups.js";
import { showsPaymentMethod } from "../page/payment.js";
import { hasAmount } from "../text/amounts.js";
import {
  hasOrderVerb,
  isOrderCaption,
  mayOrder,
  namesPaymentMethod,
  withoutOrderMentions,
} from "../text/order_words.js";
import { currentUrlKind, isForBrowsing } from "../text/urls.js";
import { anyLanguage, fold, leading } from "../text/words.js";
import { picksADate, picksATip } from "./pickers.js";
import { EDITABLE } from "./pressed_control.js";

const ARIA_FIELD =
  "[role=radio], [role=checkbox], [role=switch], [role=combobox], [role=textbox], [role=searchbox], [role=spinbutton]";
const ARIA_OPTION =
  "[role=tab], [role=option], [role=listbox], [role=menuitemradio], [role=menuitemcheckbox], :is([data-toggle], [data-bs-toggle]):is([data-toggle=tab], [data-bs-toggle=tab], [data-toggle=pill], [data-bs-toggle=pill])";
/** A percentage or a time of day: "15%" or "12:30". */
const SLOT_OR_TIP = /^\d+ ?%|\b\d\d?[:h]\d\d\b/;
const NAMED_AS_OPTION =
  /\b(?:options?|choices?|radio|tabs?|suggestions?|autocomplete|typeahead|pac item|slots?|swatch|chip|selectable|dropdown|accordion|select2?)\b/;
const LONGEST_OPTION = 60;

/**
 * Whether it is a field, or the label of one. A slider counts only if it sets a quantity or a tip, since
 * "slide to pay" is a slider too.
 * @param {Element} control
 */
export function isField(control) {
  if (control.matches("[type=range], [role=slider]"))
    return (
      anyLanguage().says("<quantity|extra>", fold(labelOf(control))) && !mayOrder(fold(labelOf(control)))
    );
  if (control instanceof HTMLLabelElement)
    return Boolean(control.control?.matches(FIELD) || control.querySelector(ARIA_FIELD));
  return (
    control.matches(`${FIELD}, option, ${EDITABLE}`) ||
    (control.matches(ARIA_FIELD) && !submitsAForm(control) && !hasOrderCaption(control))
  );
}

/**
 * Whether one of its names places the order, and does not just name a payment method.
 * @param {Element} control
 */
function hasOrderCaption(control) {
  return captionOf(control).allNames.some((name) => isOrderCaption(name) && !namesPaymentMethod(name));
}

/**
 * Whether an option's caption also orders or moves on. "Pay with card" only names an option, but "Pay now"
 * and "Continue with card" do more.
 * @param {Element} control
 */
export function doesMoreThanChoose(control) {
  return captionOf(control).allNames.some((name) => {
    // A long caption is a description that may have any word in it, so only its first three are read.
    const rest = withoutOrderMentions(name)
      .split(" ")
      .slice(0, name.length > LONGEST_OPTION ? 3 : undefined)
      .join(" ");
    const any = anyLanguage();
    if (any.says(`${leading("onward|finish")}|<at_once>`, rest)) return true;
    return namesPaymentMethod(name)
      ? hasOrderVerb(any.without("<way_to_pay|wallet|payment_step>", rest))
      : isOrderCaption(name) || hasOrderVerb(rest);
  });
}

/**
 * Whether `row` is one of several similar elements, with some sign that they are options. `row` is the
 * control or its wrapper.
 * @param {Element} row @param {Element} control
 */
function isOneOfAList(row, control) {
  const { folded } = captionOf(control);
  const list = row.parentElement;
  if (!list) return false;
  const isSuggested = /\b(?:suggestions?|autocomplete|typeahead|pac container)\b/.test(
    `${markupNames(row)} ${markupNames(list)}`,
  );
  if (isSuggested && !control.matches(BUTTON)) return true;
  const rows = similarSiblings(row);
  if (rows.length < 2 || !folded) return false;
  const isNamedAsOptions =
    NAMED_AS_OPTION.test(`${markupNames(row)} ${markupNames(list)}`) ||
    list.matches("[role=radiogroup], [role=tablist]");
  const marked = rows.filter(isMarkedSelected);
  const hasOneSelected = marked.length === 1;
  // In a row of payment methods each button may pay at once, unless the row shows a selection or is tabs.
  if (namesPaymentMethod(folded))
    return hasOneSelected || (!control.matches(BUTTON) && /\b(?:tabs?|radio)\b/.test(markupNames(row)));
  // A menu that shows the bag's total counts as a checkout, but pressing a dish only opens its details.
  const isDish = rows.length > 2 && hasAmount(visibleText(control)) && /\p{L}{3}/u.test(folded);
  if (isDish && isForBrowsing(currentUrlKind()) && !showsPaymentMethod()) return true;
  const isSlotOrTip =
    SLOT_OR_TIP.test(folded) && rows.some((one) => one !== row && SLOT_OR_TIP.test(fold(visibleText(one))));
  if (control.matches(`${BUTTON}, a`))
    return (
      isSlotOrTip ||
      (isNamedAsOptions && hasOneSelected) ||
      (hasOneSelected && /selected|checked/.test(markupNames(marked[0])))
    );
  return (
    isNamedAsOptions ||
    hasOneSelected ||
    isSlotOrTip ||
    anyLanguage().says(
      "<delivery|details_step|address_field>",
      `${folded} ${markupNames(row)} ${markupNames(list)}`,
    )
  );
}

/**
 * Whether it is a tile around a single radio or checkbox. A drawn one and the hidden real one beside it count
 * as one.
 * @param {Element} control
 */
function wrapsOneRadioOrCheckbox(control) {
  if (control.matches(BUTTON) || control.querySelector(`:is(${BUTTON}):not([role=radio], [role=checkbox])`))
    return false;
  const counts = ["[type=radio], [type=checkbox]", "[role=radio], [role=checkbox]"].map(
    (box) => control.querySelectorAll(box).length,
  );
  return (
    Math.max(...counts) === 1 &&
    (control.textContent ?? "").length < 1000 &&
    !anyLanguage().says(leading("onward"), captionOf(control).folded)
  );
}

/**
 * Whether a press on it only chooses: a tab, a tile, a date, a tip or an entry of a list.
 * @param {Element} control
 */
export function isChoice(control) {
  if (submitsAForm(control) || control.matches("html, body")) return false;
  if (wrapsOneRadioOrCheckbox(control)) return !hasOrderCaption(control);
  const wrapper = control.parentElement?.childElementCount === 1 ? control.parentElement : null;
  // `doesMoreThanChoose` would take "Next month" for a step onward, so a date has its own test.
  if (picksADate(control)) return !captionOf(control).allNames.some(mayOrder);
  const isOption =
    control.matches(ARIA_OPTION) ||
    ariaStateGroup(control).length > 0 ||
    picksATip(wrapper ?? control) ||
    isOneOfAList(control, control) ||
    Boolean(wrapper && isOneOfAList(wrapper, control));
  return isOption && !doesMoreThanChoose(control);
}
