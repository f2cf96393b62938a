/** What a caption means, whatever the page round it. Every text here is folded. */

import { captionOf } from "./captions.js";
import { declaredWords, writtenWords } from "./languages.js";
import { perText } from "./memo.js";
import { hasOrderVerb, isOrderCaption, mayOrder, namesWayToPay, withoutMentions } from "./order_words.js";
import { anyLanguage, EDGE, hasAmount, leading, vocabulary, whole, wordsOf } from "./words.js";

/** @typedef {import("./words.js").Words} Words */
/**
 * `adds` is harmless until the order is placed; `step` needs evidence of a later one; `risky` could order.
 * @typedef {"harmless" | "adds" | "step" | "risky" | "unknown"} Meaning
 */

const JOINT = "(?: <conjunction> |(?=[\\u3040-\\u9fff])<conjunction>| ?[&+,;] (?=\\D))";
const RECOGNISED = "<revise|remove|adding|harmless|side_topic|code|details_step|keep|onward>";
const EXPLAINS = `${RECOGNISED}|<bag_exit|conjunction>`;
const WOULD_EXPLAIN = `${RECOGNISED}|<leave_bag|bag_exit>| <conjunction> `;
const MAY_SHOW_AN_AMOUNT =
  "<remove|code|bag_heading|about_order|review_step|total|details_step|order_noun>|details";
const HARMLESS_SIGN = /^(?:[x×✕✖✗⨯\-−–‹<←«?i✎]|🗑️?)$/u;

/** Some languages put the verb last. Those that every page is read in do not, and Turkish orders with "ver". @param {Words} words @param {string} entries @param {string} text */
function hasVerb(words, entries, text) {
  const others = words.codes.filter((code) => !vocabulary().always.includes(code));
  return (
    words.says(leading(entries), text) ||
    (others.length > 0 && wordsOf(others.join(" ")).says(`<${entries}>${EDGE}$`, text))
  );
}

/** @param {Words} words @param {string} text */
function clausesOf(words, text) {
  return words.says(JOINT, text) ? text.split(words.pattern(JOINT)) : [text];
}

/** @param {Words} words @param {string} clause @returns {Meaning} */
function meaningOfClause(words, clause) {
  const rest = withoutMentions(clause);
  if (words.says(leading("revise"), clause) && !hasOrderVerb(clause) && !isOrderCaption(clause))
    return "harmless";
  if (words.says(leading("onward|keep|review_step"), rest) && !words.says("<code|side_topic>", rest))
    return "step";
  if (hasVerb(words, "adding", clause) && !hasOrderVerb(clause)) return "adds";
  if (
    words.says(
      `${whole("leave_bag|bag_exit")}|<bag_exit>.*<details_step>|<details_step>.*<bag_exit>|<onward|review_step>.*<order_noun>|<order_noun>.*<onward|review_step>`,
      rest,
    )
  )
    return "step";
  if (anyLanguage().says("<order_verb|order_noun|at_once>", rest))
    return words.says("<onward>", rest) ? "step" : "risky";
  if (words.says("<onward>", rest)) return "step";
  if (mayOrder(clause)) {
    // Confirming a coupon ends only the coupon, but confirming with one may end the order.
    if (words.says("<code>|cookie", rest) && !words.says("<with>", rest)) return "harmless";
    return words.says("<details_step>", rest) || words.says(whole("finish"), rest) ? "step" : "risky";
  }
  if (hasVerb(words, "revise|remove", clause)) return "harmless";
  if (namesWayToPay(words.without("<code>", rest))) return "risky";
  if (hasVerb(words, "harmless", clause) || words.says(`<side_topic|code>|${leading("bag_heading")}`, clause))
    return "harmless";
  if (words.says("<keep|details_step>", rest)) return "step";
  return rest !== clause && !rest ? "harmless" : "unknown";
}

/** @param {Words} words @param {string} text @returns {Meaning} */
function meaningIn(words, text) {
  const [first, ...later] = clausesOf(words, text.replace(/^\+ /, ""));
  // What is removed may have any name, so only a further clause can order.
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
  if (later.some((clause) => !words.says(RECOGNISED, clause)))
    return later.some(mayOrder) ? "risky" : "unknown";
  if (later.length && mayOrder(first) && meanings[0] === "step" && words.says(whole("finish"), first))
    return "risky";
  return (
    /** @type {Meaning[]} */ (["step", "adds", "harmless"]).find((one) => meanings.includes(one)) ?? "unknown"
  );
}

/** The words that explain a caption. The page's text is searched for its language only if need be. @param {string} text */
export function wordsFor(text) {
  const unexplained = declaredWords().without(EXPLAINS, text);
  const isForeign = anyLanguage().says(WOULD_EXPLAIN, unexplained);
  return isForeign ? writtenWords() : declaredWords();
}

const meaningsIn = perText((codes) => perText((text) => meaningIn(wordsOf(codes), text)));

/** @param {string} text @returns {Meaning} */
export function meaningOfText(text) {
  if (HARMLESS_SIGN.test(text)) return "harmless";
  return text === "+" ? "adds" : meaningsIn(wordsFor(text).name)(text);
}

/** A name for screen readers can lock a press whose visible caption would not. @param {Element} control @returns {Meaning} */
export function meaningOf(control) {
  const { shown, main, all } = captionOf(control);
  const meaning = meaningOfText(main);
  const isContradicted = all.some(
    (name) => name !== main && (isOrderCaption(name) || meaningOfText(name) === "risky"),
  );
  // "Read on for $2" buys something; a bag, a summary or a coupon may show its amount.
  const hasPrice = hasAmount(shown) && !anyLanguage().says(MAY_SHOW_AN_AMOUNT, main);
  if (isContradicted || (hasPrice && meaning === "harmless")) return "risky";
  return meaning === "unknown" && all[0] && all[0] !== main && all[0].length < 3
    ? meaningOfText(all[0])
    : meaning;
}
