/** Presses that commit the buyer at once, with no checkout after them. */

import { thisPlace } from "./addresses.js";
import { captionOf } from "./captions.js";
import { showsConfirmation } from "./confirmation.js";
import { enclosing, FOOTER, holds, pathOf } from "./elements.js";
import { FIELD, purposeOf } from "./fields.js";
import { meaningOf } from "./meaning.js";
import { showsPiece } from "./page_text.js";
import { anyLanguage, fold, hasAmount, leading } from "./words.js";

const LEVELS_BESIDE = 6;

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
  return (says("<adding|add>") || meaningOf(control) === "adds") && isAfterTheOrder();
}
