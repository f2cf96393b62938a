/** The pages on which the buyer chooses: the search, a shop and a dish. */

import { shops } from "./bag.js";
import { counter, fee, html, reais } from "./markup.js";

export const TOPPINGS = [
  { title: "Leite condensado", cents: 200 },
  { title: "Morango", cents: 350 },
];

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} title */
function picture(title) {
  const kind = ["acai", "pizza"].find((name) => folded(title).includes(name)) ?? "drink";
  return html`<div class="picture picture--${kind}"></div>`;
}

/** @param {string | null} query */
export function searchPage(query) {
  const words = folded(query ?? "").split(/\s+/);
  const found = shops.filter((shop) => {
    const offered = folded([shop.name, ...shop.dishes.map((dish) => dish.title)].join(" "));
    return words.every((word) => offered.includes(word));
  });
  const card = (shop) => html`
    <a class="merchant-card card" href="${shop.path}">
      ${picture(shop.name)}
      <div><h2>${shop.name}</h2><p class="muted">30-40 min • ${fee(shop.delivery_fee_cents)}</p></div>
    </a>`;
  return html`
    <h1>${query === null ? "Lojas perto de você" : html`Buscando por <mark>${query}</mark>`}</h1>
    <div class="grid">${found.length ? found.map(card) : html`<p class="muted">Nenhuma loja encontrada.</p>`}</div>`;
}

/** The old price stands inside the new one, and only a stylesheet crosses it out. */
function price(dish, current, original) {
  const old = dish.original_price_cents && html`<span class="${original}">${reais(dish.original_price_cents)}</span>`;
  return html`<span class="${current} ${old && "good"}">${dish.from_price && "A partir de "}${reais(dish.price_cents)}${old}</span>`;
}

export function shopPage(shop) {
  const card = (dish) => html`
    <li><a class="dish-card card ${dish.sold_out && "dish-card--sold-out"}" href="${shop.path}?prato=${dish.id}">
      <div class="dish-card__info">
        <h3 class="dish-card__description">${dish.title}</h3>
        <span class="dish-card__details muted">${dish.details}</span>
        ${price(dish, "dish-card__price", "dish-card__price--original")}
        ${dish.sold_out && html`<span class="muted">Esgotado</span>`}
      </div>
      ${picture(dish.title)}
    </a></li>`;
  const section = (title, dishes, layout) => html`
    <section class="restaurant-menu-group">
      <h2 class="restaurant-menu-group__title">${title}</h2>
      <ul class="${layout}">${dishes.map(card)}</ul>
    </section>`;
  const sections = Object.entries(Object.groupBy(shop.dishes, (dish) => dish.section));
  return html`
    <div class="banner"></div>
    <header class="merchant-info">
      ${picture(shop.name)}
      <h1 class="merchant-info__title">${shop.name}</h1>
      <div class="merchant-info__delivery chip"><span>Entrega</span> <span>${fee(shop.delivery_fee_cents)}</span></div>
      <div class="merchant-info__minimum-order chip">Pedido mínimo ${reais(shop.minimum_order_cents)}</div>
    </header>
    <div class="restaurant-menu">
      ${section("Destaques", shop.dishes.filter((dish) => !dish.sold_out).slice(0, 5), "highlights-carousel")}
      ${sections.map(([title, dishes]) => section(title, dishes, "grid"))}
    </div>`;
}

export function dishDialog(dish) {
  const topping = ({ title, cents }, index) => html`
    <li><label class="choice">
      <span>${title} <span class="muted">+ ${reais(cents)}</span></span>
      <input type="checkbox" name="topping" value="${index}">
    </label></li>`;
  return html`
    <div class="backdrop"><div class="dialog dish__container" role="dialog" aria-modal="true" aria-label="${dish.title}">
      <button class="close" type="button" data-do="closeDish" aria-label="Fechar">×</button>
      ${picture(dish.title)}
      <div class="dish-content">
        <h2 class="dish-content__title">${dish.title}</h2>
        <p class="dish-content__details muted">${dish.details}</p>
        <div class="dish-price">${price(dish, "dish-price__current", "dish-price__original")}</div>
        ${dish.section === "Açaí" && html`<h3>Complementos</h3><ul class="garnish-choices__list">${TOPPINGS.map(topping)}</ul>`}
        <label class="dish-observation-form">Algum comentário?<textarea name="note" rows="2"></textarea></label>
        <div class="dish-action">
          ${counter("quantidade", 1, "changePortions")}
          <button class="primary" type="button" data-do="addDish"><span>Adicionar</span> <span class="dish-action__sum">${reais(dish.price_cents)}</span></button>
        </div>
      </div>
    </div></div>`;
}
