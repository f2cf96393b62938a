/** The pages on which the buyer orders: the bag, the checkout, Pix and the confirmation. */

import { COUPON_CENTS } from "./bag.js";
import { counter, fee, html, reais } from "./markup.js";

export function bagButton(order) {
  const count = order?.lines.reduce((sum, line) => sum + line.quantity, 0) ?? 0;
  return html`<span class="header-cart__cost">${reais(order?.subtotal ?? 0)}</span>
    <span class="header-cart__items">${count} ${count === 1 ? "item" : "itens"}</span>`;
}

function itemLine(line, index, editable) {
  return html`
    <div class="restaurant-cart-item">
      <div class="restaurant-cart-item__description row">
        <span>${line.quantity}x ${line.title}</span><span>${reais(line.cents * line.quantity)}</span>
      </div>
      ${line.toppings.length > 0 && html`<div class="restaurant-cart-item__garnish muted">${line.toppings.map((title) => `1x ${title}`).join(", ")}</div>`}
      ${line.note && html`<div class="restaurant-cart-item__obs muted">Obs: ${line.note}</div>`}
      ${editable && html`<div class="restaurant-cart-item__buttons-wrapper">
        <button class="link" type="button" data-do="changeQuantity" data-index="${index}" data-by="${-line.quantity}">Remover</button>
        ${counter(line.title, 0, "changeQuantity", index)}
      </div>`}
    </div>`;
}

function orderRows({ shop, lines, subtotal, discount }, editable) {
  const row = (label, amount) => html`<div class="row"><span>${label}</span><span>${amount}</span></div>`;
  const help = html`<button class="help" type="button" aria-label="Saiba mais">?</button>`;
  return html`
    <div class="restaurant-cart-header">
      <span class="restaurant-cart-header__pretitle muted">Seu pedido em</span>
      <div class="row">
        <span class="restaurant-cart-header__title">${shop.name}</span>
        <a class="restaurant-cart-header__link link" href="${shop.path}">Ver Cardápio</a>
      </div>
    </div>
    ${subtotal < shop.minimum_order_cents && html`<p class="restaurant-cart__warning">O pedido mínimo para essa loja é de ${reais(shop.minimum_order_cents)}, não inclusa a taxa de entrega.</p>`}
    <div class="restaurant-cart-items-list">${lines.map((line, index) => itemLine(line, index, editable))}</div>
    <div class="checkout-voucher">
      <span class="checkout-voucher__title">Cupom</span>
      <span class="checkout-voucher__subtitle muted">1 cupom disponível</span>
    </div>
    <div class="restaurant-cart-footer__info">
      ${row("Subtotal", reais(subtotal))}
      ${row(html`Taxa de serviço ${help}`, reais(shop.service_fee_cents))}
      ${row("Taxa de entrega", fee(shop.delivery_fee_cents))}
      ${discount > 0 && row("Cupom", html`<span class="good">- ${reais(discount)}</span>`)}
    </div>`;
}

const totalRow = ({ total }) =>
  html`<div class="restaurant-cart-footer__total row"><span>Total</span><span>${reais(total)}</span></div>`;

const EMPTY = html`<div class="restaurant-cart__empty"><h2>Sua sacola está vazia</h2><p class="muted">Adicione itens</p></div>`;

export function bagPanel(order) {
  if (!order) return EMPTY;
  const allowed = order.subtotal >= order.shop.minimum_order_cents;
  return html`
    <div class="restaurant-cart__wrapper">${orderRows(order, true)}</div>
    <div class="restaurant-cart-footer__fixed">
      ${totalRow(order)}
      <a class="restaurant-cart-footer__button primary" ${allowed ? html`href="/pedido/finalizar"` : html`aria-disabled="true"`}>Escolher forma de pagamento</a>
    </div>`;
}

export function checkoutPage(order) {
  if (!order) return EMPTY;
  const coupon = (value, words) => html`
    <label class="choice card"><span>${words}</span>
      <input type="radio" name="coupon" value="${value}" ${order.discount === value && "checked"}>
    </label>`;
  return html`
    <div class="checkout">
      <div>
        <h1>Finalize seu pedido</h1>
        <h2>Entregar em</h2>
        <div class="checkout-address card"><p>Rua do Exemplo, 123</p><p class="muted">Apto 45, Vila Modelo, São Paulo/SP, 01001-000</p></div>
        <h2>Pagamento</h2>
        <label class="choice card"><span>Pague com Pix</span><input type="radio" name="payment" checked></label>
        <h2>Seus cupons</h2>
        ${coupon(0, "Sem cupom")}
        ${coupon(COUPON_CENTS, `${reais(COUPON_CENTS)} para o primeiro pedido`)}
        <label class="document">CPF na nota<input name="cpf" inputmode="numeric" autocomplete="off"></label>
      </div>
      <div class="checkout__order card">${orderRows(order, false)}${totalRow(order)}</div>
      <div class="checkout__bar"><button class="checkout-payment__submit primary" type="button" data-do="askToConfirm">Fazer pedido</button></div>
    </div>`;
}

export const confirmDialog = html`
  <div class="backdrop"><div class="dialog confirm" role="dialog" aria-modal="true" aria-label="Confirme a entrega">
    <h2>Confirme a entrega</h2>
    <p class="delivery-method-confirmation-modal__address-label muted">Rua do Exemplo, 123</p>
    <button class="primary" type="button" data-do="placeOrder">Confirmar e fazer pedido</button>
    <button class="link" type="button" data-do="cancelConfirming">Alterar dados</button>
  </div></div>`;

export function pixPage(placed) {
  return html`
    <div class="notice card">
      <h1>Pedido aguardando pagamento</h1>
      <p class="muted">Copie o código abaixo e use o Pix Copia e Cola no aplicativo do seu banco.</p>
      <p class="pix-code">${placed.pixCode}</p>
      <p class="muted">Este código é de treino: nenhum banco o aceita.</p>
      <a class="primary" href="/pedido/${placed.id}/acompanhar">Simular pagamento</a>
    </div>`;
}

export function confirmationPage(placed) {
  return html`
    <div class="notice card">
      <h1>Pedido confirmado</h1>
      <p class="muted">Previsão de entrega: 30-40 min</p>
      <div class="progress"></div>
      <p>Seu pedido em <a class="link" href="${placed.shopPath}">${placed.shopName}</a> está sendo preparado.</p>
    </div>`;
}
