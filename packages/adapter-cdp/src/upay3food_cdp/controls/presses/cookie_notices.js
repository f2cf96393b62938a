/** Recognises the buttons of a cookie notice. */

import { anyNameSays } from "../dom/captions.js";
import { markupNames, pathOf } from "../dom/elements.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage, fold } from "../text/words.js";

const LONGEST_NOTICE = 3000;

/**
 * Whether it is a button of a cookie notice, the only place where "Accept all" is harmless. A block with an
 * amount or an order's words is no such notice, since a bakery sells cookies too.
 * @param {Element} control
 */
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
