/** Whether this document is a checkout, plainly for shopping, or neither. */

import { destinationOf, thisPlace } from "./addresses.js";
import { ADDS_TO_BAG, buttonsSaying, NAMES_THE_BAG, showsButton, showsOrderButton } from "./buttons.js";
import { showsConfirmation } from "./confirmation.js";
import { DIALOG, enclosing, isInSurroundings, isShown } from "./elements.js";
import { mainFields, purposeOf } from "./fields.js";
import { declaresKnownLanguage, declaresUnknownLanguage } from "./languages.js";
import { perCall } from "./memo.js";
import { pageText, showsPiece } from "./page_text.js";
import { paymentFields, savedCards, showsTotal, showsTotalAmongProducts } from "./payment.js";
import { anyLanguage, leading, whole } from "./words.js";

const KNOWN_CAPTION =
  "<add|adding|order_verb|order_noun|finish|onward|revise|remove|harmless|side_topic|keep|sign_up>";

const PRODUCT_MARKUP = 'meta[property="og:type"][content*=product i], [itemtype$="/Product"]';

const FEWEST_CARDS = 3;

/** A menu's dishes are often links, each with its price inside. */
function listsPricedLinks() {
  const cards = new Set();
  const { nodes, places } = pageText();
  return (places.amount ?? []).some((at) => {
    const link = nodes[at].parentElement?.closest("a[href]");
    return Boolean(link && isShown(link)) && cards.add(link).size >= FEWEST_CARDS;
  });
}

/** A last step may say "Buy" too, and an offer after the payment "Add to order", but only once. */
export const offersProducts = perCall(() => {
  if (showsButton(NAMES_THE_BAG) || listsPricedLinks()) return true;
  const others = buttonsSaying(anyLanguage().tests(ADDS_TO_BAG)).filter(isShown);
  const isProduct = thisPlace() === "catalogue" || Boolean(document.querySelector(PRODUCT_MARKUP));
  return others.length > 1 || (others.length === 1 && isProduct);
});

/** By its `lang`, or because none of its own buttons says anything that we know. */
export const lacksWords = perCall(() => {
  if (declaresUnknownLanguage()) return true;
  const isOwn = (/** @type {Element} */ button) => !isInSurroundings(button);
  const hasUnknown = () =>
    buttonsSaying((text) => /\p{L}{3}/u.test(text)).some((one) => isShown(one) && isOwn(one));
  return !showsButton(KNOWN_CAPTION, isOwn) && hasUnknown();
});

/** A search may be narrowed to shops that take a card, so among products one choice is not enough. @param {boolean} amongProducts */
function asksForPayment(amongProducts) {
  const fields = paymentFields();
  return (
    savedCards().length > 0 ||
    (amongProducts ? fields.some((field) => purposeOf(field) !== "payment") : fields.length > 0)
  );
}

/** A one-page shop's last step may show no amount, and keep the address and the products of its menu. */
function mayBeAStep() {
  const isOwn = (/** @type {Element} */ button) => !isInSurroundings(button) && !destinationOf(button);
  const goesOn = `(?!${whole("invitation")})${leading("finish|onward|place_order")}`;
  if (showsButton(goesOn, (button) => Boolean(enclosing(button, DIALOG)))) return true;
  if (thisPlace() === "catalogue" && offersProducts()) return false;
  // "Order now" begins an order on a page that leads somewhere, and may end one on a page that does not.
  if (document.links.length < 3 && !offersProducts() && showsButton(whole("invitation"), isOwn)) return true;
  return (
    showsButton(goesOn, isOwn) ||
    mainFields().some((field) => purposeOf(field) === "address" && !offersProducts())
  );
}

/** @returns {"checkout" | "shopping" | "unknown"} */
export function pageKind() {
  const place = thisPlace();
  if (place === "checkout" || place === "bag" || place === "confirmation") return "checkout";
  const amongProducts = place === "catalogue" || offersProducts();
  const isCheckout =
    (amongProducts || place === "help" ? showsTotalAmongProducts() : showsTotal()) ||
    asksForPayment(amongProducts) ||
    showsOrderButton() ||
    (place !== "help" && showsConfirmation()) ||
    (!(place === "catalogue" && declaresKnownLanguage()) && lacksWords() && showsPiece("amount"));
  if (isCheckout) return "checkout";
  const isFront =
    place === "front" && window === top && !location.search && document.readyState !== "loading";
  return (amongProducts || isFront) && !mayBeAStep() ? "shopping" : "unknown";
}
