// The second tab: the best buy among the menus seen.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { ago, coded, counted, dotted, money, t } from "../shared/words.js";
import { estimatedTotal, workings } from "./estimates.js";
import { sizeAndPrice, unitPrice } from "./menu.js";
import {
  card,
  emptyState,
  heading,
  itemName,
  link,
  list,
  note,
  openIfood,
  pill,
  problemState,
  row,
  shopName,
  whenReady,
} from "./parts.js";
import { showTargets, targetForm } from "./targets.js";

/** @import { Answer } from "../../../../types/messages" */
/** @import { BestBuy, Offer } from "../../../../types/report" */

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  showBestBuy();
});

export function showBestBuy() {
  const panel = byId("offers");
  const text = /** @type {HTMLInputElement} */ (byId("wanted")).value.trim();
  showTargets();
  return whenReady(panel, async () => {
    if (!text) return () => fill(panel, emptyState("search", t("bestIntro"), t("bestIntroAdvice")));
    /** @type {Answer<BestBuy>} */
    const answer = await askWorker({ type: "BEST", text });
    if (answer.ok) {
      const form = targetForm(text, { hasPrice: answer.result.wish.budget_cents !== null });
      return () => fill(panel, cardsFor(answer.result), form);
    }
    if (answer.error.code !== "invalid_input")
      return () => fill(panel, problemState(answer.error, showBestBuy));
    return () => fill(panel, emptyState("search", t("bestUnclear"), t("bestUnclearAdvice")));
  });
}

/** @param {BestBuy} best */
function cardsFor(best) {
  const { outcome, menus_seen, offers, best_per_unit, over_budget } = best;
  if (outcome === "no_menus") return [emptyState("bag", t("noMenus"), t("noMenusAdvice"), openIfood())];
  if (outcome === "no_match")
    return [emptyState("search", t("noMatch"), t("noMatchAdvice")), ...leftOut(best)];
  if (outcome === "no_single_shop")
    return [emptyState("search", t("noSingleShop"), t("noSingleShopAdvice")), ...leftOut(best)];
  const [first, ...runnersUp] = offers;
  const rest = runnersUp.filter((offer) => !offer.why.includes("best_per_unit"));
  const byUnit = best.wish.per !== null;
  return [
    outcome !== "found" && h("p.notice.warn", {}, coded("outcome", outcome)),
    over_budget && winner(over_budget, byUnit),
    first && winner(first, byUnit),
    best_per_unit?.per &&
      !first.why.includes("best_per_unit") &&
      card(
        "thrifty",
        heading(t("bestPer", coded("per", best_per_unit.per))),
        list([offerRow(best_per_unit, false)], 1),
      ),
    rest.length > 0 &&
      card(
        "offers",
        heading(t("otherOffers")),
        list(
          rest.map((offer) => offerRow(offer, byUnit)),
          3,
        ),
      ),
    h("p.footnote", {}, `${counted("menusSeen", menus_seen)} ${t("estimateNote")}`),
    ...leftOut(best),
  ];
}

/** @param {BestBuy} best */
function leftOut({ closed, city_name: city, other_city_names: [other] }) {
  const sentences = [closed > 0 && counted("closedShops", closed), other && t("oneCity", city ?? "", other)];
  return sentences.map((sentence) => sentence && h("p.footnote", {}, sentence));
}

/**
 * @param {Offer} offer
 * @param {boolean} byUnit whether the unit price is what was asked for, and so the larger figure
 */
function winner(offer, byUnit) {
  const [large, small] = amounts(offer, byUnit);
  const isList = offer.lines.length > 1;
  const saysMore = offer.size !== null || offer.from_price || offer.quantity > 1;
  const title = isList ? shopName(offer.merchant) : link(itemName(offer), offer.url);
  const rows = offer.lines.map((line) =>
    row({
      title: link(itemName(line), line.url),
      amount: sizeAndPrice({ ...line, size: null }, offer.currency),
    }),
  );
  return card(
    "winner",
    h("div.spread", {}, h("h2", {}, title), pill("plain", t("estimate"))),
    note(dotted(!isList && shopName(offer.merchant), t("menuSeen", ago(offer.seen_at)))),
    h("p.total", {}, large, h("small", {}, ` ${small}`)),
    isList && list(rows, rows.length),
    h(
      "div",
      {},
      [
        !isList && saysMore && sizeAndPrice(offer, offer.currency),
        ...workings(offer),
        byUnit && t("wholeOrder", estimatedTotal(offer)),
      ].map(note),
    ),
    h(
      "div.inline",
      {},
      offer.why.map((why) =>
        pill(
          /^(nearest|over|minimum|size_unknown|approx|by_weight)/.test(why) ? "warn" : "good",
          coded("why", why),
        ),
      ),
    ),
  );
}

/**
 * @param {Offer} offer
 * @param {boolean} byUnit
 */
function offerRow(offer, byUnit) {
  const [, smallPrint] = workings(offer);
  const [amount, under] = amounts(offer, byUnit);
  const rough = offer.approximate && t("approximate");
  return row({
    title: link(itemName(offer), offer.url),
    about: [dotted(shopName(offer.merchant), sizeAndPrice(offer, offer.currency), rough), smallPrint],
    amount,
    under,
  });
}

/**
 * @param {Offer} offer
 * @param {boolean} byUnit
 */
function amounts(offer, byUnit) {
  const { unit_price_cents: cents, per, currency } = offer;
  if (cents === null || !per) return [estimatedTotal(offer), ""];
  return byUnit
    ? [money(cents, currency), coded("per", per)]
    : [estimatedTotal(offer), unitPrice(cents, per, currency)];
}
