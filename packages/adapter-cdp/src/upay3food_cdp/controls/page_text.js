/** The page's short texts, sorted by what they say. Only those that say something are checked for being seen. */

import { isShown, openRoots, parentOf, renderedText } from "./elements.js";
import { perCall, perText } from "./memo.js";
import { anyLanguage, fold, hasAmount } from "./words.js";

const LONGEST_PIECE = 300;
const LONGEST_LABEL = 60;

const LABELS = {
  total: "<subtotal|total|final_total>",
  payment: "<way_to_pay|wallet|card_ending>|[*•·x]{2} ?\\d{4}",
  step: "^\\W*(?:\\d\\W*)?(?:\\S+ ){0,2}<payment_step|review_step|last_step|confirmed>|<step_count>",
  bag: "^\\W*<bag_heading>[\\W\\d]*(?:\\S+\\W*)?$",
};
const SENTENCES = {
  order: "<order_noun|confirmed|confirmed_heading>",
  recurring: "<recurring|renewal>",
  destination: "^\\W*<deliver_to>",
  address: "^\\W*<address_field> ?(?::|$)",
};

/** @typedef {keyof typeof LABELS | keyof typeof SENTENCES | "amount" | "pix"} Topic */
/** @typedef {{element: Element, text: string, at: number}} Piece `text` is folded; `at` counts the page's texts. */

/** @param {string} text */
export function isPixCode(text) {
  return /^\s*000201.*br\.gov\.bcb\.pix/is.test(text);
}

/** Null for white space. @type {(text: string) => Topic[] | null} */
const topicsOf = perText((text) => {
  if (!text.trim()) return null;
  if (isPixCode(text)) return ["pix"];
  if (text.trim().length > 4 * LONGEST_PIECE || fold(text).length > LONGEST_PIECE) return [];
  const folded = fold(text);
  const templates = Object.entries(folded.length > LONGEST_LABEL ? SENTENCES : { ...LABELS, ...SENTENCES });
  // Texts that differ only in their figures are searched once.
  const general = folded.replace(/\d/g, "0");
  const topics = templates
    .filter(([, template]) => anyLanguage().says(template, general))
    .map(([topic]) => topic);
  return /** @type {Topic[]} */ (hasAmount(text) ? [...topics, "amount"] : topics);
});

export const pageText = perCall(() => {
  /** @type {Text[]} */
  const nodes = [];
  /** @type {Partial<Record<Topic, number[]>>} */
  const places = {};
  for (const root of openRoots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const text = /** @type {Text} */ (node);
      const topics = text.length > 2000 ? [] : topicsOf(text.data);
      if (!topics) continue;
      for (const topic of topics) {
        places[topic] ??= [];
        places[topic].push(nodes.length);
      }
      nodes.push(text);
    }
  }
  return { nodes, places };
});

/** @param {number} at @returns {Piece[]} */
function shownPieceAt(at) {
  const node = pageText().nodes[at];
  const element = parentOf(node);
  return element && isShown(element) ? [{ element, text: fold(node.data), at }] : [];
}

export const shownPieces = perCall((/** @type {Topic} */ topic) =>
  (pageText().places[topic] ?? []).flatMap(shownPieceAt),
);

/** Stops at the first, where a topic may have thousands. @param {Topic} topic @param {(piece: Piece) => boolean} suits */
export function showsPiece(topic, suits = () => true) {
  return (pageText().places[topic] ?? []).some((at) => shownPieceAt(at).some(suits));
}

/** The texts from one place to another, as they are written. @param {number} from @param {number} to */
export function textsBetween(from, to) {
  return pageText()
    .nodes.slice(Math.max(from, 0), to + 1)
    .map((node) => node.data);
}

/** A piece with the rest of its sentence, which bold type or a link may have split off. @param {Piece} piece */
export function sentenceOf({ element, at }) {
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
  return isSentence(block) ? renderedText(block) : pageText().nodes[at].data;
}
