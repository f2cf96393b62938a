// The card form: it reads the fields and sends them in the shape of one processor's request.

const JSON_TYPE = { "content-type": "application/json", accept: "application/json" };

const SHAPES = {
  "shopify-card-vault": (card) => ({
    path: "/sessions",
    headers: { ...JSON_TYPE, "shopify-identification-signature": "practice-signature" },
    body: JSON.stringify({
      credit_card: {
        number: card.number,
        month: card.month,
        year: card.year,
        verification_value: card.cvc,
        name: card.name,
      },
      payment_session_scope: "practice-shop",
    }),
  }),
  stripe: (card) => ({
    path: "/v1/tokens",
    headers: { "content-type": "application/x-www-form-urlencoded", accept: "application/json" },
    body: new URLSearchParams({
      "card[number]": card.number,
      "card[exp_month]": String(card.month).padStart(2, "0"),
      "card[exp_year]": String(card.year % 100),
      "card[cvc]": card.cvc,
      "card[name]": card.name,
      time_on_page: String(Math.round(performance.now())),
      key: "pk_test_practice",
    }).toString(),
  }),
  "mercado-pago": (card) => ({
    path: "/v1/card_tokens?public_key=TEST-practice",
    headers: JSON_TYPE,
    body: JSON.stringify({
      card_number: card.digits,
      expiration_month: card.month,
      expiration_year: card.year,
      security_code: card.cvc,
      cardholder: { name: card.name, identification: { type: "CPF", number: "12345678909" } },
    }),
  }),
  pagarme: (card) => ({
    path: "/core/v5/tokens?appId=pk_test_practice",
    headers: JSON_TYPE,
    body: JSON.stringify({
      type: "card",
      card: {
        number: card.digits,
        holder_name: card.name,
        exp_month: card.month,
        exp_year: card.year % 100,
        cvv: card.cvc,
      },
    }),
  }),
};

function cardRequest(processor, profile, decline = false) {
  const typed = (name) => document.getElementById(`card-${name}`).value.trim();
  const [month, year] = typed("expiry").split("/").map(Number);
  const number = typed("number");
  const digits = number.replace(/\D/g, "");
  const card = {
    number,
    digits,
    month,
    year: year < 100 ? 2000 + year : year,
    cvc: typed("cvc"),
    name: typed("name"),
  };
  const { path, headers, body } = SHAPES[profile](card);
  const url = new URL(path, processor);
  if (decline) url.searchParams.set("decline", "1");
  return { url: url.href, headers, body };
}

// Each sender gives the processor's token, or null when there is none.

export async function sendByFetch({ processor, profile, decline }) {
  const { url, headers, body } = cardRequest(processor, profile, decline);
  try {
    const response = await fetch(url, { method: "POST", headers, body });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

export function sendBySynchronousXhr({ processor, profile, decline }) {
  const { url, headers, body } = cardRequest(processor, profile, decline);
  const request = new XMLHttpRequest();
  request.open("POST", url, false);
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  try {
    request.send(body);
    return request.status === 200 ? JSON.parse(request.responseText) : null;
  } catch {
    return null;
  }
}

// A form cannot post JSON, so a navigation always has Stripe's shape. The next page tells the outcome.
export function sendByNavigation({ processor }) {
  const { url, body } = cardRequest(processor, "stripe");
  const form = Object.assign(document.createElement("form"), { method: "post", action: url, hidden: true });
  for (const [name, value] of new URLSearchParams(body)) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.append(form);
  form.submit();
  return new Promise(() => {});
}

// Inside the frame: the shop asks for a token and never sees the fields.
export function serveParent() {
  const tell = (message) => parent.postMessage(message, "*");
  addEventListener("input", () => tell({ event: "typed" }));
  addEventListener("message", async ({ source, data }) => {
    if (source === parent) tell({ event: "answered", token: await sendByFetch(data) });
  });
  tell({ event: "ready" });
}
