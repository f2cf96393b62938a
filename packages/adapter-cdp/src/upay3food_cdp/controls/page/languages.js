/**
 * Works out the page's languages. Only their words may free a press: "Visa" means "show" in Swedish, but is a
 * card anywhere else.
 */

import { buttonsSaying, showsButton } from "../dom/buttons.js";
import { isInHeaderOrFooter, isShown } from "../dom/elements.js";
import { pageText } from "../dom/page_text.js";
import { perCall } from "../memo.js";
import { anyLanguage, fold, vocabulary, wordsOf } from "../text/words.js";

/** Labels that most shops have, and by which a page's language is recognised. */
const COMMON_LABELS =
  "<subtotal|final_total|total|delivery|bag_heading|checkout_heading|address_field|onward|revise|remove>";
/** Words that some button of nearly every shop has. */
const KNOWN_CAPTION =
  "<add|adding|order_verb|order_noun|finish|onward|revise|remove|harmless|side_topic|keep|sign_up>";

/**
 * The languages last detected, which are reused while the page's text keeps its length.
 * @type {{size: number, codes: string[]}}
 */
let lastDetected = { size: -1, codes: [] };

/** The parts of the page's `lang`: `["pt", "br"]`. */
function declaredLanguage() {
  return (document.documentElement?.lang ?? "").toLowerCase().split(/[-_]/);
}

/** Whether the page's `lang` is a language that has a table. */
export function declaresKnownLanguage() {
  return Object.hasOwn(vocabulary().tables, declaredLanguage()[0]);
}

/** Whether the page's `lang` is a language with no table. A missing `lang` is neither known nor unknown. */
function declaresUnknownLanguage() {
  const [code] = declaredLanguage();
  return /^[a-z]{2,3}$/.test(code) && !(code in vocabulary().tables);
}

/**
 * The words of the languages that the page's `lang` and URL suggest. The country's languages are included,
 * since a translated page keeps some of its original words.
 */
export const declaredWords = perCall(() => {
  const { tables, always, regions } = vocabulary();
  const [code, region] = declaredLanguage();
  const hints = [
    region,
    location.hostname.split(".").at(-1),
    ...location.pathname.toLowerCase().split(/[/_-]/, 3),
  ];
  const codes = [
    ...always,
    code,
    ...hints.flatMap((hint = "") => (Object.hasOwn(regions, hint) ? regions[hint] : hint)),
  ];
  return wordsOf([...new Set(codes)].filter((one) => Object.hasOwn(tables, one)).join(" "));
});

/** `declaredWords`, plus each language that recognises at least two labels that the declared ones do not. */
export const detectedWords = perCall(() => {
  const declared = declaredWords();
  const { nodes } = pageText();
  const size = nodes.reduce((sum, node) => sum + node.length, 0);
  if (size !== lastDetected.size) {
    const labels = new Set(nodes.map(({ data }) => (data.trim().length < 40 ? fold(data) : "")));
    const unrecognised = [...labels].filter(
      (text) => anyLanguage().says(COMMON_LABELS, text) && !declared.says(COMMON_LABELS, text),
    );
    const isUsed = (/** @type {string} */ code) =>
      unrecognised.filter((text) => wordsOf(code).says(COMMON_LABELS, text)).length > 1;
    lastDetected = { size, codes: Object.keys(vocabulary().tables).filter(isUsed) };
  }
  return wordsOf([...new Set([...declared.codes, ...lastDetected.codes])].join(" "));
});

/**
 * Whether the page cannot be read: its `lang` has no table, or it has buttons with words and none of them is
 * recognised.
 */
export const isInUnknownLanguage = perCall(() => {
  if (declaresUnknownLanguage()) return true;
  const isInContent = (/** @type {Element} */ button) => !isInHeaderOrFooter(button);
  const hasWordedButton = () =>
    buttonsSaying((text) => /\p{L}{3}/u.test(text)).some((one) => isShown(one) && isInContent(one));
  return !showsButton(KNOWN_CAPTION, isInContent) && hasWordedButton();
});
