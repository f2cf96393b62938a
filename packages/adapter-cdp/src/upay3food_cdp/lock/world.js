/** What the lock shares with its host, and with the other scripts of its isolated world. */

export const world = /** @type {any} */ (globalThis);
export const controls = () => world.upay3foodControls;

/** @typedef {{mode: "on" | "off" | "paused", checkout: boolean, framed: boolean}} TabState */

/**
 * `state` is what the host last sent about the tab: the lock's mode, whether the tab is at a checkout, and
 * whether that is because of a frame. Until it has sent one, the lock is on.
 * @type {{state?: TabState}}
 */
export const tab = {};

export const isOff = () => tab.state?.mode === "off";

/** @param {string} kind @param {object} [details] */
export function sendToHost(kind, details = {}) {
  // If the host has died, this goes nowhere and the page stays locked.
  world.upay3foodLockReport?.(JSON.stringify({ kind, ...details }));
}

/** Only a console message carries the stack, from which the host tells an agent's script from the page's. */
export function sendTheStack(withAwaits = false) {
  console[withAwaits ? "trace" : "debug"]("(input seen by the guard)");
}

/** @param {Event} event */
export function pathOf(event) {
  return event.composedPath().filter((node) => node instanceof Element);
}
