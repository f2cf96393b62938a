/** Presses that commit the buyer at once, with no checkout after them. */

import { thisPlace } from "./addresses.js";
import { BUTTON } from "./buttons.js";
import { captionOf, visibleText } from "./captions.js";
import { showsConfirmation } from "./confirmation.js";
import { DIALOG, enclosing, FOOTER, holds, pathOf } from "./elements.js";
import { FIELD, purposeOf } from "./fields.js";
import { meaningOf } from "./meaning.js";
import { hasOrderVerb, withoutMentions } from "./order_words.js";
import { pageKind } from "./page_kind.js";
import { showsPiece } from "./page_text.js";
import { answersCookieNotice } from "./side_controls.js";
import { anyLanguage, fold, hasAmount, leading, whole } from "./words.js";

const LEVELS_BESIDE = 6;
const LONGEST_COMMAND = 60;

/** A newsletter's form says "Subscribe" too, and asks for nothing but an e-mail address. @param {Element} control */
function isBesideAPrice(control) {
  if (hasAmount(captionOf(control).shown)) return true;
  if (enclosing(control, FOOTER)) return false;
  for (const part of pathOf(control).slice(1, LEVELS_BESIDE + 1)) {
    if (showsPiece("amount", ({ element }) => holds(part, element))) return true;
    const fields = [...part.querySelectorAll(FIELD)].map(purposeOf).filter((purpose) => purpose !== "box");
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

export function isAfterTheOrder() {
  return thisPlace() === "confirmation" || showsConfirmation();
}

/** "Buy the guide for $24.00?" may be answered in any words. @param {Element} dialog */
function asksToBuy(dialog) {
  return showsPiece(
    "amount",
    ({ element }) =>
      holds(dialog, element) &&
      /[?？؟]/.test(visibleText(dialog)) &&
      anyLanguage().says("<order_verb>", withoutMentions(fold(visibleText(element.closest("p") ?? element)))),
  );
}

/** A booking or a single thing may be sold at a price, with no total and no checkout. @param {Element} control */
function acceptsAPrice(control) {
  const any = anyLanguage();
  const { shown, main } = captionOf(control);
  const dialog = enclosing(control, DIALOG);
  const isCommand = main.length < LONGEST_COMMAND && hasOrderVerb(main);
  if (!(isCommand || dialog) || ["harmless", "adds"].includes(meaningOf(control))) return false;
  if (dialog && asksToBuy(dialog)) return true;
  if (!isCommand || any.says(`${leading("adding")}|${whole("invitation|add")}`, main)) return false;
  // A product's card has a price too, and its name may have any word in it.
  const verb = control.matches(BUTTON) ? "<order_verb>" : leading("order_verb");
  if (hasAmount(shown) && any.says(verb, main)) return true;
  if (answersCookieNotice(control)) return false;
  if (dialog && showsPiece("amount", ({ element }) => holds(dialog, element))) return true;
  return pageKind() !== "shopping" && isBesideAPrice(control);
}

/** Away from a checkout, so does a button that pays. @param {Element} control @param {boolean} atCheckout */
export function commitsAtOnce(control, atCheckout) {
  const any = anyLanguage();
  const names = captionOf(control).all.filter((name) => name.length < 100);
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
