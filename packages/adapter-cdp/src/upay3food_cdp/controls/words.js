/** The language tables, as patterns that are compiled when first used. */

import { lazily, perText } from "./memo.js";

/**
 * @type {() => {tables: Record<string, Record<string, string>>, always: string[],
 *   regions: Record<string, string[]>, letter: string, signs: string}}
 */
export const vocabulary = lazily(() => JSON.parse("__FROM_THE_LANGUAGE_TABLES__"));

/** @param {string} text */
export function tidy(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** A text as the tables spell it. */
export const fold = perText((text) =>
  tidy(text.normalize("NFKD").replace(/[\u0300-\u036f]|\p{Cf}/gu, ""))
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("’", "'"),
);

/** The words of some languages. In a template, `<a|b>` stands for those entries as whole words. */
export class Words {
  /** @param {string[]} codes */
  constructor(codes) {
    this.codes = codes;
    this.name = codes.join(" ");
    this.pattern = perText((template) => new RegExp(this.#expand(template), "g"));
    this.tests = perText((template) => perText((text) => text.search(this.pattern(template)) >= 0));
  }

  /** @param {string} template @param {string} folded */
  says(template, folded) {
    return this.tests(template)(folded);
  }

  /** @param {string} template @param {string} folded */
  without(template, folded) {
    return this.says(template, folded) ? tidy(folded.replace(this.pattern(template), " ")) : folded;
  }

  /** @param {string} template */
  #expand(template) {
    const { tables, letter } = vocabulary();
    return template.replace(/<([\w|]+)>/g, (_, /** @type {string} */ names) => {
      const entries = names
        .split("|")
        .flatMap((name) => this.codes.flatMap((code) => tables[code][name] ?? []));
      return entries.length ? `(?<!${letter})(?:${[...new Set(entries)].join("|")})(?!${letter})` : "(?!)";
    });
  }
}

/** What may stand before or after a caption: anything but letters. */
export const EDGE = "[^a-z\\u00df-\\u1fff\\u3040-\\u9fff]*";

/** A template for a text that is one of these entries. @param {string} entries */
export function whole(entries) {
  return `^${EDGE}<${entries}>${EDGE}$`;
}

/** A template for a text that begins with one. @param {string} entries */
export function leading(entries) {
  return `^${EDGE}<${entries}>`;
}

/** Takes language codes with a space between them. */
export const wordsOf = perText((codes) => new Words(codes.split(" ")));

/** Whatever locks a press is looked for in every language, since a page's `lang` is often wrong. */
export const anyLanguage = lazily(() => new Words(Object.keys(vocabulary().tables)));

/** A sum of money, or the half of one whose sign or figures stand in the next element. */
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

export const hasAmount = perText((text) => tidy(text).search(amountPattern()) >= 0);

/** Names from markup as words: `placeOrder_btn` is `place order btn`. */
export const wordsInName = perText((name) =>
  fold(name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_/.[\]=?&#:$]+/g, " ")),
);
