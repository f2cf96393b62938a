// A menu item's price over time: the answer to "was R$ 64,90".

import { h } from "../shared/dom.js";
import { ago, money, t } from "../shared/words.js";
import { trend } from "./charts.js";
import { card, disclosure, note, shopName } from "./parts.js";

/** @import { ItemHistory } from "../../../../types/report" */

const CHARTED = 2;

/**
 * @param {ItemHistory[]} items
 * @param {boolean} [namingShops]
 */
export function itemPriceCards(items, namingShops = false) {
  const cards = items.map((item) => itemCard(item, namingShops));
  const more = cards.slice(CHARTED);
  return [
    ...cards.slice(0, CHARTED),
    more.length > 0 && disclosure(t("morePrices", more.length), h("div.stack", {}, more)),
  ];
}

/**
 * @param {ItemHistory} item
 * @param {boolean} namingShop
 */
function itemCard(item, namingShop) {
  const { earlier, currency, price_cents: now, original_price_cents: claimed } = item;
  if (!earlier) return null;
  const isDoubtful = claimed !== null && !item.original_seen;
  const tone =
    now < earlier.price_cents ? "good" : now > earlier.price_cents || isDoubtful ? "warn" : "plain";
  const points = item.points.map((point) => ({ observed_at: point.seen_at, total_cents: point.price_cents }));
  return card(
    "item-price",
    h("div.spread", {}, h("h2", {}, item.title), h("span.amount", {}, money(now, currency))),
    namingShop && note(shopName(item.merchant)),
    h(`p.notice.${tone}`, {}, t("youSawIt", money(earlier.price_cents, currency), ago(earlier.seen_at))),
    trend(points, claimed ?? earlier.price_cents, currency),
    claimed !== null && note(t(isDoubtful ? "claimNeverSeen" : "claimSeen", money(claimed, currency))),
  );
}
