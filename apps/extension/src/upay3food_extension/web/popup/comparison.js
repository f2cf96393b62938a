// This total beside other shops' totals, and beside its own past.

import { h } from "../shared/dom.js";
import { comparisonVerdict, withCoupon } from "../shared/verdict.js";
import { ago, coded, counted, dotted, money, number, t } from "../shared/words.js";
import { bars, trend } from "./charts.js";
import { card, figures, heading, itemName, list, note, pill, row, shopName } from "./parts.js";

/** @import { Tone } from "../../../../types/messages" */
/** @import { BasketHistory, Breakdown, Comparison, LineComparison } from "../../../../types/report" */

const CHARTED = 4;

/**
 * @param {Comparison} comparison
 * @param {Breakdown} cart
 */
export function comparisonCard(comparison, { total_cents, currency }) {
  const { verdict, cheapest_other: rival, others } = comparison;
  if (comparison.top_up_cents > 0) {
    const advice = t("topUpAdvice", money(comparison.top_up_cents, currency));
    return card("comparison", h("h2.headline.warn", {}, t("cannotOrder")), note(`${advice}.`));
  }
  if (!rival) {
    const advice =
      verdict === "not_comparable" ? t("notComparable") : t("noComparables", number(comparison.days));
    return card("comparison", heading(t("nothingToCompare")), note(advice));
  }
  /** @type {Tone} */
  const tone = verdict === "cheapest" ? "good" : "warn";
  const entries = others.slice(0, CHARTED).map((other) => ({
    label: (other.other_options ? "≠ " : "") + shopName(other.merchant),
    cents: other.total_cents,
    hint: dotted(shopName(other.merchant), ago(other.observed_at), other.used_coupon && t("withCoupon")),
  }));
  const ranked = [{ label: t("thisOrder"), cents: total_cents, tone }, ...entries].sort(
    (a, b) => a.cents - b.cents,
  );
  const seen = t(
    comparison.tied ? "tiedWith" : verdict === "cheapest" ? "nextCheapest" : "cheapestSeen",
    shopName(rival.merchant),
    ago(rival.observed_at),
  );
  return card(
    "comparison",
    h(
      "div.spread",
      {},
      h(`h2.headline.${tone}`, {}, comparisonVerdict(comparison, currency)),
      comparison.approximate && pill("plain", t("approximate")),
    ),
    bars(ranked, currency),
    note(
      [
        comparison.saving_cents > 0 &&
          !rival.other_options &&
          t("youSave", money(comparison.saving_cents, currency)),
        seen,
        ...comparison.may_differ.map((what) => coded("mayDiffer", what)),
        comparison.cheapest_used_coupon &&
          t(verdict === "cheapest" ? "thisUsesCoupon" : "cheapestUsedCoupon"),
        `${counted("otherCarts", comparison.count)}, ${t("medianOf", money(comparison.median_total_cents, currency))}.`,
        verdict === "above_cheapest" && t("differenceIsInTotal"),
      ]
        .filter(Boolean)
        .join(" "),
    ),
  );
}

/**
 * Where no whole bag is comparable: each line beside the cheapest at another shop.
 * @param {LineComparison[]} lines
 */
export function linesCard(lines) {
  const rows = lines.map((line) => {
    const { currency, difference_cents: difference } = line;
    const theirs = money(line.other_price_cents, currency);
    const gap = money(Math.abs(difference), currency);
    return row({
      title: h("b", {}, line.title),
      about: [
        dotted(line.other_title, line.from_price ? t("fromPrice", theirs) : theirs),
        dotted(shopName(line.merchant), ago(line.seen_at), line.approximate && t("approximate")),
      ],
      amount: money(line.price_cents, currency),
      under:
        difference > 0
          ? pill("warn", t("lineDearer", gap))
          : pill(difference < 0 ? "good" : "plain", difference < 0 ? t("lineCheaper", gap) : t("lineSame")),
    });
  });
  return rows.length > 0 && card("lines", heading(t("lineByLine")), list(rows, 4), note(t("lineByLineNote")));
}

/**
 * The basket on the page, where it has been seen before.
 * @param {BasketHistory} history
 */
export function pastCard(history) {
  const { previous } = history;
  if (!previous) return null;
  return card(
    "past",
    heading(t("sameBasket"), history.new_low && pill("good", t("newLow"))),
    ...course(history),
    note(t("lastPrice", withCoupon(previous), ago(previous.observed_at))),
  );
}

/**
 * Any basket, for the history tab.
 * @param {BasketHistory} history
 */
export function basketCard(history) {
  return card(
    "basket",
    heading(history.items.map(itemName).join(", "), history.new_low && pill("good", t("newLow"))),
    note(dotted(shopName(history.merchant), t("timesSeen", history.count))),
    ...course(history),
  );
}

/** @param {BasketHistory} history */
function course({ points, currency, lowest_cents, median_cents, latest_cents }) {
  return [
    trend(points, median_cents, currency),
    figures([
      [t("lowest"), money(lowest_cents, currency)],
      [t("median"), money(median_cents, currency)],
      [t("latest"), money(latest_cents, currency)],
    ]),
  ];
}
