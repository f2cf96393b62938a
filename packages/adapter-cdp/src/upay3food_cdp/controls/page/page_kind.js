/** Decides whether this document is a checkout, a page for shopping, or unknown. */

import { showsButton, showsDefiniteOrderButton } from "../dom/buttons.js";
import { DIALOG, enclosing, isInHeaderOrFooter } from "../dom/elements.js";
import { mainFields, purposeOf } from "../dom/fields.js";
import { showsPiece } from "../dom/page_text.js";
import { currentUrlKind, linkedUrl } from "../text/urls.js";
import { leading, whole } from "../text/words.js";
import { showsConfirmation } from "./confirmation.js";
import { declaresKnownLanguage, isInUnknownLanguage } from "./languages.js";
import { paymentFields, savedCards } from "./payment.js";
import { offersProducts } from "./products.js";
import { showsTotal, showsTotalAmongProducts } from "./totals.js";

/**
 * Whether the page shows a saved card or a payment field. Among products, a choice of payment method does not
 * count, since it may be a search filter.
 * @param {boolean} amongProducts
 */
function asksForPayment(amongProducts) {
  const fields = paymentFields();
  return (
    savedCards().length > 0 ||
    (amongProducts ? fields.some((field) => purposeOf(field) !== "payment") : fields.length > 0)
  );
}

/**
 * Whether a page that looks like shopping may be a step of a checkout. A one-page shop can keep the menu's
 * URL and products on its last step, and show no total.
 */
function mayBeCheckoutStep() {
  const isContentButton = (/** @type {Element} */ button) =>
    !isInHeaderOrFooter(button) && !linkedUrl(button);
  const continues = `(?!${whole("invitation")})${leading("finish|onward|place_order")}`;
  if (showsButton(continues, (button) => Boolean(enclosing(button, DIALOG)))) return true;
  if (currentUrlKind() === "catalogue" && offersProducts()) return false;
  // "Order now" usually starts an order, but on a page with almost no links it may place one.
  if (document.links.length < 3 && !offersProducts() && showsButton(whole("invitation"), isContentButton))
    return true;
  return (
    showsButton(continues, isContentButton) ||
    mainFields().some((field) => purposeOf(field) === "address" && !offersProducts())
  );
}

/**
 * The kind of this page. In doubt it is "unknown", and never "shopping", which would unlock a tab that was at
 * a checkout.
 * @returns {"checkout" | "shopping" | "unknown"}
 */
export function pageKind() {
  const byUrl = currentUrlKind();
  if (byUrl === "checkout" || byUrl === "bag" || byUrl === "confirmation") return "checkout";
  const amongProducts = byUrl === "catalogue" || offersProducts();
  const isCheckout =
    (amongProducts || byUrl === "help" ? showsTotalAmongProducts() : showsTotal()) ||
    asksForPayment(amongProducts) ||
    showsDefiniteOrderButton() ||
    (byUrl !== "help" && showsConfirmation()) ||
    (!(byUrl === "catalogue" && declaresKnownLanguage()) && isInUnknownLanguage() && showsPiece("amount"));
  if (isCheckout) return "checkout";
  const isFront =
    byUrl === "front" && window === top && !location.search && document.readyState !== "loading";
  return (amongProducts || isFront) && !mayBeCheckoutStep() ? "shopping" : "unknown";
}
