// A report in two lines, for the badge.

import { gradeInWords, reasonInWords } from "./reasons.js";
import { coded, dotted, money, t } from "./words.js";

/** @import { Tone, Verdict } from "../../../../types/messages" */
/** @import { Comparison, PixCheck, Report, SeenTotal, TargetMet } from "../../../../types/report" */

/** @type {Record<PixCheck["verdict"], Tone>} */
const PIX_TONES = {
  same: "good",
  different: "bad",
  invalid: "bad",
  not_stated: "plain",
  no_checkout: "plain",
};

/**
 * @param {Report} report
 * @returns {Verdict | null}
 */
export function verdictOf(report) {
  const { context, quote, pix, comparison, breakdown } = report;
  if (pix) return { context, ...pixVerdict(pix) };
  if (!quote) return report.targets.length > 0 ? { context, ...targetVerdict(report.targets) } : null;
  if (!quote.valid) {
    const detail = reasonInWords(quote.reason_details[0], quote.currency);
    return { context, tone: "warn", title: gradeInWords(quote).title, detail };
  }
  if (comparison?.top_up_cents) {
    const title = dotted(t("cannotOrder"), money(quote.total_cents, quote.currency));
    return {
      context,
      tone: "warn",
      title,
      detail: t("topUpAdvice", money(comparison.top_up_cents, quote.currency)),
    };
  }
  return {
    context,
    tone: "good",
    title: dotted(t("validated"), money(quote.total_cents, quote.currency)),
    detail:
      dotted(report.new_low && t("newLow"), standing(report, quote.currency)) ||
      t("feesShare", breakdown?.fees_percent ?? 0),
  };
}

/**
 * Beside other shops, or else beside her own last price.
 * @param {Report} report
 * @param {string} currency
 */
function standing({ comparison, may_be_cheaper: elsewhere, history }, currency) {
  if (elsewhere)
    return t(
      "mayBeCheaper",
      money(elsewhere.estimated_total_cents, currency),
      elsewhere.merchant.name ?? t("unnamedShop"),
    );
  if (comparison?.cheapest_other)
    return dotted(
      comparisonVerdict(comparison, currency),
      comparison.cheapest_other.other_options && t("otherOptions"),
    );
  return history?.previous && t("lastTime", withCoupon(history.previous));
}

/** @param {SeenTotal} seen */
export function withCoupon({ total_cents, currency, used_coupon }) {
  return money(total_cents, currency) + (used_coupon ? ` ${t("withCoupon")}` : "");
}

/**
 * @param {Comparison} comparison
 * @param {string} currency
 */
export function comparisonVerdict({ verdict, count, difference_cents, tied }, currency) {
  if (tied) return t("tied");
  if (verdict === "cheapest") return t("cheapestOf", count + 1);
  return t("aboveCheapest", money(difference_cents, currency));
}

/**
 * @param {TargetMet[]} met
 * @returns {Omit<Verdict, "context">}
 */
function targetVerdict([first, ...more]) {
  const { offer, target } = first;
  const whole = t("withFees", money(offer.estimated_total_cents, target.currency));
  return {
    tone: "good",
    about: offer.merchant.id,
    title: dotted(t("targetMet"), priceMet(first)),
    detail: dotted(
      offer.title,
      offer.delivery_fee_cents === null ? t("beforeFees") : whole,
      more.length > 0 && t("moreTargets", more.length),
    ),
  };
}

/** @param {TargetMet} met */
export function priceMet({ price_cents, per, offer }) {
  const exact = money(price_cents, offer.currency);
  const price = per ? `${exact} ${coded("per", per)}` : offer.by_weight ? t("aboutPrice", exact) : exact;
  return offer.from_price ? t("fromPrice", price) : price;
}

/** @param {PixCheck} pix */
export function pixVerdict(pix) {
  if (pix.valid && pix.recurring) {
    return { tone: PIX_TONES.different, title: t("pixRecurring"), detail: t("pixRecurringAdvice") };
  }
  const figures = [money(pix.amount_cents), money(pix.expected_cents)];
  const because = pix.no_checkout_because;
  const advice = because && pix.verdict === "not_stated" ? "unchecked" : pix.verdict;
  const isIgnored = pix.verdict === "not_stated" && Boolean(pix.amount_cents);
  const words = [coded("pixAdvice", advice, ...figures), because && coded("unmatched", because)];
  return {
    tone: pix.valid && because === "not_validated" ? "warn" : PIX_TONES[pix.verdict],
    title: coded("pix", isIgnored ? "ignored" : pix.verdict),
    detail: pix.reason ? coded("pixFault", pix.reason) : words.filter(Boolean).join(" "),
  };
}
