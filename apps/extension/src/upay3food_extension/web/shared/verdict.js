// A report in two lines, for the badge.

import { gradeInWords, reasonInWords } from "./reasons.js";
import { coded, dotted, money, t } from "./words.js";

/** @import { Tone, Verdict } from "../../../../types/messages" */
/** @import { Comparison, PixCheck, Report } from "../../../../types/report" */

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
  if (!quote) return null;
  if (!quote.valid) {
    const detail = reasonInWords(quote.reason_details[0], quote.currency);
    return { context, tone: "warn", title: gradeInWords(quote).title, detail };
  }
  const standing = comparison && comparison.count > 0 && comparisonVerdict(comparison, quote.currency);
  return {
    context,
    tone: "good",
    title: dotted(t("validated"), money(quote.total_cents, quote.currency)),
    detail: dotted(report.new_low && t("newLow"), standing) || t("feesShare", breakdown?.fees_percent ?? 0),
  };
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
