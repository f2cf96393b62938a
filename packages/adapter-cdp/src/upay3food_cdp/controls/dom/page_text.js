/**
 * An index of the page's short texts by topic, such as "total" or "payment". Visibility is slow to check, so
 * it is checked only for the topic that is asked for.
 */

import { perCall, perText } from "../memo.js";
import { hasAmount } from "../text/amounts.js";
import { anyLanguage, fold } from "../text/words.js";
import { isShown, openRoots, parentOf, renderedText } from "./elements.js";

const LONGEST_PIECE = 300;
const LONGEST_LABEL = 60;

/** Topics that count only in a text as short as a label. */
const LABEL_TOPICS = {
  total: "<subtotal|total|final_total>",
  payment: "<way_to_pay|wallet|card_ending>|[*•·x]{2} ?\\d{4}",
  step: "^\\W*(?:\\d\\W*)?(?:\\S+ ){0,2}<payment_step|review_step|last_step|confirmed>|<step_count>",
  bag: "^\\W*<bag_heading>[\\W\\d]*(?:\\S+\\W*)?$",
};
/** Topics that count in a whole sentence too. */
const SENTENCE_TOPICS = {
  order: "<order_noun|confirmed|confirmed_heading>",
  recurring: "<recurring|renewal>",
  destination: "^\\W*<deliver_to>",
  address: "^\\W*<address_field> ?(?::|$)",
};

/** @typedef {keyof typeof LABEL_TOPICS | keyof typeof SENTENCE_TOPICS | "amount" | "pix"} Topic */
/**
 * A piece is one visible text node: its parent, its folded text, and its index in `pageText().nodes`.
 * @typedef {{element: Element, text: string, index: number}} Piece
 */

/** Whether a text is a Pix "copy and paste" payment code. @param {string} text */
export function isPixCode(text) {
  return /^\s*000201.*br\.gov\.bcb\.pix/is.test(text);
}

/** The topics of a text node, or null if it is only white space. @type {(text: string) => Topic[] | null} */
const topicsOf = perText((text) => {
  if (!text.trim()) return null;
  if (isPixCode(text)) return ["pix"];
  if (text.trim().length > 4 * LONGEST_PIECE || fold(text).length > LONGEST_PIECE) return [];
  const folded = fold(text);
  const templates = Object.entries(
    folded.length > LONGEST_LABEL ? SENTENCE_TOPICS : { ...LABEL_TOPICS, ...SENTENCE_TOPICS },
  );
  // With every digit as 0, texts that differ only in their digits share one cached answer.
  const zeroed = folded.replace(/\d/g, "0");
  const topics = templates
    .filter(([, template]) => anyLanguage().says(template, zeroed))
    .map(([topic]) => topic);
  return /** @type {Topic[]} */ (hasAmount(text) ? [...topics, "amount"] : topics);
});

/** The page's text nodes that are not blank, and for each topic the indexes of the nodes about it. */
export const pageText = perCall(() => {
  /** @type {Text[]} */
  const nodes = [];
  /** @type {Partial<Record<Topic, number[]>>} */
  const indexes = {};
  for (const root of openRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const text = /** @type {Text} */ (node);
      const topics = text.length > 2000 ? [] : topicsOf(text.data);
      if (!topics) continue;
      for (const topic of topics) {
        indexes[topic] ??= [];
        indexes[topic].push(nodes.length);
      }
      nodes.push(text);
    }
  }
  return { nodes, indexes };
});

/** The piece at this index, or nothing if it is hidden. @param {number} index @returns {Piece[]} */
function shownPieceAt(index) {
  const node = pageText().nodes[index];
  const element = parentOf(node);
  return element && isShown(element) ? [{ element, text: fold(node.data), index }] : [];
}

/** The visible texts about a topic. */
export const shownPieces = perCall((/** @type {Topic} */ topic) =>
  (pageText().indexes[topic] ?? []).flatMap(shownPieceAt),
);

/**
 * Whether a visible text about the topic passes the test. It stops at the first, since a topic may have
 * thousands.
 * @param {Topic} topic @param {(piece: Piece) => boolean} test
 */
export function showsPiece(topic, test = () => true) {
  return (pageText().indexes[topic] ?? []).some((index) => shownPieceAt(index).some(test));
}

/** The unfolded texts between two indexes, both included. @param {number} from @param {number} to */
export function textsBetween(from, to) {
  return pageText()
    .nodes.slice(Math.max(from, 0), to + 1)
    .map((node) => node.data);
}

/**
 * The whole sentence of a piece, which bold type or a link may have split into several nodes.
 * @param {Piece} piece
 */
export function sentenceOf({ element, index }) {
  const isInline = (/** @type {Element} */ one) => getComputedStyle(one).display === "inline";
  const isSentence = (/** @type {Element} */ one) =>
    (one.textContent ?? "").length < 4 * LONGEST_PIECE &&
    !one.querySelector("div, p, section, ul, table, label, h1, h2, h3");
  let block = element;
  while (
    isInline(block) &&
    !block.matches("label") &&
    block.parentElement &&
    isSentence(block.parentElement)
  ) {
    block = block.parentElement;
  }
  return isSentence(block) ? renderedText(block) : pageText().nodes[index].data;
}
