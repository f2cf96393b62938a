/** Whether a folded text could order, in any language. */

import { perText } from "./memo.js";
import { anyLanguage, leading, whole } from "./words.js";

const MAY_ORDER = "<order_verb|order_noun|finish|place_order|at_once>";

/** The text without the phrases in which a word of ordering only names a thing. @param {string} text */
export function withoutMentions(text) {
  return anyLanguage().without("<about_order>", text);
}

export const mayOrder = perText((text) => {
  return anyLanguage().says(MAY_ORDER, withoutMentions(text));
});

/** As `mayOrder`, but the order or its payment may be named. */
export const hasOrderVerb = perText((text) => {
  const any = anyLanguage();
  return (
    any.says("<at_once>", text) ||
    any.says("<order_verb|finish>", any.without("<order_noun>", withoutMentions(text)))
  );
});

/** @param {string} text */
export function namesWayToPay(text) {
  return anyLanguage().says("<way_to_pay|wallet>", text);
}

/** Known to order or pay, as against merely not known to be harmless. */
export const isOrderCaption = perText((text) => {
  const any = anyLanguage();
  return (
    any.says(
      `${leading("place_order|buy")}|<conjunction> <place_order>|${leading("order_verb")} (?:\\S+ )?<order_noun>`,
      withoutMentions(text),
    ) || any.says(whole("order_verb"), text)
  );
});
