/** Templates whose values are text, unless they are templates themselves. */

class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/** @param {unknown} value @returns {string} */
function sourceOf(value) {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(sourceOf).join("");
  if (value === false || value == null) return "";
  return String(value).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @param {TemplateStringsArray} parts @param {unknown[]} values */
export function html(parts, ...values) {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
}

/** @type {Map<string, string>} */
const drawn = new Map();

/** Leaves an unchanged part of the page alone. @param {string} selector @param {unknown} content */
export function draw(selector, content) {
  const source = sourceOf(content);
  if (drawn.get(selector) !== source) document.querySelector(selector).innerHTML = source;
  drawn.set(selector, source);
}

const REAIS = new Intl.NumberFormat("pt-BR", { style: "currency", currency: "BRL" });

/** @param {number} cents */
export const reais = (cents) => REAIS.format(cents / 100);

/** @param {number} cents */
export const fee = (cents) => (cents ? reais(cents) : html`<span class="good">Grátis</span>`);

/** @param {string} label @param {number} count @param {string} action @param {number} [index] */
export function counter(label, count, action, index = 0) {
  const step = (by, sign, words) =>
    html`<button type="button" data-do="${action}" data-index="${index}" data-by="${by}" aria-label="${words} ${label}">${sign}</button>`;
  return html`<div class="counter">${step(-1, "−", "Diminuir")}${count > 0 && html`<span class="counter__value">${count}</span>`}${step(1, "+", "Aumentar")}</div>`;
}
