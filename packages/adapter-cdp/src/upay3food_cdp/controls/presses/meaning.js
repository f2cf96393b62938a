/** Classifies a caption by its words alone, without the elements around it. Every text here is folded. */

import { captionOf } from "../dom/captions.js";
import { perText } from "../memo.js";
import { declaredWords, detectedWords } from "../page/languages.js";
import { hasAmount } from "../text/amounts.js";
import {
  hasOrderVerb,
  isOrderCaption,
  mayOrder,
  namesPaymentMethod,
  withoutOrderMentions,
} from "../text/order_words.js";
import { anyLanguage, leading, NON_LETTERS, vocabulary, whole, wordsOf } from "../text/words.js";

/** @typedef {import("../text/words.js").Words} Words */
/**
 * What a caption says that a press does.
 * - `harmless`: it cannot order, and is always free.
 * - `adds`: it adds an item, and is free until the order is placed.
 * - `step`: it moves on, and is free if a later step is known to follow.
 * - `risky`: it could order.
 * - `unknown`: it has no word of the tables.
 * @typedef {"harmless" | "adds" | "step" | "risky" | "unknown"} Meaning
 */

/**
 * What joins two clauses, as in "Save and continue". The second case is Chinese and Japanese, which have no
 * spaces.
 */
const CLAUSE_SEPARATOR = "(?: <conjunction> |(?=[\\u3040-\\u9fff])<conjunction>| ?[&+,;] (?=\\D))";
const KNOWN_ACTION = "<revise|remove|adding|harmless|side_topic|code|details_step|keep|onward>";
/** The words that `wordsFor` removes from a caption in the declared languages. */
const DECLARED_LANGUAGE_WORDS = `${KNOWN_ACTION}|<bag_exit|conjunction>`;
/** The words that it then looks for in every language. */
const OTHER_LANGUAGE_WORDS = `${KNOWN_ACTION}|<leave_bag|bag_exit>| <conjunction> `;
/** Captions in which an amount is only information: a bag, a summary or a coupon. */
const MAY_SHOW_AN_AMOUNT =
  "<remove|code|bag_heading|about_order|review_step|total|details_step|order_noun>|details";
/** Captions that mention the checkout or the order only as a step: "Checkout", "Continue your order". */
const NAMES_A_STEP = [
  whole("leave_bag|bag_exit"),
  "<bag_exit>.*<details_step>",
  "<details_step>.*<bag_exit>",
  "<onward|review_step>.*<order_noun>",
  "<order_noun>.*<onward|review_step>",
].join("|");
/** Symbols for close, minus, back, help, edit and delete. */
const HARMLESS_SYMBOL = /^(?:[x×✕✖✗⨯\-−–‹<←«?i✎]|🗑️?)$/u;

/**
 * Whether the text begins with a verb of these entries, or ends with one, as in German or Turkish. The
 * languages that are tried on every page count only at the start: "ver" is "see" in Portuguese, but ends
 * "place the order" in Turkish.
 * @param {Words} words @param {string} entries @param {string} text
 */
function hasVerb(words, entries, text) {
  const others = words.codes.filter((code) => !vocabulary().always.includes(code));
  return (
    words.says(leading(entries), text) ||
    (others.length > 0 && wordsOf(others.join(" ")).says(`<${entries}>${NON_LETTERS}$`, text))
  );
}

/** Splits "Save and continue" into "save" and "continue". @param {Words} words @param {string} text */
function clausesOf(words, text) {
  return words.says(CLAUSE_SEPARATOR, text) ? text.split(words.pattern(CLAUSE_SEPARATOR)) : [text];
}

/**
 * The meaning of one clause. The first rule that matches decides, so their order matters.
 * @param {Words} words @param {string} clause @returns {Meaning}
 */
function meaningOfClause(words, clause) {
  const rest = withoutOrderMentions(clause);
  if (words.says(leading("revise"), clause) && !hasOrderVerb(clause) && !isOrderCaption(clause))
    return "harmless";
  if (words.says(leading("onward|keep|review_step"), rest) && !words.says("<code|side_topic>", rest))
    return "step";
  if (hasVerb(words, "adding", clause) && !hasOrderVerb(clause)) return "adds";
  if (words.says(NAMES_A_STEP, rest)) return "step";
  if (anyLanguage().says("<order_verb|order_noun|at_once>", rest))
    return words.says("<onward>", rest) ? "step" : "risky";
  if (words.says("<onward>", rest)) return "step";
  if (mayOrder(clause)) {
    // "Confirm coupon" only applies the coupon, but "Confirm with gift card" may place the order.
    if (words.says("<code>|cookie", rest) && !words.says("<with>", rest)) return "harmless";
    return words.says("<details_step>", rest) || words.says(whole("finish"), rest) ? "step" : "risky";
  }
  if (hasVerb(words, "revise|remove", clause)) return "harmless";
  if (namesPaymentMethod(words.without("<code>", rest))) return "risky";
  if (hasVerb(words, "harmless", clause) || words.says(`<side_topic|code>|${leading("bag_heading")}`, clause))
    return "harmless";
  if (words.says("<keep|details_step>", rest)) return "step";
  return rest !== clause && !rest ? "harmless" : "unknown";
}

/**
 * The meaning of a whole caption in these languages. It is free only if each of its clauses is.
 * @param {Words} words @param {string} text @returns {Meaning}
 */
function meaningIn(words, text) {
  const [first, ...later] = clausesOf(words, text.replace(/^\+ /, ""));
  // After "Remove" comes a product's name, which may have any word in it, so it is not read as an action.
  if (
    words.says(leading("remove"), first) &&
    !later.some(mayOrder) &&
    !later.some((one) => words.says("<onward>", one))
  ) {
    return anyLanguage().says("<place_order>", first) ? "risky" : "harmless";
  }
  const meanings = [first, ...later].map((clause) => meaningOfClause(words, clause));
  if (meanings.includes("risky")) return "risky";
  if (meanings[0] === "adds" && /\betc\W*$/.test(text) && !later.some(mayOrder)) return "adds";
  if (later.some((clause) => !words.says(KNOWN_ACTION, clause)))
    return later.some(mayOrder) ? "risky" : "unknown";
  if (later.length && mayOrder(first) && meanings[0] === "step" && words.says(whole("finish"), first))
    return "risky";
  return (
    /** @type {Meaning[]} */ (["step", "adds", "harmless"]).find((one) => meanings.includes(one)) ?? "unknown"
  );
}

/**
 * The languages to read a caption in. Detecting them from the page's text is slow, so it is done only if the
 * caption has a word that the declared languages lack and another language knows.
 * @param {string} text
 */
export function wordsFor(text) {
  const unexplained = declaredWords().without(DECLARED_LANGUAGE_WORDS, text);
  const isForeign = anyLanguage().says(OTHER_LANGUAGE_WORDS, unexplained);
  return isForeign ? detectedWords() : declaredWords();
}

/** `meaningIn`, cached by the language codes and then by the text. */
const cachedMeaning = perText((codes) => perText((text) => meaningIn(wordsOf(codes), text)));

/** The meaning of a text in the page's languages. @param {string} text @returns {Meaning} */
export function meaningOfText(text) {
  if (HARMLESS_SYMBOL.test(text)) return "harmless";
  return text === "+" ? "adds" : cachedMeaning(wordsFor(text).name)(text);
}

/**
 * The meaning of a control's caption. It is `risky` if an accessible name could order, whatever the visible
 * text says.
 * @param {Element} control @returns {Meaning}
 */
export function meaningOf(control) {
  const { shown, folded, allNames } = captionOf(control);
  const meaning = meaningOfText(folded);
  const isContradicted = allNames.some(
    (name) => name !== folded && (isOrderCaption(name) || meaningOfText(name) === "risky"),
  );
  // A harmless verb with a price buys something: "Read on for $2".
  const hasPrice = hasAmount(shown) && !anyLanguage().says(MAY_SHOW_AN_AMOUNT, folded);
  if (isContradicted || (hasPrice && meaning === "harmless")) return "risky";
  return meaning === "unknown" && allNames[0] && allNames[0] !== folded && allNames[0].length < 3
    ? meaningOfText(allNames[0])
    : meaning;
}
