/** Taking a capture, and writing it as the JSON that `parse_capture` reads. */

import { reportableUrl } from "./privacy.js";
import { PastLimit, WORTH_KEEPING, walkPage } from "./walk.js";

/** @typedef {import("./walk.js").Part} Part */
/**
 * @typedef {object} Capture
 * @property {number} time
 * @property {string} content Equal for equal pages. A text that only moved is no news, so its place is apart.
 * @property {number[]} boxes
 */
/** @typedef {{nodes: unknown[], boxes: number[], elements: number}} Written */
/** @typedef {(root: ShadowRoot) => void} ShadowRootListener */

const FORMAT = 1;
const [HIDDEN, STRUCK, END] = [1, 2, 0];
const NODES_BETWEEN_PAUSES = 2000;

/**
 * Appends `[tag, flags, attributes]`, the children and END: a flat list, which no depth makes hard to parse.
 * @param {Part} part @param {Written} written @param {number} inherited The flags of its ancestors.
 * @param {number} parent Its parent's number, counting the elements as they are written.
 * @returns {Generator<void, void>}
 */
function* write(part, written, inherited, parent) {
  const { nodes, boxes } = written;
  const flags = ((part.hidden ? HIDDEN : 0) | (part.struck ? STRUCK : 0)) & ~inherited;
  const withheld = flags & HIDDEN && !(part.holds & WORTH_KEEPING);
  if (withheld && !part.tag) return;
  const bareText = !part.tag && !flags;
  const holder = bareText ? parent : written.elements++;
  if (withheld) {
    // An empty cell still counts as a column.
    nodes.push([part.tag, flags, { class: part.attributes.class }], END);
    return;
  }
  if (!bareText) nodes.push([part.tag || "span", flags, part.attributes]);
  if (part.place) boxes.push(holder, ...part.place);
  if (part.children.length > 16) yield;
  for (const child of part.children) {
    if (typeof child === "string") nodes.push(child);
    else yield* write(child, written, inherited | flags, holder);
  }
  if (!bareText) nodes.push(END);
}

/** @param {unknown[]} nodes @returns {Generator<void, string>} */
function* listInJson(nodes) {
  const pieces = [];
  for (let at = 0; at < nodes.length; at += NODES_BETWEEN_PAUSES) {
    yield;
    pieces.push(JSON.stringify(nodes.slice(at, at + NODES_BETWEEN_PAUSES)).slice(1, -1));
  }
  return `[${pieces.join()}]`;
}

/** @param {ShadowRootListener} onShadowRoot @returns {Generator<void, Capture, boolean>} */
export function* capturing(onShadowRoot) {
  const time = Date.now();
  const url = reportableUrl(location.href);
  try {
    /** @type {Written} */
    const written = { nodes: [], boxes: [], elements: 0 };
    yield* write(yield* walkPage(onShadowRoot), written, 0, 0);
    const nodes = yield* listInJson(written.nodes);
    return { time, content: `{"url":${JSON.stringify(url)},"nodes":${nodes}}`, boxes: written.boxes };
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    return { time, content: JSON.stringify({ url, past_limit: error.message }), boxes: [] };
  }
}

/** @param {Capture} capture */
export function asJson({ time, content, boxes }) {
  return `{"format":${FORMAT},"time":${time},${content.slice(1, -1)},"boxes":${JSON.stringify(boxes)}}`;
}

/** @param {ShadowRootListener} [onShadowRoot] */
export function captureNow(onShadowRoot = () => {}) {
  const steps = capturing(onShadowRoot);
  for (;;) {
    const step = steps.next(false);
    if (step.done) return step.value;
  }
}
