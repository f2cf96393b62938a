/** Capturing again when the page may have changed. Nothing polls: an idle page costs nothing. */

import { asJson } from "./report.js";
import { captureInSlices, touchesMoney } from "./slices.js";
import { BADGE } from "./walk.js";

const [QUIET_MS, LONGEST_WAIT_MS] = [400, 2000];
const MUTATIONS = { subtree: true, childList: true, characterDataOldValue: true, attributes: true };
/** What changes a page's look or a control's state without a mutation. `load` is a late stylesheet. */
const PAGE_EVENTS = "transitionend transitioncancel animationend input change click toggle load".split(" ");
const WINDOW_EVENTS = "popstate hashchange pageshow resize".split(" ");

/** @param {MutationRecord} record */
function isAboutThePage({ type, target, addedNodes, removedNodes }) {
  const nodes = type === "childList" ? [...addedNodes, ...removedNodes] : [target];
  return nodes.some((node) => node.nodeName.toLowerCase() !== BADGE);
}

/** @param {MutationRecord} record */
function changesAPrice(record) {
  return record.type !== "attributes" && touchesMoney(record);
}

/**
 * Sends a capture now, and another whenever what it would report has changed.
 * @param {(capture: string) => void} send
 * @param {() => void} [onRepriced] Told at once of each change of a price. A capture is then sure to follow.
 * @returns {(() => void) & {forget(): void}} Stops watching. After `forget`, the next capture is sent even if
 *   it equals the last.
 */
export function watch(send, onRepriced) {
  const lifetime = new AbortController();
  const listening = { capture: true, passive: true, signal: lifetime.signal };
  const observer = new MutationObserver((records) => {
    if (!records.some(isAboutThePage)) return;
    schedule();
    if (!onRepriced || !records.some(changesAPrice)) return;
    repriced = true;
    onRepriced();
  });
  const observed = new WeakSet();
  let timer = 0;
  let deadline = Infinity;
  let lastSent = "";
  let busy = false;
  let dueAgain = false;
  let repriced = false;

  /** @param {Document | ShadowRoot} root */
  function observe(root) {
    if (observed.has(root) || lifetime.signal.aborted) return;
    observed.add(root);
    observer.observe(root, MUTATIONS);
    for (const type of PAGE_EVENTS) root.addEventListener(type, schedule, listening);
  }

  function forgetLastSent() {
    lastSent = "";
  }

  function schedule() {
    const now = performance.now();
    deadline = Math.min(deadline, now + LONGEST_WAIT_MS);
    clearTimeout(timer);
    timer = setTimeout(capture, Math.min(QUIET_MS, deadline - now));
  }

  async function capture() {
    deadline = Infinity;
    dueAgain = busy;
    if (busy) return;
    busy = true;
    try {
      const taken = await captureInSlices(observe);
      if ((taken.content === lastSent && !repriced) || lifetime.signal.aborted) return;
      repriced = false;
      send(asJson(taken));
      lastSent = taken.content;
    } finally {
      busy = false;
      if (dueAgain && !lifetime.signal.aborted) schedule();
    }
  }

  observe(document);
  for (const type of WINDOW_EVENTS) addEventListener(type, schedule, listening);
  // Back from the browser's page cache, the page is news again although it has not changed.
  addEventListener("pagehide", forgetLastSent, listening);
  // `pushState` fires no window event, and the page's own `history` cannot be wrapped from an isolated world.
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (globalThis);
  navigation?.addEventListener("currententrychange", schedule, listening);
  capture();

  function stop() {
    lifetime.abort();
    observer.disconnect();
    clearTimeout(timer);
  }
  return Object.assign(stop, { forget: forgetLastSent });
}
