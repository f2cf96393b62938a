/** Judges links to another page, which are free at a checkout unless they could order. */

import { STYLED_AS_BUTTON } from "../dom/buttons.js";
import { captionOf } from "../dom/captions.js";
import { isInHeaderOrFooter, markupNames } from "../dom/elements.js";
import { isAfterTheOrder } from "../page/confirmation.js";
import { isInUnknownLanguage } from "../page/languages.js";
import { hasOrderVerb, isOrderCaption, namesPaymentMethod } from "../text/order_words.js";
import { isForBrowsing, isOwnFrontPage, linkedUrl, urlKind, urlMayOrder } from "../text/urls.js";
import { anyLanguage } from "../text/words.js";
import { meaningOf } from "./meaning.js";
import { HAS_HANDLER } from "./pressed_control.js";

/** Attributes with which frameworks make a link send a POST or another write. */
const SENDS_A_WRITE = "[data-method], [data-turbo-method], [data-post], [hx-post], [data-remote]";

/** Whether a link does nothing but open its URL, as far as its markup tells. @param {Element} control */
export function isPlainLink(control) {
  return Boolean(linkedUrl(control)) && !control.matches(`${SENDS_A_WRITE}, ${HAS_HANDLER}`);
}

/** Whether it is a link whose caption, URL and markup give no sign of ordering. @param {Element} control */
export function isHarmlessLink(control) {
  const href = linkedUrl(control);
  if (!href || control.matches(SENDS_A_WRITE)) return false;
  const { folded, allNames } = captionOf(control);
  const kind = urlKind(href);
  const meaning = meaningOf(control);
  const isButton = control.matches(`${STYLED_AS_BUTTON}, [role=button], ${HAS_HANDLER}`);
  if (allNames.some((name) => isOrderCaption(name) && name.length < 60)) return kind === "help";
  // The caption is a product's name or an article's title, which may have any word in it.
  if (kind === "help" || (kind === "catalogue" && !urlMayOrder(href)))
    return !control.matches(HAS_HANDLER) || meaning !== "risky";
  // A link to the front page is free if it is a logo, or the "Continue" under a confirmation.
  const mayGoHome =
    !isButton && meaning === "unknown" ? !isInUnknownLanguage() : meaning === "step" && isAfterTheOrder();
  if (mayGoHome && isPlainLink(control) && isOwnFrontPage(href)) return true;
  if (isInHeaderOrFooter(control) && !isButton)
    return !hasOrderVerb(folded) && (meaning !== "step" || !anyLanguage().says("<onward>", folded));
  if (urlMayOrder(href) || namesPaymentMethod(markupNames(control))) return false;
  if (meaning === "risky" || anyLanguage().says("<onward|finish>", folded)) return false;
  if (isForBrowsing(kind) && href.startsWith(`${location.origin}/`) && !href.includes("?")) return true;
  if (isButton || !/\p{L}{2}/u.test(folded)) return false;
  return !isInUnknownLanguage() || Boolean(control.querySelector("img"));
}
