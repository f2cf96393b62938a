// Sending the order, through the bank's challenge if it asks for one.

async function post(url, body) {
  const sent = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return (await fetch(url, sent)).json();
}

function challenge(processor) {
  const frame = Object.assign(document.createElement("iframe"), { id: "challenge-frame", title: "Seu banco" });
  frame.name = "bank";
  const form = Object.assign(document.createElement("form"), { method: "POST", target: frame.name });
  form.action = `${processor}/challenge`;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "creq", value: "e30" }));
  document.getElementById("status").after(frame, form);
  form.submit();
  return new Promise((passed) => {
    addEventListener("message", ({ source }) => source === frame.contentWindow && passed());
  }).then(() => frame.remove());
}

// Goes on to the confirmation or the payment page, or gives the words for what went wrong.
export async function placeOrder(settings, asked, onChallenge) {
  await new Promise((later) => setTimeout(later, settings.order_after * 1000));
  try {
    let answer = await post(`/orders${location.search}`, asked);
    if (answer.redirect) return location.assign(answer.redirect);
    if (answer.challenge) {
      onChallenge();
      await challenge(settings.processor);
      answer = await post(`/challenges/${answer.challenge}`, {});
    }
    if (!answer.order_number) return "Cartão recusado. Escolha outra forma de pagamento.";
    location.assign(`/obrigado/${answer.order_number}`);
  } catch {
    return "Não foi possível enviar o pedido.";
  }
}
