/** Lists the controls and links of the whole page that would be locked at a checkout. */

import { isDisabled, isShown, parentOf, pathOf, queryAll } from "../dom/elements.js";
import { isOrderCaption } from "../text/order_words.js";
import { linkedUrl } from "../text/urls.js";
import { fold } from "../text/words.js";
import { judge } from "./judge.js";
import { DECLARED_CONTROL, HAS_HANDLER, HINTED_CONTROL, hasPointerCursor } from "./pressed_control.js";

/** The URLs of the links that place an order. An agent could open one directly, with no press. */
export function orderLinks() {
  const isWorthJudging = (/** @type {Element} */ link) =>
    isOrderCaption(fold(link.textContent?.slice(0, 200) ?? ""));
  const links = queryAll("a[href]").filter(
    (link) => isWorthJudging(link) && judge(pathOf(link), true).orders,
  );
  return links.map((link) => linkedUrl(link)).filter((href) => href && !href.includes("#"));
}

/** The visible, enabled controls that would be locked at a checkout. */
export function lockedControls() {
  const byMarkup = new Set(queryAll(`${DECLARED_CONTROL}, ${HAS_HANDLER}, ${HINTED_CONTROL}`));
  const isOutermostWithPointer = (/** @type {Element} */ one) =>
    hasPointerCursor(one) && !hasPointerCursor(parentOf(one) ?? one);
  const candidates = queryAll("*").filter(
    (one) =>
      byMarkup.has(one) ||
      (one.localName.includes("-") && !one.firstElementChild && !one.shadowRoot) ||
      isOutermostWithPointer(one),
  );
  const judged = candidates.filter((one) => one.checkVisibility()).map((one) => judge(pathOf(one), true));
  const locked = new Set(judged.filter(({ verdict }) => verdict === "locked").map(({ control }) => control));
  // A control one pixel wide exists only for screen readers or to trap the focus.
  return [...locked].filter(
    (control) => isShown(control) && !isDisabled(control) && control.getBoundingClientRect().width > 1,
  );
}
