/** Controls that say nothing harmless themselves, and are known to be so by what they stand beside. */

import { BUTTON, orderButtons, showsButton } from "./buttons.js";
import { captionOf } from "./captions.js";
import { enclosing, holds, isShown, markupNames, pathOf } from "./elements.js";
import { FIELD, purposeOf } from "./fields.js";
import { isInADialog } from "./keys.js";
import { meaningOf } from "./meaning.js";
import { lacksWords } from "./page_kind.js";
import { anyLanguage, fold, hasAmount, tidy, whole } from "./words.js";

const HARMLESS_ICON =
  /\b(?:close|dismiss|remove|delete|trash|edit|pencil|plus|minus|increase|decrease|increment|decrement|search|back|tooltip|help|hamburger)\b/;
const LONGEST_GROUP = 120;
const LONGEST_NOTICE = 3000;

/** @param {Element} control @param {string} template */
function anyNameSays(control, template) {
  return captionOf(control).all.some((name) => anyLanguage().says(template, name));
}

/** @param {Element} field */
export function isSideField(field) {
  return ["code", "search", "quantity"].includes(purposeOf(field));
}

/** @param {Element} control */
export function isHarmlessIcon(control) {
  if (/\p{L}/u.test(captionOf(control).main)) return false;
  const names = [control, control.querySelector("i, svg, span, img") ?? control].map(markupNames).join(" ");
  return (
    HARMLESS_ICON.test(names) && !anyLanguage().says("<order_verb|order_noun|finish|onward|wallet>", names)
  );
}

/** The bag in a site's header, which shows a count or an amount. @param {Element} control */
export function opensTheBag(control) {
  const isNamed = anyLanguage().says("<cart_path>", markupNames(control));
  return (
    isNamed &&
    Boolean(enclosing(control, "header")) &&
    !anyNameSays(control, "<order_verb|order_noun|finish|onward|wallet>") &&
    meaningOf(control) === "unknown" &&
    !lacksWords()
  );
}

/** "OK" beside a coupon's field, "Go" beside a search, or "Choose" beside a field that cannot be typed in. @param {Element} control */
export function servesOneField(control) {
  if (anyNameSays(control, "<order_verb|order_noun|wallet>")) return false;
  const group = pathOf(control)
    .slice(1, 4)
    .find((part) => part.querySelector(FIELD));
  if (!group || tidy(group.textContent ?? "").length > LONGEST_GROUP) return false;
  const [field, ...others] = group.querySelectorAll(`:is(${FIELD}):not(select)`);
  if (!field || others.length || group.querySelectorAll(BUTTON).length > 2) return false;
  if (purposeOf(field) === "search")
    return !anyLanguage().says("<subtotal|total>", fold(group.textContent ?? ""));
  if (field.matches("[readonly]"))
    return control.matches("[type=button]") && anyNameSays(control, whole("undecided"));
  // The order button behind a dialog may have opened it, to ask how many.
  if (purposeOf(field) === "quantity" && isInADialog(control)) return false;
  const isElsewhere = (/** @type {Element} */ button) => !holds(group, button);
  const ordersElsewhere =
    orderButtons().filter(isShown).some(isElsewhere) || showsButton(whole("leave_bag|bag_exit"), isElsewhere);
  return isSideField(field) && !anyNameSays(control, "<onward>") && ordersElsewhere;
}

/** "Accept all" is harmless in a notice about cookies, and nowhere else. A bakery sells cookies too. @param {Element} control */
export function answersCookieNotice(control) {
  if (anyNameSays(control, "<order_verb|order_noun>")) return false;
  for (const part of pathOf(control).slice(0, 7)) {
    if (part.matches("body, main")) return false;
    if (anyLanguage().says("<cookie_notice>", markupNames(part))) return true;
    const text = part.textContent ?? "";
    if (text.length > LONGEST_NOTICE) continue;
    if (hasAmount(text) || anyLanguage().says("<order_noun|way_to_pay>", fold(text))) return false;
    if (anyLanguage().says("<cookie_notice>", fold(text))) return true;
  }
  return false;
}
