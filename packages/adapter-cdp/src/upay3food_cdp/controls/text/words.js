/**
 * Searches texts for the words of the language tables. The domain's `languages/en.py` explains each entry.
 */

import { lazily, perText } from "../memo.js";

/**
 * The language tables, which `script.py` puts in place of this string. `PressWords` describes the fields.
 * @type {() => {tables: Record<string, Record<string, string>>, always: string[],
 *   regions: Record<string, string[]>, letter: string, signs: string}}
 */
export const vocabulary = lazily(() => JSON.parse("__FROM_THE_LANGUAGE_TABLES__"));

/** Trims a text and collapses its white space. @param {string} text */
export function tidy(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** A text in the form that the tables use: tidied, in lower case and without accents. */
export const fold = perText((text) =>
  tidy(text.normalize("NFKD").replace(/[\u0300-\u036f]|\p{Cf}/gu, ""))
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("’", "'"),
);

/**
 * The words of a set of languages, searched with templates. A template is a regular expression in which
 * `<a|b>` matches any whole word of the table entries `a` and `b`.
 */
export class Words {
  /** @param {string[]} codes */
  constructor(codes) {
    this.codes = codes;
    this.name = codes.join(" ");
    /** Compiles a template. */
    this.pattern = perText((template) => new RegExp(this.#expand(template), "g"));
    /** Turns a template into a test of folded texts, which remembers its answers. */
    this.matcher = perText((template) => perText((text) => text.search(this.pattern(template)) >= 0));
  }

  /** Whether the template matches the text. @param {string} template @param {string} folded */
  says(template, folded) {
    return this.matcher(template)(folded);
  }

  /** The text with every match removed. @param {string} template @param {string} folded */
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

/** A pattern for the icons, digits and punctuation that may stand before or after a caption's words. */
export const NON_LETTERS = "[^a-z\\u00df-\\u1fff\\u3040-\\u9fff]*";

/** A template for a text that is nothing but a word of these entries. @param {string} entries */
export function whole(entries) {
  return `^${NON_LETTERS}<${entries}>${NON_LETTERS}$`;
}

/** A template for a text that begins with a word of these entries. @param {string} entries */
export function leading(entries) {
  return `^${NON_LETTERS}<${entries}>`;
}

/** The `Words` of some languages, given as codes with spaces between them: "en pt". */
export const wordsOf = perText((codes) => new Words(codes.split(" ")));

/**
 * The words of every language. A word that locks a press is looked for in all of them, since a page's `lang`
 * is often wrong.
 */
export const anyLanguage = lazily(() => new Words(Object.keys(vocabulary().tables)));

/** Splits an id, a class or a path into folded words: `placeOrder_btn` becomes `place order btn`. */
export const wordsInName = perText((name) =>
  fold(name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_/.[\]=?&#:$]+/g, " ")),
);
