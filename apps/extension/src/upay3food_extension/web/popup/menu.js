// A menu ranked by unit price, and one dish's place in it.

import { h } from "../shared/dom.js";
import { coded, counted, dotted, money, t } from "../shared/words.js";
import { delivery, deliveryTime } from "./estimates.js";
import { card, emptyState, heading, link, list, note, pill, row, shopName } from "./parts.js";

/** @import { DishPlace, MenuRanking, Merchant, Per, RankedKind, Size } from "../../../../types/report" */
/** @import { Child } from "../shared/dom.js" */

/**
 * @param {MenuRanking} ranking
 * @param {Merchant | null} merchant
 * @param {Child[]} pricesBefore
 */
export function rankingCards(ranking, merchant, pricesBefore) {
  const { currency, groups, unsized, sold_out, delivery_fee_cents, minimum_order_cents } = ranking;
  const terms = dotted(
    delivery_fee_cents !== null && delivery(delivery_fee_cents, currency),
    minimum_order_cents !== null && t("minimumOrder", money(minimum_order_cents, currency)),
    deliveryTime(ranking.delivery_minutes),
  );
  const leftOut = dotted(
    unsized > 0 && counted("unsized", unsized),
    sold_out > 0 && counted("soldOut", sold_out),
  );
  return [
    h("div.lead", {}, h("h2", {}, shopName(merchant)), note(terms)),
    ranking.closed && h("p.notice.warn", {}, t("shopClosed")),
    ...pricesBefore,
    ...groups.filter((group) => group.items.length > 1).map((group) => groupCard(group, currency)),
    unrivalledCard(
      groups.filter((group) => group.items.length === 1),
      currency,
    ),
    groups.length === 0 && emptyState("search", t("noSizes"), t("noSizesAdvice")),
    leftOut && h("p.footnote", {}, t("leftOut", leftOut)),
  ];
}

/**
 * @param {DishPlace} dish
 * @param {Child[]} pricesBefore
 */
export function dishCards(dish, pricesBefore) {
  const { group, currency, place, of } = dish;
  const standing = of === 1 ? t("onlyOfKind") : t("placeOf", place ?? "", of ?? "");
  return [
    card(
      "dish",
      heading(dish.title, group && pill(place === 1 && of !== 1 ? "good" : "plain", standing)),
      group &&
        h(
          "p.total",
          {},
          money(dish.unit_price_cents, currency),
          h("small", {}, ` ${coded("per", group.per)}`),
        ),
      note(sizeAndPrice(dish, currency)),
      !group && h("p.notice.plain", {}, t("dishUnsized")),
    ),
    ...pricesBefore,
    group && of !== 1 && groupCard(group, currency, dish.title),
  ];
}

/**
 * @param {number} cents
 * @param {Per} per
 * @param {string} currency
 */
export function unitPrice(cents, per, currency) {
  return `${money(cents, currency)} ${coded("per", per)}`;
}

/**
 * @param {{size: Size | null, price_cents: number | null, from_price: boolean, by_weight: boolean}} item
 * @param {string} currency
 */
export function sizeAndPrice({ size, price_cents, from_price, by_weight }, currency) {
  const price = by_weight ? t("aboutPrice", money(price_cents, currency)) : money(price_cents, currency);
  return dotted(size?.text, from_price ? t("fromPrice", price) : price);
}

/**
 * @param {RankedKind} group
 * @param {string} currency
 * @param {string} [openDish] the title to mark
 */
function groupCard(group, currency, openDish) {
  const rows = group.items.map((item) =>
    row({
      before: h(`span.place.${item.place === 1 ? "good" : "plain"}`, {}, String(item.place)),
      title:
        item.title === openDish ? h("b", { "aria-current": "true" }, item.title) : link(item.title, item.url),
      about: sizeAndPrice(item, currency),
      amount: money(item.unit_price_cents, currency),
    }),
  );
  const shown = Math.max(4, group.items.findIndex((item) => item.title === openDish) + 1);
  return card(
    "ranking",
    heading(kindName(group), h("span.note.unit", {}, unitName(group))),
    list(rows, shown),
  );
}

/**
 * Kinds with a single item have a unit price but no order among them, so they share a card and get no place.
 * @param {RankedKind[]} groups
 * @param {string} currency
 */
function unrivalledCard(groups, currency) {
  const rows = groups.flatMap((group) =>
    group.items.map((item) =>
      row({
        title: link(item.title, item.url),
        about: dotted(kindName(group), sizeAndPrice(item, currency)),
        amount: money(item.unit_price_cents, currency),
        under: unitName(group),
      }),
    ),
  );
  return rows.length > 0 && card("ranking", heading(t("aloneInKind")), list(rows, 6));
}

/** @param {RankedKind} group */
function kindName({ label, form }) {
  return dotted(label, form !== "single" && coded("form", form));
}

/** @param {RankedKind} group */
function unitName({ per, approximate }) {
  return dotted(coded("per", per), approximate && t("approximate"));
}
