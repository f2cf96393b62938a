// Why a total is not validated, as a sentence with the gate's figures.

import { coded, money, t } from "./words.js";

/** @import { Quote, Reason } from "../../../../types/report" */

/** @type {Record<string, (reason: Reason, amount: (cents: number) => string) => string[]>} */
const FIGURES = {
  total_mismatch: (reason, amount) => [reason.computed_cents, reason.total_cents].map(amount),
  items_mismatch: (reason, amount) => [reason.items_cents, reason.subtotal_cents].map(amount),
  ambiguous_summary: (reason, amount) => [reason.totals_cents.map(amount).join(" / ")],
  ambiguous_amount: (reason, amount) => [rowName(reason), reason.amounts_cents.map(amount).join(" / ")],
  amount_unknown: (reason) => [rowName(reason)],
  negative_amount: (reason) => [rowName(reason)],
  mixed_currencies: (reason) => [reason.currencies.join(", ")],
  ambiguous_currency: (reason) => [reason.currencies.join(", ")],
  unknown_language: (reason) => [reason.language],
  unexplained_amount: (reason, amount) => [amount(reason.amount_cents)],
  unread_row: (reason) => [rowName(reason)],
};

/**
 * @param {Reason} reason
 * @param {string} currency
 */
export function reasonInWords(reason, currency) {
  return coded(
    "reason",
    reason.code,
    ...(FIGURES[reason.code]?.(reason, (cents) => money(cents, currency)) ?? []),
  );
}

/** @param {Quote} quote A quote that is not valid. */
export function gradeInWords({ proof }) {
  if (proof === "none") return { title: t("notValidated"), meaning: null };
  return { title: coded("proof", proof), meaning: coded("proofMeans", proof) };
}

/** @param {Reason} reason */
function rowName(reason) {
  return reason.label ?? coded("field", reason.field);
}
