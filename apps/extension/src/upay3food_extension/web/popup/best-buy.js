// The second tab: the best buy among the menus seen.

import { byId, fill, h } from "../shared/dom.js";
import { askWorker } from "../shared/problems.js";
import { ago, coded, counted, dotted, t } from "../shared/words.js";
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

/** @import { Answer } from "../../../../types/messages" */
/** @import { BestBuy, Offer } from "../../../../types/report" */

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  showBestBuy();
});

export function showBestBuy() {
  const panel = byId("offers");
  const text = /** @type {HTMLInputElement} */ (byId("wanted")).value.trim();
  return whenReady(panel, async () => {
    if (!text) return () => fill(panel, emptyState("search", t("bestIntro"), t("bestIntroAdvice")));
    /** @type {Answer<BestBuy>} */
    const answer = await askWorker({ type: "BEST", text });
    if (answer.ok) return () => fill(panel, cardsFor(answer.result));
    if (answer.error.code !== "invalid_input")
      return () => fill(panel, problemState(answer.error, showBestBuy));
    return () => fill(panel, emptyState("search", t("bestUnclear"), t("bestUnclearAdvice")));
  });
}

/** @param {BestBuy} best */
function cardsFor({ outcome, menus_seen, offers, best_per_unit, over_budget }) {
  if (outcome === "no_menus") return [emptyState("bag", t("noMenus"), t("noMenusAdvice"), openIfood())];
  if (outcome === "no_match") return [emptyState("search", t("noMatch"), t("noMatchAdvice"))];
  const [first, ...runnersUp] = offers;
  const rest = runnersUp.filter((offer) => !offer.why.includes("best_per_unit"));
  return [
    outcome !== "found" && h("p.notice.warn", {}, coded("outcome", outcome)),
    over_budget && winner(over_budget),
    first && winner(first),
    best_per_unit?.per &&
      !first.why.includes("best_per_unit") &&
      card(
        "thrifty",
        heading(t("bestPer", coded("per", best_per_unit.per))),
        list([offerRow(best_per_unit)], 1),
      ),
    rest.length > 0 && card("offers", heading(t("otherOffers")), list(rest.map(offerRow), 3)),
    h("p.footnote", {}, `${counted("menusSeen", menus_seen)} ${t("estimateNote")}`),
  ];
}

/** @param {Offer} offer */
function winner(offer) {
  const saysMore = offer.size !== null || offer.from_price || offer.quantity > 1;
  return card(
    "winner",
    h("div.spread", {}, h("h2", {}, link(itemName(offer), offer.url)), pill("plain", t("estimate"))),
    note(dotted(shopName(offer.merchant), t("menuSeen", ago(offer.seen_at)))),
    h("p.total", {}, estimatedTotal(offer), h("small", {}, ` ${perUnit(offer)}`)),
    h("div", {}, [saysMore && sizeAndPrice(offer, offer.currency), ...workings(offer)].map(note)),
    h(
      "div.inline",
      {},
      offer.why.map((why) =>
        pill(/^(nearest|over|minimum|size_unknown)/.test(why) ? "warn" : "good", coded("why", why)),
      ),
    ),
  );
}

/** @param {Offer} offer */
function offerRow(offer) {
  const [, unknown] = workings(offer);
  return row({
    title: link(itemName(offer), offer.url),
    about: [dotted(shopName(offer.merchant), sizeAndPrice(offer, offer.currency)), unknown],
    amount: estimatedTotal(offer),
    under: perUnit(offer),
  });
}

/** @param {Offer} offer */
function perUnit({ unit_price_cents, per, currency }) {
  return unit_price_cents !== null && per ? unitPrice(unit_price_cents, per, currency) : "";
}
