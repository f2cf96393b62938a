/** Taking a capture in short tasks, so that the page stays responsive. */

import { AMOUNT } from "./amounts.js";
import { captureNow, capturing } from "./report.js";

/** @typedef {import("./report.js").Capture} Capture */
/** @typedef {import("./report.js").ShadowRootListener} ShadowRootListener */

/** A garbage collection can add 10 ms to any slice, and the two must fit in one frame. */
const SLICE_MS = 4;
const SLICED_ATTEMPTS = 3;
const MONEY = /\p{Sc}|\d[.,]\d\d|total|gr[aá]tis|free/iu;
/** Enough text to hold the symbol of a price that is split over elements. */
const PRICE_LENGTH = 12;

/**
 * Half of one order and half of the next would be a page that never existed. So a change of prices starts the
 * capture again, and a page whose prices never rest is taken at once.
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
  const route = location.href;
  let repriced = false;
  const observer = new MutationObserver((records) => {
    repriced ||= records.some(touchesMoney);
  });
  const observe = (/** @type {Node} */ root) =>
    observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
  observe(document);
  try {
    const steps = capturing((root) => {
      observe(root);
      onShadowRoot(root);
    });
    let pauseAt = performance.now() + SLICE_MS;
    let paused = false;
    for (;;) {
      const step = steps.next(paused);
      // Sending a long capture is a task's work by itself, so the last slice ends in a pause too.
      paused = step.done || performance.now() >= pauseAt;
      if (!paused) continue;
      await nextTask();
      if (repriced || location.href !== route) return null;
      if (step.done) return step.value;
      pauseAt = performance.now() + SLICE_MS;
    }
  } finally {
    observer.disconnect();
  }
}

/** A countdown or a lazy image does not. @param {MutationRecord} record */
export function touchesMoney({ target, oldValue, addedNodes, removedNodes }) {
  const texts = [oldValue, ...[...addedNodes, ...removedNodes].map((node) => node.textContent)];
  if (target instanceof Text) texts.push(target.data);
  for (let near = /** @type {Node | null} */ (target); near; near = near.parentNode) {
    const text = near.textContent?.trim() ?? "";
    if (text.length > PRICE_LENGTH) break;
    texts.push(text);
  }
  return texts.some((text) => text && (MONEY.test(text) || AMOUNT.test(text)));
}

/** Unlike a timer, a message is not slowed down in a background tab. @returns {Promise<unknown>} */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
