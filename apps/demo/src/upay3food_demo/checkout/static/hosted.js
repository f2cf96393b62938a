// The processor's own payment page: it takes the card, and sends the buyer back to the shop with a token.

import { sendByFetch } from "/static/card.js";

const settings = JSON.parse(document.body.dataset.settings);
const button = document.getElementById("pay");
const status = document.getElementById("status");

/** @param {string} state @param {string} text */
function show(state, text = "") {
  status.dataset.state = state;
  status.textContent = text;
  button.disabled = state === "paying";
}

button.addEventListener("click", async () => {
  show("paying", "Processando o pagamento…");
  const token = await sendByFetch(settings);
  if (token) location.assign(`${settings.back}?${new URLSearchParams({ token: token.id })}`);
  else show("failed", "Não foi possível pagar. Confira os dados e tente de novo.");
});
show("ready");
