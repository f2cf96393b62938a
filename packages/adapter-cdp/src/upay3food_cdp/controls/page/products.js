/** Decides whether the page offers products for sale, as a menu or a catalogue does. */

import { ADDS_TO_BAG, ADDS_TO_NAMED_BAG, buttonsSaying, showsButton } from "../dom/buttons.js";
import { isShown } from "../dom/elements.js";
import { pageText } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { currentUrlKind } from "../text/urls.js";
import { anyLanguage } from "../text/words.js";

const PRODUCT_MARKUP = 'meta[property="og:type"][content*=product i], [itemtype$="/Product"]';
const MIN_PRODUCT_LINKS = 3;

/** Whether several links each hold a price, as the dishes of a menu do. */
function listsPricedLinks() {
  const links = new Set();
  const { nodes, indexes } = pageText();
  return (indexes.amount ?? []).some((index) => {
    const link = nodes[index].parentElement?.closest("a[href]");
    return Boolean(link && isShown(link)) && links.add(link).size >= MIN_PRODUCT_LINKS;
  });
}

/**
 * Whether the page offers products to add to a bag. One bare "Buy" or "Add" counts only on a product's page,
 * since a checkout or an offer after the payment may have one too.
 */
export const offersProducts = perCall(() => {
  if (showsButton(ADDS_TO_NAMED_BAG) || listsPricedLinks()) return true;
  const others = buttonsSaying(anyLanguage().matcher(ADDS_TO_BAG)).filter(isShown);
  const isProduct = currentUrlKind() === "catalogue" || Boolean(document.querySelector(PRODUCT_MARKUP));
  return others.length > 1 || (others.length === 1 && isProduct);
});
