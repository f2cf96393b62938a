/** Keeping the page as the relay has it. */

import { find } from "./dom.js";
import { steadily } from "./presses.js";
import { call, leave, Refusal } from "./relay.js";

/** @typedef {import("./wire.js").Overview} Overview */

/** How many of the newest purchases to fetch, and which others however old they are. */
export const wanted = { limit: 20, also: () => /** @type {string[]} */ ([]) };

let watching = new AbortController();
/** @type {(overview: Overview) => void} */
let draw = () => {};

/** @param {typeof draw} drawEach */
export function watch(drawEach) {
  draw = drawEach;
  refresh();
}

/** It settles once the page is drawn anew, or has failed to be. @returns {Promise<void>} */
export function refresh() {
  watching.abort();
  watching = new AbortController();
  return new Promise((drawn) => follow(watching.signal, drawn));
}

/** Each request is answered at the next change. @param {AbortSignal} stopped @param {() => void} drawn */
async function follow(stopped, drawn) {
  let since = "";
  while (!stopped.aborted) {
    const also = [location.hash.slice(1), ...wanted.also()].map((id) => `&also=${encodeURIComponent(id)}`);
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(35_000)]);
    /** @type {Overview | Error} */
    const answer = await call(`/v1/overview?limit=${wanted.limit}${also.join("")}${since}`, { signal })
      .then((response) => response.json())
      .catch((error) => error);
    drawn();
    if (stopped.aborted) return;
    if (answer instanceof Refusal && answer.status === 401) return leave();
    steadily(() => find("#offline").toggleAttribute("hidden", !(answer instanceof Error)));
    since = answer instanceof Error ? "" : `&wait=25&after=${answer.revision}`;
    if (answer instanceof Error) await new Promise((resume) => setTimeout(resume, 2000));
    else draw(answer);
  }
}
