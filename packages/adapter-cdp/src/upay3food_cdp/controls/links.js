/** Links to another page, which are free at a checkout unless they could order. */

import { destinationOf, isForBrowsing, isOwnFrontPage, placeOf } from "./addresses.js";
import { STYLED_AS_BUTTON } from "./buttons.js";
import { captionOf } from "./captions.js";
import { isAfterTheOrder } from "./commitments.js";
import { isInSurroundings, markupNames } from "./elements.js";
import { meaningOf } from "./meaning.js";
import { perText } from "./memo.js";
import { hasOrderVerb, isOrderCaption, namesWayToPay } from "./order_words.js";
import { lacksWords } from "./page_kind.js";
import { HAS_HANDLER } from "./pressed.js";
import { anyLanguage, wordsInName } from "./words.js";

/** Attributes by which frameworks turn a link into a write. */
const WRITES = "[data-method], [data-turbo-method], [data-post], [hx-post], [data-remote]";

/** A link that does nothing but open its address, as far as its markup tells. @param {Element} control */
export function isPlainLink(control) {
  return Boolean(destinationOf(control)) && !control.matches(`${WRITES}, ${HAS_HANDLER}`);
}

/** A message with its text filled in is how many small shops take an order. */
export const addressMayOrder = perText((address) => {
  const { pathname, search, searchParams } = new URL(address);
  if (searchParams.has("text") || searchParams.has("body")) return true;
  return anyLanguage().says(
    "<order_verb|finish|wallet|confirmation_path>",
    wordsInName(`${pathname.split("/").slice(-2).join(" ")} ${search.slice(0, 200)}`),
  );
});

/** @param {Element} control */
export function isHarmlessLink(control) {
  const address = destinationOf(control);
  if (!address || control.matches(WRITES)) return false;
  const { main, all } = captionOf(control);
  const place = placeOf(address);
  const meaning = meaningOf(control);
  const isButton = control.matches(`${STYLED_AS_BUTTON}, [role=button], ${HAS_HANDLER}`);
  if (all.some((name) => isOrderCaption(name) && name.length < 60)) return place === "help";
  // A product's name or an article's title may have any word in it.
  if (place === "help" || (place === "catalogue" && !addressMayOrder(address)))
    return !control.matches(HAS_HANDLER) || meaning !== "risky";
  // A logo, or the "Continue" under a confirmation.
  const leaves = !isButton && meaning === "unknown" ? !lacksWords() : meaning === "step" && isAfterTheOrder();
  if (leaves && isPlainLink(control) && isOwnFrontPage(address)) return true;
  if (isInSurroundings(control) && !isButton)
    return !hasOrderVerb(main) && (meaning !== "step" || !anyLanguage().says("<onward>", main));
  if (addressMayOrder(address) || namesWayToPay(markupNames(control))) return false;
  if (meaning === "risky" || anyLanguage().says("<onward|finish>", main)) return false;
  if (isForBrowsing(place) && address.startsWith(`${location.origin}/`) && !address.includes("?"))
    return true;
  if (isButton || !/\p{L}{2}/u.test(main)) return false;
  return !lacksWords() || Boolean(control.querySelector("img"));
}
