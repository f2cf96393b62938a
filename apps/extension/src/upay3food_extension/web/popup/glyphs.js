import { svg } from "../shared/dom.js";

const PATHS = {
  again: "M19.5 13a7.6 7.6 0 1 1-2-6.3L20 9M20 4v5h-5",
  alert: "M12 4 3 20h18zM12 10v4M12 17v.1",
  bag: "M5 8h14l1 12H4zM9 11V7a3 3 0 0 1 6 0v4",
  check: "m5 13 4.5 4.5L19 7",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  forget: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l4 4",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6M9 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
};

/** @typedef {keyof typeof PATHS} Glyph */

/** @param {Glyph} name */
export function glyph(name) {
  return svg("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}
