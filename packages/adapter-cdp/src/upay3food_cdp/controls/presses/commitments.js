/**
 * Recognises presses that commit the buyer at once, with no checkout after them: one-click buying,
 * subscribing, donating.
 */

import { BUTTON } from "../dom/buttons.js";
import { captionOf, visibleText } from "../dom/captions.js";
import { contains, DIALOG, enclosing, FOOTER, pathOf } from "../dom/elements.js";
import { FIELD, purposeOf } from "../dom/fields.js";
import { showsPiece } from "../dom/page_text.js";
import { isAfterTheOrder } from "../page/confirmation.js";
import { pageKind } from "../page/page_kind.js";
import { hasAmount } from "../text/amounts.js";
import { hasOrderVerb, withoutOrderMentions } from "../text/order_words.js";
import { anyLanguage, fold, leading, whole } from "../text/words.js";
import { answersCookieNotice } from "./cookie_notices.js";
import { meaningOf } from "./meaning.js";

const ANCESTORS_TO_SEARCH = 6;
const LONGEST_COMMAND = 60;

/** Whether an amount of money is visible inside the element. @param {Element} part */
function showsAmountIn(part) {
  return showsPiece("amount", ({ element }) => contains(part, element));
}

/**
 * Whether a price or a quantity field is in or near the control. The search stops at a newsletter's form,
 * whose "Subscribe" costs nothing.
 * @param {Element} control
 */
function isBesideAPrice(control) {
  if (hasAmount(captionOf(control).shown)) return true;
  if (enclosing(control, FOOTER)) return false;
  for (const part of pathOf(control).slice(1, ANCESTORS_TO_SEARCH + 1)) {
    if (showsAmountIn(part)) return true;
    const fields = [...part.querySelectorAll(FIELD)]
      .map(purposeOf)
      .filter((purpose) => purpose !== "checkbox");
    if (
      fields.length === 1 &&
      fields[0] === "contact" &&
      /newsletter/.test(fold(part.outerHTML.slice(0, 3000)))
    )
      return false;
    if (fields.includes("quantity")) return true;
  }
  return false;
}

/**
 * Whether a dialog asks something like "Buy the guide for $24.00?". Any of its buttons may then mean yes.
 * @param {Element} dialog
 */
function asksToBuy(dialog) {
  return showsPiece(
    "amount",
    ({ element }) =>
      contains(dialog, element) &&
      /[?？؟]/.test(visibleText(dialog)) &&
      anyLanguage().says(
        "<order_verb>",
        withoutOrderMentions(fold(visibleText(element.closest("p") ?? element))),
      ),
  );
}

/**
 * Whether the control agrees to a price on a page with no total and no checkout, as when a booking or a
 * single item is sold.
 * @param {Element} control
 */
function acceptsAPrice(control) {
  const any = anyLanguage();
  const { shown, folded } = captionOf(control);
  const dialog = enclosing(control, DIALOG);
  const isCommand = folded.length < LONGEST_COMMAND && hasOrderVerb(folded);
  if (!(isCommand || dialog) || ["harmless", "adds"].includes(meaningOf(control))) return false;
  if (dialog && asksToBuy(dialog)) return true;
  if (!isCommand || any.says(`${leading("adding")}|${whole("invitation|add")}`, folded)) return false;
  // A product's tile has a price too, and any word in its name, so outside a button the verb must come first.
  const verb = control.matches(BUTTON) ? "<order_verb>" : leading("order_verb");
  if (hasAmount(shown) && any.says(verb, folded)) return true;
  if (answersCookieNotice(control)) return false;
  if (dialog && showsAmountIn(dialog)) return true;
  return pageKind() !== "shopping" && isBesideAPrice(control);
}

/**
 * Whether the control buys in one click, signs up beside a price, or adds to an order that is already placed.
 * Away from a checkout, accepting a price counts too.
 * @param {Element} control @param {boolean} atCheckout
 */
export function commitsAtOnce(control, atCheckout) {
  const any = anyLanguage();
  const names = captionOf(control).allNames.filter((name) => name.length < 100);
  const says = (/** @type {string} */ template) => names.some((name) => any.says(template, name));
  if (says("<at_once>")) return true;
  if (atCheckout && says("<payment_step|wallet>") && !isAfterTheOrder()) return false;
  if (
    says("<sign_up>|<order_verb>.*<wallet>") &&
    !says(`${leading("revise|remove")}|newsletter`) &&
    isBesideAPrice(control)
  )
    return true;
  if (!atCheckout && acceptsAPrice(control)) return true;
  return (says("<adding|add>") || meaningOf(control) === "adds") && isAfterTheOrder();
}
