/** Taking a capture, at once or in slices, and writing it as the JSON that `parse_capture` reads. */

import { reportableUrl } from "./privacy.js";
import { BADGE, PastLimit, WORTH_KEEPING, walkPage } from "./walk.js";

/** @typedef {import("./walk.js").Part} Part */
/** @typedef {{time: number, content: string}} Capture `content` is equal for equal pages. */
/** @typedef {(root: ShadowRoot) => void} ShadowRootListener */

const FORMAT = 1;
const [HIDDEN, STRUCK, END] = [1, 2, 0];
const SLICE_MS = 8;
const SLICED_ATTEMPTS = 3;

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

/** @param {ShadowRootListener} onShadowRoot @returns {Generator<void, Capture>} */
function* capturing(onShadowRoot) {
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
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Unlike a timer, a message is not slowed down in a background tab. @returns {Promise<unknown>} */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** @param {MutationRecord} record */
export function isAboutThePage({ type, target, addedNodes, removedNodes }) {
  const nodes = type === "childList" ? [...addedNodes, ...removedNodes] : [target];
  return nodes.some((node) => node.nodeName.toLowerCase() !== BADGE);
}

/**
 * Lets the page run between slices. Half of one state and half of the next would be a page that never
 * existed, so a change of content starts the capture again, and a page that never rests is taken at once.
 * @param {ShadowRootListener} [onShadowRoot] @returns {Promise<Capture>}
 */
export async function captureInSlices(onShadowRoot = () => {}) {
  for (let attempt = 0; attempt < SLICED_ATTEMPTS; attempt++) {
    const capture = await captureUndisturbed(onShadowRoot);
    if (capture) return capture;
  }
  return captureNow(onShadowRoot);
}

/** @param {ShadowRootListener} onShadowRoot @returns {Promise<Capture | null>} */
async function captureUndisturbed(onShadowRoot) {
  let changed = false;
  const observer = new MutationObserver((records) => {
    changed ||= records.some(isAboutThePage);
  });
  const observe = (/** @type {Node} */ root) =>
    observer.observe(root, { subtree: true, childList: true, characterData: true });
  const place = () => `${location.href} ${scrollX} ${scrollY} ${innerWidth} ${innerHeight}`;
  const disturb = () => {
    changed = true;
  };
  const startedAt = place();
  observe(document);
  addEventListener("scroll", disturb, { capture: true, passive: true });
  try {
    const steps = capturing((root) => {
      observe(root);
      onShadowRoot(root);
    });
    for (let pauseAt = performance.now() + SLICE_MS; ; ) {
      const step = steps.next();
      if (step.done) return step.value;
      if (performance.now() < pauseAt) continue;
      await nextTask();
      if (changed || place() !== startedAt) return null;
      pauseAt = performance.now() + SLICE_MS;
    }
  } finally {
    observer.disconnect();
    removeEventListener("scroll", disturb, { capture: true });
  }
}
