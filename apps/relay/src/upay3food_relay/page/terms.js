/** Where an order goes, how it is paid, any later charge, and what has changed. */

import { make, row, theirs } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./wire.js").Purchase} Purchase */

/** It follows the total, so that a trial never reads as its first payment alone. @param {Purchase} purchase */
export function laterCharge({ terms: { recurring } }) {
  return recurring && make("p", "notice bad later", make("span", "", say("todayThen")), theirs(recurring));
}

/** @param {Purchase} purchase @param {boolean} withUnseen Whether to say of a term that it was not seen. */
export function termRows({ terms }, withUnseen) {
  const shown = /** @type {const} */ (["deliver_to", "pay_with"]).filter((name) => withUnseen || terms[name]);
  const rows = shown.map((name) =>
    row(make("span", "soft", say(name)), terms[name] ? theirs(terms[name]) : say("notSeen")),
  );
  return rows.length > 0 && make("div", "theirs", ...rows);
}

/** A call to a shop's tool has no picture, so these rows are all that shows its cart. @param {Purchase} purchase */
export function choices({ chosen, reasons, state }) {
  const isACall = reasons.includes("tool_call");
  const summary = make("summary", "", say(isACall ? "cartAndCall" : "choices"));
  const rows = Object.entries(chosen).map(([name, value]) =>
    isACall
      ? make("div", "", make("p", "soft", theirs(name)), theirs(value))
      : row(theirs(name), theirs(value)),
  );
  return (
    rows.length > 0 &&
    make("details", { open: isACall && state === "asked" }, summary, make("div", "theirs", ...rows))
  );
}

/** @param {Purchase} purchase */
export function changeList({ changes }) {
  /** @param {"was" | "now"} when @param {string | null} words */
  const line = (when, words) => make("p", when, `${say(when)}: `, words ? theirs(words) : say("nothing"));
  const entries = changes.map(({ what, name, before, after }) =>
    make(
      "div",
      "",
      make("strong", "", what === "chosen" || what === "options" ? theirs(name) : say(what)),
      line("was", before),
      line("now", after),
    ),
  );
  return entries.length > 0 && make("div", "notice warn changes", make("p", "", say("changed")), ...entries);
}
