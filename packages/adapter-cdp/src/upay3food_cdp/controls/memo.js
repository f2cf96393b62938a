/**
 * Caches. What depends on the page is kept for one call from `main.js`; what depends only on a text is kept
 * longer.
 */

const MAX_CACHED_TEXTS = 20000;

/** @type {Map<unknown, unknown>[]} */
const perCallCaches = [];

/**
 * Caches a function of the page, by its one argument, until the entry point returns. The page cannot change
 * during a call, but may between two.
 * @template {[] | [any]} A @template T @param {(...args: A) => T} compute @returns {(...args: A) => T}
 */
export function perCall(compute) {
  const cache = new Map();
  perCallCaches.push(cache);
  return (...args) => {
    if (!cache.has(args[0])) cache.set(args[0], compute(...args));
    return cache.get(args[0]);
  };
}

/**
 * Wraps a function that `main.js` exposes, so that the `perCall` caches are emptied when it returns.
 * @template {unknown[]} A @template T @param {(...args: A) => T} call @returns {(...args: A) => T}
 */
export function entryPoint(call) {
  return (...args) => {
    try {
      return call(...args);
    } finally {
      for (const cache of perCallCaches) cache.clear();
    }
  };
}

/**
 * Caches a function that depends only on its text. It must never return `undefined`.
 * @template T @param {(text: string) => T} compute @returns {(text: string) => T}
 */
export function perText(compute) {
  /** @type {Map<string, T>} */
  const cache = new Map();
  return (text) => {
    let result = cache.get(text);
    if (result === undefined) {
      if (cache.size > MAX_CACHED_TEXTS) cache.clear();
      result = compute(text);
      cache.set(text, result);
    }
    return result;
  };
}

/**
 * Makes a value when it is first asked for, and keeps it.
 * @template T @param {() => T} make @returns {() => T}
 */
export function lazily(make) {
  /** @type {T | undefined} */
  let made;
  return () => {
    made ??= make();
    return made;
  };
}
