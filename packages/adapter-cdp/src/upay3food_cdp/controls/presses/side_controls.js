/** Recognises controls whose caption is not known to be harmless, but whose icon or surroundings are. */

import { BUTTON, showsOrderOrCheckoutButton } from "../dom/buttons.js";
import { anyNameSays, captionOf } from "../dom/captions.js";
import { contains, enclosing, isInADialog, markupNames, pathOf } from "../dom/elements.js";
import { FIELD, purposeOf } from "../dom/fields.js";
import { isInUnknownLanguage } from "../page/languages.js";
import { anyLanguage, fold, tidy, whole } from "../text/words.js";
import { meaningOf } from "./meaning.js";

const HARMLESS_ICON =
  /\b(?:close|dismiss|remove|delete|trash|edit|pencil|plus|minus|increase|decrease|increment|decrement|search|back|tooltip|help|hamburger)\b/;
const ORDERS_OR_MOVES_ON = "<order_verb|order_noun|finish|onward|wallet>";
const LONGEST_GROUP = 120;

/**
 * Whether a field is for a coupon, a search or a quantity, which are submitted without ordering.
 * @param {Element} field
 */
export function isSideField(field) {
  return ["code", "search", "quantity"].includes(purposeOf(field));
}

/**
 * Whether it has no words, and its markup names a harmless icon such as "close" or "trash".
 * @param {Element} control
 */
export function isHarmlessIcon(control) {
  if (/\p{L}/u.test(captionOf(control).folded)) return false;
  const names = [control, control.querySelector("i, svg, span, img") ?? control].map(markupNames).join(" ");
  return HARMLESS_ICON.test(names) && !anyLanguage().says(ORDERS_OR_MOVES_ON, names);
}

/**
 * Whether it is the bag's icon in the site's header, whose caption is only a count or an amount.
 * @param {Element} control
 */
export function opensTheBag(control) {
  const isNamed = anyLanguage().says("<cart_path>", markupNames(control));
  return (
    isNamed &&
    Boolean(enclosing(control, "header")) &&
    !anyNameSays(control, ORDERS_OR_MOVES_ON) &&
    meaningOf(control) === "unknown" &&
    !isInUnknownLanguage()
  );
}

/**
 * Whether it acts only on the one field beside it: "OK" by a coupon, "Go" by a search, or "Choose" by a
 * read-only field.
 * @param {Element} control
 */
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
  // The order button may have opened this dialog to ask how many, and then its "OK" places the order.
  if (purposeOf(field) === "quantity" && isInADialog(control)) return false;
  const ordersElsewhere = showsOrderOrCheckoutButton((button) => !contains(group, button));
  return isSideField(field) && !anyNameSays(control, "<onward>") && ordersElsewhere;
}
