/** Tests whether a folded text speaks of ordering or paying, in any language. */

import { perText } from "../memo.js";
import { anyLanguage, leading, whole } from "./words.js";

const MAY_ORDER = "<order_verb|order_noun|finish|place_order|at_once>";

/**
 * Removes the phrases that only mention an order and do not place one, such as "order summary".
 * @param {string} text
 */
export function withoutOrderMentions(text) {
  return anyLanguage().without("<about_order>", text);
}

/** The broadest test: the text has any word that could order, pay or confirm. */
export const mayOrder = perText((text) => anyLanguage().says(MAY_ORDER, withoutOrderMentions(text)));

/** Like `mayOrder`, but a noun is not enough: true for "Confirm order", false for "Edit order". */
export const hasOrderVerb = perText((text) => {
  const any = anyLanguage();
  return (
    any.says("<at_once>", text) ||
    any.says("<order_verb|finish>", any.without("<order_noun>", withoutOrderMentions(text)))
  );
});

/** Whether the text has a word such as "card", "Pix" or "PayPal". @param {string} text */
export function namesPaymentMethod(text) {
  return anyLanguage().says("<way_to_pay|wallet>", text);
}

/** The narrowest test: the text is known to order or pay, as "Place order" and "Pay" are. */
export const isOrderCaption = perText((text) => {
  const any = anyLanguage();
  return (
    any.says(
      `${leading("place_order|buy")}|<conjunction> <place_order>|${leading("order_verb")} (?:\\S+ )?<order_noun>`,
      withoutOrderMentions(text),
    ) || any.says(whole("order_verb"), text)
  );
});
