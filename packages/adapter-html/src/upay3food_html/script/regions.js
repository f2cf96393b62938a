/** Rectangles in the window's coordinates, and the ones that `clip` and `clip-path` leave. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Region */

/** @type {Region} */
export const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

/** Rounding leaves a closed drawer a fraction of a pixel on screen. */
const SLIVER = 0.75;

/** @param {Region} a @param {Region} b @returns {Region} */
export function intersection(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @param {Region} a @param {Region} b */
export function overlap(a, b) {
  const { left, top, right, bottom } = intersection(a, b);
  return right - left > SLIVER && bottom - top > SLIVER;
}

/**
 * A computed length, which is pixels, a percentage or a `calc` that sums them.
 * @param {string} value @param {number} whole
 */
function pixels(value, whole) {
  let sum = 0;
  for (const [, sign, amount, unit] of value.matchAll(/(-?) ?([\d.]+(?:e[+-]?\d+)?)(%|px)/g)) {
    sum += Number(sign + amount) * (unit === "%" ? whole / 100 : 1);
  }
  return sum;
}

/** @param {string} list @returns {string[]} */
function lengths(list) {
  return list.match(/calc\([^)]*\)|[^\s,]+/g) ?? [];
}

/**
 * The bounds of what a `clip-path` leaves of a box; null for a shape that is not understood.
 * @param {string} clipPath @param {DOMRect} box @returns {Region | null}
 */
export function clipPathBounds(clipPath, box) {
  const [, shape, values = ""] = /^(\w+)\((.*)\)/.exec(clipPath) ?? [];
  const across = (/** @type {string} */ value) => pixels(value, box.width);
  const down = (/** @type {string} */ value) => pixels(value, box.height);
  if (shape === "inset") {
    const [top, right = top, bottom = top, left = right] = lengths(values.split(" round ")[0]);
    return {
      left: box.left + across(left),
      top: box.top + down(top),
      right: box.right - across(right),
      bottom: box.bottom - down(bottom),
    };
  }
  if (shape === "polygon") {
    const points = lengths(values.replace(/^(evenodd|nonzero),/, ""));
    const xs = points.filter((_, index) => index % 2 === 0).map((x) => box.left + across(x));
    const ys = points.filter((_, index) => index % 2 === 1).map((y) => box.top + down(y));
    return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  }
  if (shape === "circle" || shape === "ellipse") {
    const [radii, centre = "50% 50%"] = values.split(/ ?\bat /);
    if (!/\d/.test(radii) || radii.includes("side")) return null;
    const [first, second] = lengths(radii);
    const rx = second ? across(first) : pixels(first, Math.hypot(box.width, box.height) / Math.SQRT2);
    const ry = second ? down(second) : rx;
    const [x, y = "50%"] = lengths(centre);
    const [cx, cy] = [box.left + across(x), box.top + down(y)];
    return { left: cx - rx, top: cy - ry, right: cx + rx, bottom: cy + ry };
  }
  return null;
}

/**
 * What the older `clip: rect(…)` leaves of a box.
 * @param {string} clip @param {DOMRect} box @returns {Region | null}
 */
export function clipBounds(clip, box) {
  if (!clip.startsWith("rect(")) return null;
  const [top, right, bottom, left] = lengths(clip.slice("rect(".length, -1));
  return {
    left: box.left + pixels(left, 0),
    top: box.top + pixels(top, 0),
    right: right === "auto" ? box.right : box.left + pixels(right, 0),
    bottom: bottom === "auto" ? box.bottom : box.top + pixels(bottom, 0),
  };
}
