/** Recognises a bag (a shopping cart), and the control that leads from it to the checkout. */

import { submitsAForm } from "../dom/buttons.js";
import { captionOf } from "../dom/captions.js";
import { attribute, enclosing, formOf, HEADING } from "../dom/elements.js";
import { mainFields, purposeOf } from "../dom/fields.js";
import { showsPiece } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { mayShowPaymentMethod, showsPaymentMethod, statedPaymentMethods } from "../page/payment.js";
import { offersProducts } from "../page/products.js";
import { hasOrderVerb, isOrderCaption } from "../text/order_words.js";
import { currentUrlKind, linkedUrl, urlKind, urlMayOrder } from "../text/urls.js";
import { anyLanguage, fold } from "../text/words.js";

/**
 * Whether the page asks for a contact and an address, or for two contact details, as a one-page checkout
 * does. One alone is not enough: a bag may ask for a postcode to estimate delivery, or for an e-mail for its
 * newsletter.
 */
function asksForBuyerDetails() {
  const purposes = mainFields().map(purposeOf);
  const count = (/** @type {string} */ purpose) => purposes.filter((one) => one === purpose).length;
  return count("contact") > (count("address") ? 0 : 1);
}

/** Whether the page is a bag, or a page of products that may show one, and so comes before the checkout. */
export const isBagPage = perCall(() => {
  if (asksForBuyerDetails()) return false;
  const byUrl = currentUrlKind();
  if (byUrl === "bag" || byUrl === "catalogue") return true;
  const heading = byUrl === "checkout" ? "h1" : HEADING;
  if (showsPiece("bag", ({ element }) => Boolean(enclosing(element, heading)))) return true;
  return byUrl !== "checkout" && offersProducts();
});

/**
 * Whether the control's link or form leads to another page with a checkout's URL.
 * @param {Element} control
 */
function opensTheCheckout(control) {
  const form = submitsAForm(control) ? formOf(control) : null;
  const action = form ? attribute(control, "formaction") || attribute(form, "action") : "";
  const target = URL.parse(linkedUrl(control) || action, document.baseURI);
  if (!target || urlKind(target.href) !== "checkout") return false;
  // In some languages the checkout's own path has a word for ordering: `/finalizar-compra`.
  const isNamedCheckout = !target.search && anyLanguage().says("/<checkout_path>/?$", fold(target.pathname));
  if (!isNamedCheckout && urlMayOrder(target.href)) return false;
  return target.pathname !== location.pathname || currentUrlKind() !== "checkout";
}

/**
 * Whether the page states how the order is paid. A wallet such as PayPal does not count, since on a bag it is
 * a shortcut to the checkout.
 */
function statesPaymentMethod() {
  return statedPaymentMethods().some((text) => !anyLanguage().says("<wallet>", fold(text)));
}

/**
 * Whether a control such as "Checkout" only opens the checkout. If its words could also place the order, as
 * "Finalizar compra" can, its URL must be a checkout's.
 * @param {Element} control
 */
export function leadsFromBagToCheckout(control) {
  const { folded } = captionOf(control);
  const isLink = Boolean(linkedUrl(control)) && opensTheCheckout(control);
  if (isOrderCaption(folded) || hasOrderVerb(folded)) {
    return (
      opensTheCheckout(control) && isBagPage() && !(isLink ? showsPaymentMethod() : mayShowPaymentMethod())
    );
  }
  return isLink || (isBagPage() && !showsPaymentMethod() && !statesPaymentMethod());
}
