/** Routes by `pushState`, and what each button does. */

import { addLine, changeQuantity, currentOrder, emptyBag, recall, remember, shops, useCoupon } from "./bag.js";
import { draw, reais } from "./markup.js";
import { dishDialog, searchPage, shopPage, TOPPINGS } from "./menu-pages.js";
import { bagButton, bagPanel, checkoutPage, confirmationPage, confirmDialog, pixPage } from "./order-pages.js";

const $ = (selector) => document.querySelector(selector);
const query = (name) => new URLSearchParams(location.search).get(name);
const currentShop = () => shops.find((shop) => shop.path === location.pathname);
const currentDish = () => currentShop()?.dishes.find((dish) => dish.id === query("prato") && !dish.sold_out);

let bagIsOpen = false;
let confirming = false;

function page() {
  const { pathname } = location;
  const placed = recall("placed");
  if (currentShop()) return shopPage(currentShop());
  if (pathname === "/pedido/finalizar") return checkoutPage(currentOrder());
  if (placed && pathname.startsWith("/pedidos/aguardando-pagamento/")) return pixPage(placed);
  if (placed && pathname.endsWith("/acompanhar")) return confirmationPage(placed);
  return searchPage(pathname === "/busca" ? (query("q") ?? "") : null);
}

function render() {
  const dialog = currentDish() ? dishDialog(currentDish()) : confirming && confirmDialog;
  draw("main", page());
  draw(".header-cart", bagButton(currentOrder()));
  draw("#dialogs", dialog);
  // A closed drawer stays mounted with what it last showed. Only the stylesheet moves it away.
  if (bagIsOpen) draw(".restaurant-cart", bagPanel(currentOrder()));
  $(".drawer__content").classList.toggle("drawer__content--after-open", bagIsOpen);
  $(".drawer__overlay").classList.toggle("drawer__overlay--after-open", bagIsOpen);
  document.body.classList.toggle("scroll-locked", Boolean(dialog));
  $("#app").ariaHidden = dialog ? "true" : null;
}

/** @param {string} url */
function go(url) {
  const from = location.pathname;
  history.pushState(null, "", url);
  bagIsOpen = confirming = false;
  if (location.pathname !== from) scrollTo(0, 0);
  render();
}

function chosenLine() {
  const toppings = [...document.querySelectorAll("[name=topping]:checked")].map(({ value }) => TOPPINGS[value]);
  return {
    title: currentDish().title,
    cents: toppings.reduce((sum, { cents }) => sum + cents, currentDish().price_cents),
    quantity: Number($(".dish-action .counter__value").textContent),
    toppings: toppings.map(({ title }) => title),
    note: $("[name=note]").value.trim(),
  };
}

function showChosenSum() {
  const { cents, quantity } = chosenLine();
  $(".dish-action__sum").textContent = reais(cents * quantity);
}

const actions = {
  openBag() {
    bagIsOpen = true;
  },
  closeBag() {
    bagIsOpen = false;
  },
  closeDish: () => go(location.pathname),
  changePortions({ by }) {
    $(".dish-action .counter__value").textContent = Math.max(1, chosenLine().quantity + Number(by));
    showChosenSum();
  },
  addDish() {
    addLine(currentShop(), chosenLine());
    go(location.pathname);
    bagIsOpen = true;
  },
  changeQuantity: ({ index, by }) => changeQuantity(Number(index), Number(by)),
  askToConfirm() {
    confirming = true;
  },
  cancelConfirming() {
    confirming = false;
  },
  async placeOrder() {
    const { shop, total } = currentOrder();
    // For tests: "pix" in sessionStorage is the code's amount in cents, or "unstated".
    const cents = recall("pix") ?? total;
    const answer = await fetch(`/api/shops/${shop.id}/pix${cents === "unstated" ? "" : `?cents=${cents}`}`);
    const id = crypto.randomUUID();
    remember("placed", { id, shopName: shop.name, shopPath: shop.path, pixCode: await answer.text() });
    emptyBag();
    go(`/pedidos/aguardando-pagamento/${id}`);
  },
};

addEventListener("click", (event) => {
  const target = event.target.closest("a[href], [data-do]");
  if (!target) return;
  event.preventDefault();
  if (target.href) return go(target.href);
  actions[target.dataset.do](target.dataset);
  render();
});
addEventListener("change", ({ target }) => {
  if (target.name === "topping") showChosenSum();
  if (target.name === "coupon") useCoupon(target.value !== "0");
  render();
});
addEventListener("submit", (event) => {
  event.preventDefault();
  go(`/busca?${new URLSearchParams(new FormData(event.target))}`);
});
addEventListener("popstate", () => {
  bagIsOpen = confirming = false;
  render();
});
render();
