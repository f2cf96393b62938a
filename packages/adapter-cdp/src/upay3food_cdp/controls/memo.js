/** What is worked out once: for one call while it depends on the page, and for good while it does not. */

const MOST_TEXTS = 20000;

/** @type {Map<unknown, unknown>[]} */
const factsOfThisCall = [];

/**
 * A fact about the page or one of its elements. The page cannot change during a call, but may between two.
 * @template {[] | [any]} A @template T @param {(...about: A) => T} find @returns {(...about: A) => T}
 */
export function perCall(find) {
  const known = new Map();
  factsOfThisCall.push(known);
  return (...about) => {
    if (!known.has(about[0])) known.set(about[0], find(...about));
    return known.get(about[0]);
  };
}

/**
 * An entry point, after which the facts of the page are forgotten.
 * @template {unknown[]} A @template T @param {(...given: A) => T} answer @returns {(...given: A) => T}
 */
export function asOneCall(answer) {
  return (...given) => {
    try {
      return answer(...given);
    } finally {
      for (const known of factsOfThisCall) known.clear();
    }
  };
}

/**
 * A fact about a text, which is never `undefined`.
 * @template T @param {(text: string) => T} find @returns {(text: string) => T}
 */
export function perText(find) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return (text) => {
    let fact = known.get(text);
    if (fact === undefined) {
      if (known.size > MOST_TEXTS) known.clear();
      fact = find(text);
      known.set(text, fact);
    }
    return fact;
  };
}

/** @template T @param {() => T} make @returns {() => T} */
export function lazily(make) {
  /** @type {T | undefined} */
  let made;
  return () => {
    made ??= make();
    return made;
  };
}
