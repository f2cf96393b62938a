/** Elements, made from text alone. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or its classes.
 * @param {...Child} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** A page's or an agent's words. @param {string} text */
export const theirs = (text) => make("bdi", "", text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " "));

/** @param {Child} name @param {Child} value */
export const row = (name, value) => make("div", "row", make("span", "", name), make("span", "", value));

/** @param {string} tone @param {...Child} words */
export const notice = (tone, ...words) => make("p", `notice ${tone}`, ...words);

/** @param {string} label @param {() => void} act */
export const button = (label, act) => make("button", { type: "button", onclick: act }, label);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Show a card for each entry. One that has not changed is left alone, with its focus and its picture.
 * @param {HTMLElement} list
 * @param {{id: string, key: string, draw: () => HTMLElement}[]} entries
 */
export function show(list, entries) {
  const before = [...list.children];
  const cards = entries.map(({ id, key, draw }) => {
    const card = before.find((old) => old.id === id && drawnFrom.get(old) === key) ?? draw();
    card.id = id;
    drawnFrom.set(card, key);
    return card;
  });
  for (const old of before) if (!cards.includes(old)) old.remove();
  for (const [place, card] of cards.entries()) {
    if (list.children[place] !== card) list.insertBefore(card, list.children[place] ?? null);
  }
}
