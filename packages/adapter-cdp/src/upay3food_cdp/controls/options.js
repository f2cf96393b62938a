/** Controls that only choose something, or open and close a panel. */

import { isForBrowsing, thisPlace } from "./addresses.js";
import { BUTTON, STYLED_AS_BUTTON } from "./buttons.js";
import { captionOf, visibleText } from "./captions.js";
import { attribute, formOf, HEADING, markupNames } from "./elements.js";
import { FIELD, labelOf } from "./fields.js";
import { reopensAStep } from "./folded_steps.js";
import { meaningOf } from "./meaning.js";
import { hasOrderVerb, isOrderCaption, mayOrder, namesWayToPay, withoutMentions } from "./order_words.js";
import { showsWayToPay } from "./payment.js";
import { picksADate, picksATip } from "./pickers.js";
import { EDITABLE } from "./pressed.js";
import { anyLanguage, fold, hasAmount, leading, wordsInName } from "./words.js";

const ARIA_FIELD =
  "[role=radio], [role=checkbox], [role=switch], [role=combobox], [role=textbox], [role=searchbox], [role=spinbutton]";
const ARIA_OPTION =
  "[role=tab], [role=option], [role=listbox], [role=menuitemradio], [role=menuitemcheckbox], :is([data-toggle], [data-bs-toggle]):is([data-toggle=tab], [data-bs-toggle=tab], [data-toggle=pill], [data-bs-toggle=pill])";
const ARIA_STATES = ["aria-pressed", "aria-selected", "aria-checked"];
const SLOT_OR_TIP = /^\d+ ?%|\b\d\d?[:h]\d\d\b/;
const PANEL_SWITCH =
  "summary, [aria-expanded], [aria-haspopup=listbox], [aria-haspopup=menu], [data-toggle=collapse], [data-bs-toggle=collapse], [data-toggle=dropdown], [data-bs-toggle=dropdown]";
const NAMED_AS_OPTION =
  /\b(?:options?|choices?|radio|tabs?|suggestions?|autocomplete|typeahead|pac item|slots?|swatch|chip|selectable|dropdown|accordion|select2?)\b/;
const NAMED_AS_SWITCH = /\b(?:accordion|collaps\w+|disclosure|dropdown|expand\w*|toggler?)\b/;
const LONGEST_OPTION = 60;
const NAMED_AS_CHOSEN = /\b(?:selected|checked|chosen|active|current)\b/;

/** @param {Element} control */
export function submitsAForm(control) {
  return (
    Boolean(formOf(control)) &&
    control.matches("button:not([type=button], [type=reset]), input:is([type=submit], [type=image])")
  );
}

/** A slider is left out, since one that is dragged to its end may pay. @param {Element} control */
export function isField(control) {
  if (control.matches("[type=range], [role=slider]"))
    return (
      anyLanguage().says("<quantity|extra>", fold(labelOf(control))) && !mayOrder(fold(labelOf(control)))
    );
  if (control instanceof HTMLLabelElement)
    return Boolean(control.control?.matches(FIELD) || control.querySelector(ARIA_FIELD));
  return (
    control.matches(`${FIELD}, option, ${EDITABLE}`) ||
    (control.matches(ARIA_FIELD) && !submitsAForm(control) && !isNamedAsOrder(control))
  );
}

/** @param {Element} control */
function isNamedAsOrder(control) {
  return captionOf(control).all.some((name) => isOrderCaption(name) && !namesWayToPay(name));
}

/** "Pay with card" names an option; "Pay now" and "Continue with card" do more. @param {Element} control */
function endsTheOrder(control) {
  return captionOf(control).all.some((name) => {
    // A long caption is a description, in which any word may turn up.
    const rest = withoutMentions(name)
      .split(" ")
      .slice(0, name.length > LONGEST_OPTION ? 3 : undefined)
      .join(" ");
    const any = anyLanguage();
    if (any.says(`${leading("onward|finish")}|<at_once>`, rest)) return true;
    return namesWayToPay(name)
      ? hasOrderVerb(any.without("<way_to_pay|wallet|payment_step>", rest))
      : isOrderCaption(name) || hasOrderVerb(rest);
  });
}

/** @param {Element} row */
export function isMarked(row) {
  return NAMED_AS_CHOSEN.test(markupNames(row)) || row.matches("[data-selected], [data-checked]");
}

/** @param {Element} row */
export function rowsLike(row) {
  const kind = [...row.classList].find((name) => !NAMED_AS_CHOSEN.test(wordsInName(name)));
  const siblings = [...(row.parentElement?.children ?? [])].slice(0, 40);
  return siblings.filter(
    (one) =>
      one.localName === row.localName && (kind ? one.classList.contains(kind) : one.classList.length < 2),
  );
}

/** One of several alike, with a sign that they are there to be chosen from. @param {Element} row @param {Element} control */
function isOneOfAList(row, control) {
  const { main } = captionOf(control);
  const list = row.parentElement;
  if (!list) return false;
  const isSuggested = /\b(?:suggestions?|autocomplete|typeahead|pac container)\b/.test(
    `${markupNames(row)} ${markupNames(list)}`,
  );
  if (isSuggested && !control.matches(BUTTON)) return true;
  const rows = rowsLike(row);
  if (rows.length < 2 || !main) return false;
  const isNamed =
    NAMED_AS_OPTION.test(`${markupNames(row)} ${markupNames(list)}`) ||
    list.matches("[role=radiogroup], [role=tablist]");
  const marked = rows.filter(isMarked);
  const hasOneChosen = marked.length === 1;
  // Each of a row of wallets pays, unless the page shows that one of them is merely selected.
  if (namesWayToPay(main))
    return hasOneChosen || (!control.matches(BUTTON) && /\b(?:tabs?|radio)\b/.test(markupNames(row)));
  // A menu that shows its bag is a checkout, and its dishes only open.
  const isDish = rows.length > 2 && hasAmount(visibleText(control)) && /\p{L}{3}/u.test(main);
  if (isDish && isForBrowsing(thisPlace()) && !showsWayToPay()) return true;
  const isSlotOrTip =
    SLOT_OR_TIP.test(main) && rows.some((one) => one !== row && SLOT_OR_TIP.test(fold(visibleText(one))));
  if (control.matches(`${BUTTON}, a`))
    return (
      isSlotOrTip ||
      (isNamed && hasOneChosen) ||
      (hasOneChosen && /selected|checked/.test(markupNames(marked[0])))
    );
  return (
    isNamed ||
    hasOneChosen ||
    isSlotOrTip ||
    anyLanguage().says(
      "<delivery|details_step|address_field>",
      `${main} ${markupNames(row)} ${markupNames(list)}`,
    )
  );
}

/** The options among which a state such as `aria-pressed` moves. Any lone button may have one. @param {Element} control */
export function sharingAState(control) {
  const state = ARIA_STATES.find((name) => control.hasAttribute(name));
  if (!state) return [];
  const list = control.parentElement;
  const groups = [
    list?.querySelectorAll(`:scope > [${state}]`),
    list?.parentElement?.querySelectorAll(`:scope > ${CSS.escape(list.localName)} > [${state}]`),
  ];
  return [...(groups.find((group) => group && group.length > 1) ?? [])];
}

/** A drawn radio often has a hidden real one beside it. @param {Element} control */
function wrapsOneBox(control) {
  if (control.matches(BUTTON) || control.querySelector(`:is(${BUTTON}):not([role=radio], [role=checkbox])`))
    return false;
  const counts = ["[type=radio], [type=checkbox]", "[role=radio], [role=checkbox]"].map(
    (box) => control.querySelectorAll(box).length,
  );
  return (
    Math.max(...counts) === 1 &&
    (control.textContent ?? "").length < 1000 &&
    !anyLanguage().says(leading("onward"), captionOf(control).main)
  );
}

/** @param {Element} control */
export function isChoice(control) {
  if (submitsAForm(control) || control.matches("html, body")) return false;
  if (wrapsOneBox(control)) return !isNamedAsOrder(control);
  const wrapper = control.parentElement?.childElementCount === 1 ? control.parentElement : null;
  // "Next month" leads with a word for going on.
  if (picksADate(control)) return !captionOf(control).all.some(mayOrder);
  const isOption =
    control.matches(ARIA_OPTION) ||
    sharingAState(control).length > 0 ||
    picksATip(wrapper ?? control) ||
    isOneOfAList(control, control) ||
    Boolean(wrapper && isOneOfAList(wrapper, control));
  return isOption && !endsTheOrder(control);
}

/** @param {Element} control */
export function opensAPanel(control) {
  if (!control.matches(BUTTON) && reopensAStep(control)) return !endsTheOrder(control);
  const anchor = /^#[\w-]+$/.test(attribute(control, "href")) && !control.matches("[onclick]");
  const isSwitch =
    control.matches(PANEL_SWITCH) || (anchor && document.getElementById(attribute(control, "href").slice(1)));
  if (!isSwitch || (submitsAForm(control) && !control.matches("[aria-controls]")) || endsTheOrder(control))
    return false;
  const hasPanel = control.matches("summary, [aria-controls], [data-toggle], [data-bs-toggle]");
  if (hasPanel) return true;
  // An order button may point at its result, or say that it opens a dialog.
  const mayBeOrderButton =
    control.matches(`${BUTTON}, ${STYLED_AS_BUTTON}`) &&
    !control.matches("[aria-haspopup=listbox], [aria-haspopup=menu], [aria-expanded=true]") &&
    !control.closest(HEADING) &&
    !NAMED_AS_SWITCH.test(markupNames(control));
  return !mayBeOrderButton && meaningOf(control) !== "risky";
}
