/** Spending against the limits, and the form of the rules. */

import { find, make, row, show, theirs } from "./dom.js";
import { attempt, steadily } from "./presses.js";
import { call, Refusal, send, timeZone } from "./relay.js";
import { host } from "./shop.js";
import { refresh } from "./watching.js";
import { figure, language, money, say } from "./words.js";

/** @typedef {import("./wire.js").Rules} Rules */

const form = /** @type {HTMLFormElement} */ (find("#rules"));
let filledFrom = "";
/** The names seen at each origin. @type {Record<string, string[]>} */
let bought = {};

/** @param {Rules} rules */
export const hasALimit = (rules) => rules.day_cents !== null || rules.month_cents !== null;

/** @param {import("./wire.js").Overview} overview */
export function showSpending({ rules, spent }) {
  /** @param {string} name @param {number} cents @param {number | null} max */
  const period = (name, cents, max) => {
    if (max === null) return row(name, say("noLimit", money(cents, rules)));
    const meter = make("meter", {
      max: max || 1,
      value: cents,
      high: max * 0.8,
      optimum: 0,
      ariaLabel: name,
    });
    return make("div", "", row(name, say("ofLimit", money(cents, rules), money(max, rules))), meter);
  };
  find("#spending").replaceChildren(
    period(say("today"), spent.day_cents, rules.day_cents),
    period(say("thisMonth"), spent.month_cents, rules.month_cents),
  );
}

/** What she is typing is replaced only when the rules themselves change. @param {Rules} rules */
export async function showRules(rules) {
  const key = JSON.stringify(rules);
  if (filledFrom !== key) {
    filledFrom = key;
    for (const name of /** @type {const} */ (["up_to", "day", "month"])) {
      const cents = rules[`${name}_cents`];
      form[name].value = cents === null ? "" : figure(cents, rules);
    }
    form.currency.value = rules.currency;
    form.shops.value = "";
  }
  const hours = (rules.utc_offset_minutes / 60).toLocaleString(language(), { signDisplay: "always" });
  find("#limits-hint").textContent = say("limitsHint", hours);
  showShops(rules);
  bought = (await (await call("/v1/shops")).json()).shops;
  if (filledFrom === key) showShops(rules);
}

/** Those of her rule, and those that she has bought at. @param {Rules} rules */
function showShops({ shops }) {
  const bare = (/** @type {string} */ origin) => origin.replace("://www.", "://");
  const unlisted = Object.keys(bought).filter((origin) => !shops.map(bare).includes(bare(origin)));
  const entries = [...shops, ...unlisted].sort().map((origin) => {
    const names = Object.entries(bought).flatMap(([at, seen]) => (bare(at) === bare(origin) ? seen : []));
    const checked = shops.includes(origin);
    const draw = () =>
      make(
        "label",
        "choice",
        make("input", { type: "checkbox", name: "listed", value: origin, checked }),
        make(
          "span",
          "",
          host(origin),
          names.length > 0 && make("span", "soft", theirs(names.slice(0, 3).join(", "))),
        ),
      );
    return { id: `shop-${origin}`, key: JSON.stringify([checked, names[0], language()]), draw };
  });
  const none = { id: "no-shops", key: language(), draw: () => make("p", "soft", say("noShopsYet")) };
  steadily(() => show(find("#shops"), entries.length ? entries : [none]));
}

async function save() {
  const data = new FormData(form);
  const shops = [...data.getAll("listed"), ...form.shops.value.split(/[\s,]+/).filter(Boolean)];
  try {
    if (form.up_to.value.trim() && shops.length === 0) throw new Refusal(400, { reason: "noShop" });
    await send("PUT", "/v1/rules", { ...Object.fromEntries(data), shops, ...timeZone() });
  } catch (error) {
    if (error instanceof Refusal && error.field) form[error.field]?.setAttribute("aria-invalid", "true");
    throw error;
  }
  filledFrom = "";
  await refresh();
  find(".saved", form).replaceChildren(say(shops.length && !form.up_to.value ? "savedNoAmount" : "saved"));
}

form.oninput = (/** @type {Event} */ { target }) => {
  find(".saved", form).replaceChildren();
  if (target instanceof Element) target.ariaInvalid = null;
};
form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(find("button", form), find(".problem", form), save);
};
