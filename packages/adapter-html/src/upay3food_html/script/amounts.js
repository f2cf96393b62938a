/** What looks like money. It decides only what is reported and when to look again; Python reads it. */

import { VOCABULARY } from "./vocabulary.js";

const SIGN = String.raw`\p{Sc}|[円元원]|(?<!\p{L})(?:${VOCABULARY.signs}|CHF|lei)\.?(?!\p{L})`;
const FIGURES = String.raw`\d(?:[\d.,]|\s(?=\d{3}\b))*`;
const SIGN_FIRST = String.raw`(?:\b[A-Z]{1,2}(?=\p{Sc}))?(?:${SIGN})\s*-?${FIGURES}`;
/** A number before a sign is that sign's only if no other follows, as one does in "Rua A, 12 R$ 5,99". */
const SIGN_LAST = String.raw`(?<![\d.,])\d{1,9}(?:[.,\s]\d{3}){0,3}(?:[.,]\d{1,3})?\s?(?:${SIGN})(?!\s*-?\d)`;
const CODE_BESIDE = String.raw`\b[A-Z]{3}\s?\d[\d.,]{0,12}[.,]\d\d\b|(?<![\d.,])\d[\d.,]{0,12}[.,]\d\d\s?[A-Z]{3}\b`;

/** A price whose sign, or whose figures, stand in the next element. */
export const PART_OF_AN_AMOUNT = new RegExp(
  String.raw`^\s*(?:[A-Z]{0,2}(?:${SIGN})|\d[\d.,]{0,12}[.,]\d\d)\s*$`,
  "u",
);
export const AMOUNT = new RegExp(`${SIGN_FIRST}|${SIGN_LAST}|${CODE_BESIDE}`, "u");
export const AMOUNTS = new RegExp(AMOUNT, "gu");
