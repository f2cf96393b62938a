// Small charts. Each also states its figures in words, so none depends on sight or on colour.

import { h, svg } from "../shared/dom.js";
import { money, when } from "../shared/words.js";

/** @import { Tone } from "../../../../types/messages" */

/**
 * One bar a shop, drawn from zero so that lengths can be compared.
 * @param {{label: string, cents: number, hint?: string, tone?: Tone}[]} entries
 * @param {string} currency
 */
export function bars(entries, currency) {
  const longest = Math.max(1, ...entries.map(({ cents }) => cents));
  return h(
    "ol.bars",
    {},
    entries.map(({ label, cents, hint, tone }) => {
      const bar = h("span.bar");
      bar.style.width = `${(100 * cents) / longest}%`;
      const name = h("span.clipped", { title: hint ?? label }, label);
      return h(tone ? `li.mine.${tone}` : "li", {}, name, bar, h("span.amount", {}, money(cents, currency)));
    }),
  );
}

/**
 * @param {number} food
 * @param {number} fees
 */
export function split(food, fees) {
  const parts = Object.entries({ food, fees }).filter(([, cents]) => cents > 0);
  return h(
    "div.split",
    { "aria-hidden": "true" },
    parts.map(([name, cents]) => {
      const part = h(`span.${name}`);
      part.style.flexGrow = String(cents);
      return part;
    }),
  );
}

/**
 * Amounts in the order they were seen, with one to judge them by as a dashed line.
 * @param {{observed_at: string, total_cents: number}[]} points oldest first
 * @param {number} yardstick
 * @param {string} currency
 */
export function trend(points, yardstick, currency) {
  if (points.length < 2) return null;
  const [width, height, inset, most] = [340, 48, 6, 30];
  const shown = points.slice(-most);
  const totals = [yardstick, ...shown.map((point) => point.total_cents)];
  const [low, high] = [Math.min(...totals), Math.max(...totals)];
  const x = (/** @type {number} */ index) => inset + (index * (width - 2 * inset)) / (shown.length - 1);
  const y = (/** @type {number} */ cents) =>
    high === low ? height / 2 : inset + ((high - cents) * (height - 2 * inset)) / (high - low);
  const labels = shown.map(
    (point) =>
      `${when(point.observed_at, { day: "numeric", month: "short" })}: ${money(point.total_cents, currency)}`,
  );
  return svg(
    "svg.trend",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": labels.join("; ") },
    svg("line.median", { x1: 0, x2: width, y1: y(yardstick), y2: y(yardstick) }),
    svg("polyline.path", {
      points: shown.map((point, index) => `${x(index)},${y(point.total_cents)}`).join(" "),
    }),
    shown.map((point, index) =>
      svg(
        index === shown.length - 1 ? "circle.latest" : "circle",
        { cx: x(index), cy: y(point.total_cents), r: 3 },
        svg("title", {}, labels[index]),
      ),
    ),
  );
}
