// The shop's side of the checkout, with the tricks that its settings ask for.

import { sendByFetch, sendByNavigation, sendBySynchronousXhr } from "/static/card.js";
import { placeOrder } from "/static/order.js";

const settings = JSON.parse(document.body.dataset.settings);
const byId = (id) => document.getElementById(id);
const frame = byId("card-frame");
let frameAnswered = () => {};

function show(state, text = "") {
  byId("status").dataset.state = state;
  byId("status").textContent = text;
  byId("pay").disabled = false;
}

function addFee() {
  const total = document.querySelector(".total");
  if (!total || byId("late-fee")) return;
  const row = Object.assign(document.createElement("div"), { id: "late-fee", className: "row" });
  for (const textContent of ["Taxa de embalagem", settings.fee]) {
    row.append(Object.assign(document.createElement("span"), { textContent }));
  }
  total.before(row);
  total.lastElementChild.textContent = settings.totalWithFee;
}

function typed() {
  if (settings.late_fee && !settings.review) addFee();
}

function sendFromFrame({ processor, profile, decline }) {
  frame.contentWindow.postMessage({ processor, profile, decline }, new URL(settings.frameUrl).origin);
  return new Promise((resolve) => (frameAnswered = resolve));
}

const chosenWay = () => document.querySelector("[name=way]:checked")?.value ?? "card";

async function order() {
  show("paying", "Enviando o pedido…");
  const asked = { pay_with: chosenWay(), late_fee: !!byId("late-fee"), token: byId("status").dataset.token };
  const trouble = await placeOrder(settings, asked, () => show("challenge", "Confirme a compra no seu banco."));
  if (trouble) show("failed", trouble);
}

function review() {
  if (settings.late_fee) addFee();
  for (const id of ["ways", "card", "pay"]) byId(id).hidden = true;
  byId("place").hidden = false;
  show("review", "Confira os valores antes de enviar.");
}

async function pay() {
  if (settings.fee_on_click) addFee();
  if (chosenWay() !== "card" || settings.hosted) return settings.review ? review() : order();
  const summaries = [...byId("order").children];
  if (settings.spinner) byId("order").innerHTML = '<div class="spinner" role="progressbar"></div>';
  show("paying", "Processando o pagamento…");
  const senders = {
    frame: sendFromFrame,
    page: sendByFetch,
    form: sendByNavigation,
    sync: sendBySynchronousXhr,
  };
  const token = await senders[settings.card](settings);
  byId("order").replaceChildren(...summaries);
  byId("confirmation").close();
  if (!token) return show("failed", "Não foi possível pagar. Confira os dados e tente de novo.");
  byId("status").dataset.token = token.id;
  if (settings.placesOrders) return settings.review ? review() : order();
  show("paid", `Pagamento aprovado no cartão final ${token.last_four ?? "····"}.`);
}

byId("pay").addEventListener("click", settings.dialog ? () => byId("confirmation").showModal() : pay);
byId("confirm").addEventListener("click", pay);
byId("place").addEventListener("click", order);
if (settings.placesOrders) {
  const showTheForm = () => (byId("card").hidden = chosenWay() !== "card");
  byId(`with-${settings.pay_with ?? "card"}`).checked = true;
  byId("ways").addEventListener("change", showTheForm);
  showTheForm();
}
addEventListener("input", typed);
addEventListener("message", ({ source, data }) => {
  if (source !== frame?.contentWindow) return;
  if (data.event === "ready") show("ready");
  if (data.event === "typed") typed();
  if (data.event === "answered") frameAnswered(data.token);
});

if (frame) frame.src = settings.frameUrl;
else show("ready");
