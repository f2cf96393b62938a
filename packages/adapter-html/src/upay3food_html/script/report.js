/** Taking a capture, and writing it as the JSON that `parse_capture` reads. */

import { reportableUrl } from "./privacy.js";
import { PastLimit, WORTH_KEEPING, walkPage } from "./walk.js";

/** @typedef {import("./walk.js").Part} Part */
/** @typedef {{time: number, content: string}} Capture `content` is equal for equal pages. */
/** @typedef {(root: ShadowRoot) => void} ShadowRootListener */

const FORMAT = 1;
const [HIDDEN, STRUCK, END] = [1, 2, 0];

/**
 * Appends `[tag, flags, attributes]`, the children and END: a flat list, which no depth makes hard to parse.
 * @param {Part} part @param {unknown[]} nodes @param {number} inherited The flags of its ancestors.
 * @returns {Generator<void, void>}
 */
function* write(part, nodes, inherited) {
  const flags = ((part.hidden ? HIDDEN : 0) | (part.struck ? STRUCK : 0)) & ~inherited;
  const withheld = flags & HIDDEN && !(part.holds & WORTH_KEEPING);
  if (withheld) {
    // An empty cell still counts as a column.
    if (part.tag) nodes.push([part.tag, flags, { class: part.attributes.class }], END);
    return;
  }
  const bareText = !part.tag && !flags;
  if (!bareText) nodes.push([part.tag || "span", flags, part.attributes]);
  if (part.children.length > 16) yield;
  for (const child of part.children) {
    if (typeof child === "string") nodes.push(child);
    else yield* write(child, nodes, inherited | flags);
  }
  if (!bareText) nodes.push(END);
}

/** @param {ShadowRootListener} onShadowRoot @returns {Generator<void, Capture, boolean>} */
export function* capturing(onShadowRoot) {
  const time = Date.now();
  const url = reportableUrl(location.href);
  try {
    /** @type {unknown[]} */
    const nodes = [];
    yield* write(yield* walkPage(onShadowRoot), nodes, 0);
    yield;
    return { time, content: JSON.stringify({ url, nodes }) };
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    return { time, content: JSON.stringify({ url, past_limit: error.message }) };
  }
}

/** @param {Capture} capture */
export function asJson({ time, content }) {
  return `{"format":${FORMAT},"time":${time},${content.slice(1)}`;
}

/** @param {ShadowRootListener} [onShadowRoot] */
export function captureNow(onShadowRoot = () => {}) {
  const steps = capturing(onShadowRoot);
  for (;;) {
    const step = steps.next(false);
    if (step.done) return step.value;
  }
}
