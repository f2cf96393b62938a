/** The languages of this page. Only their words free a press: "Visa" is "show" in Swedish alone. */

import { perCall } from "./memo.js";
import { pageText } from "./page_text.js";
import { anyLanguage, fold, vocabulary, wordsOf } from "./words.js";

const TELLING =
  "<subtotal|final_total|total|delivery|bag_heading|checkout_heading|address_field|onward|revise|remove>";

/** @type {{size: number, codes: string[]}} */
let lastFound = { size: -1, codes: [] };

function declaredLanguage() {
  return (document.documentElement?.lang ?? "").toLowerCase().split(/[-_]/);
}

export function declaresKnownLanguage() {
  return Object.hasOwn(vocabulary().tables, declaredLanguage()[0]);
}

export function declaresUnknownLanguage() {
  const [code] = declaredLanguage();
  return /^[a-z]{2,3}$/.test(code) && !(code in vocabulary().tables);
}

/** By `lang` and the address. A translated page keeps some words of its shop's country. */
export const declaredWords = perCall(() => {
  const { tables, always, regions } = vocabulary();
  const [code, region] = declaredLanguage();
  const places = [
    region,
    location.hostname.split(".").at(-1),
    ...location.pathname.toLowerCase().split(/[/_-]/, 3),
  ];
  const codes = [
    ...always,
    code,
    ...places.flatMap((place = "") => (Object.hasOwn(regions, place) ? regions[place] : place)),
  ];
  return wordsOf([...new Set(codes)].filter((one) => Object.hasOwn(tables, one)).join(" "));
});

/** Those, and any language in which two of the page's labels are written that they do not explain. */
export const writtenWords = perCall(() => {
  const declared = declaredWords();
  const { nodes } = pageText();
  const size = nodes.reduce((sum, node) => sum + node.length, 0);
  if (size !== lastFound.size) {
    const labels = new Set(nodes.map(({ data }) => (data.trim().length < 40 ? fold(data) : "")));
    const unread = [...labels].filter(
      (text) => anyLanguage().says(TELLING, text) && !declared.says(TELLING, text),
    );
    const isWritten = (/** @type {string} */ code) =>
      unread.filter((text) => wordsOf(code).says(TELLING, text)).length > 1;
    lastFound = { size, codes: Object.keys(vocabulary().tables).filter(isWritten) };
  }
  return wordsOf([...new Set([...declared.codes, ...lastFound.codes])].join(" "));
});
