/** Finds amounts of money in a text. */

import { lazily, perText } from "../memo.js";
import { fold, tidy, vocabulary } from "./words.js";

/**
 * Matches an amount of money. It also matches a text that is only a currency sign or only a decimal number,
 * since shops often put the two in separate elements.
 */
export const amountPattern = lazily(() => {
  const sign = String.raw`(?:[A-Z]{0,2}\p{Sc}|[円元원]|(?<!\p{L})(?:${vocabulary().signs}|CHF|TL|Rp)\.?(?!\p{L}))`;
  const figures = String.raw`\p{Nd}[\p{Nd}.,]{0,14}`;
  const decimal = String.raw`(?<![\d.,])\d[\d.,]{0,12}(?:[.,]\d\d(?![\d.,%])|[.,:]-)`;
  const code = String.raw`\b[A-Z]{3} ?${decimal}|${decimal} ?[A-Z]{3}\b`;
  return new RegExp(
    String.raw`${sign} ?${figures}|${figures} ?${sign}|${code}|^(?:\p{Sc}|R\$|${decimal})$`,
    "gu",
  );
});

/** Whether an amount of money appears anywhere in the text. */
export const hasAmount = perText((text) => tidy(text).search(amountPattern()) >= 0);

/** The folded words of a text, without its amounts, digits and punctuation. @param {string} text */
export function wordsOnly(text) {
  return tidy(fold(tidy(text).replace(amountPattern(), " ")).replace(/[^\p{L}\p{M}]+/gu, " "));
}
