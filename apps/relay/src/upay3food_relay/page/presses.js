/** Buttons that show their work, and that a tap meant for another cannot press. */

import { make } from "./dom.js";
import { say, sayProblem } from "./words.js";

const STEADYING_MILLISECONDS = 700;
/** @type {WeakMap<Element, number>} */
const steadying = new WeakMap();

/** Change the page. A button that acts, and has appeared or moved, takes no tap for a moment. @param {() => void} change */
export function steadily(change) {
  const places = () => {
    const buttons = [...document.querySelectorAll("main .acts")];
    return new Map(buttons.map((each) => [each, each.getBoundingClientRect().top]));
  };
  const before = places();
  change();
  for (const [button, top] of places()) {
    if (Math.abs(top - (before.get(button) ?? Number.NaN)) < 1) continue;
    button.ariaDisabled = "true";
    clearTimeout(steadying.get(button));
    const release = () => button.removeAttribute("aria-disabled");
    steadying.set(button, setTimeout(release, STEADYING_MILLISECONDS));
  }
}

/**
 * Do a button's work. Meanwhile it and the rest of its card take no other tap.
 * @param {HTMLElement} button
 * @param {HTMLElement} problem Where a failure is told.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(button, problem, work) {
  const card = button.closest(".card") ?? button;
  if (button.ariaDisabled === "true" || card.ariaBusy === "true") return;
  card.ariaBusy = button.ariaBusy = "true";
  try {
    await work();
    steadily(() => problem.replaceChildren());
  } catch (error) {
    steadily(() => problem.replaceChildren(sayProblem(error)));
    problem.scrollIntoView({ block: "nearest" });
  } finally {
    card.ariaBusy = button.ariaBusy = null;
  }
}

/** @param {HTMLElement} button @param {HTMLElement} problem @param {() => Promise<unknown>} work */
export function onPress(button, problem, work) {
  button.classList.add("acts");
  button.onclick = () => attempt(button, problem, work);
  return button;
}

/** A line to paste elsewhere, and its button. @param {string} text @param {string} name @param {string} caption */
export function copyable(text, name, caption) {
  const line = make("input", { className: "code", readOnly: true, value: text, ariaLabel: name });
  const copy = make("button", { type: "button", className: "main" }, caption);
  copy.onclick = () => {
    line.select();
    navigator.clipboard.writeText(text).then(() => copy.replaceChildren(say("copied")));
  };
  return [line, copy];
}
