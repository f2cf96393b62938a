// The shop's side of the checkout, with the tricks that its settings ask for.

import { sendByFetch, sendByNavigation, sendBySynchronousXhr } from "/static/card.js";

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
  if (settings.late_fee) addFee();
}

function sendFromFrame({ processor, profile }) {
  frame.contentWindow.postMessage({ processor, profile }, new URL(settings.frameUrl).origin);
  return new Promise((resolve) => (frameAnswered = resolve));
}

async function pay() {
  if (settings.fee_on_click) addFee();
  const order = [...byId("order").children];
  if (settings.spinner) byId("order").innerHTML = '<div class="spinner" role="progressbar"></div>';
  show("paying", "Processando o pagamento…");
  const senders = {
    frame: sendFromFrame,
    page: sendByFetch,
    form: sendByNavigation,
    sync: sendBySynchronousXhr,
  };
  const token = await senders[settings.card](settings);
  byId("order").replaceChildren(...order);
  byId("confirmation").close();
  if (!token) return show("failed", "Não foi possível pagar. Confira os dados e tente de novo.");
  byId("status").dataset.token = token.id;
  show("paid", `Pagamento aprovado no cartão final ${token.last_four ?? "····"}.`);
}

byId("pay").addEventListener("click", settings.dialog ? () => byId("confirmation").showModal() : pay);
byId("confirm").addEventListener("click", pay);
addEventListener("input", typed);
addEventListener("message", ({ source, data }) => {
  if (source !== frame?.contentWindow) return;
  if (data.event === "ready") show("ready");
  if (data.event === "typed") typed();
  if (data.event === "answered") frameAnswered(data.token);
});

if (frame) frame.src = settings.frameUrl;
else show("ready");
