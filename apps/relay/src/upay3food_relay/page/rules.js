/** Spending against the limits, and the form of the rules. */

import { find, make, row } from "./dom.js";
import { send } from "./relay.js";
import { language, money, say, sayProblem, shopName } from "./words.js";

const form = /** @type {HTMLFormElement} */ (find("#rules"));
let filledFrom = "";

/** @param {import("./relay.js").Overview} overview */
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

/** What she is typing is replaced only when the rules themselves change. @param {import("./relay.js").Rules} rules */
export function showRules(rules) {
  if (filledFrom === JSON.stringify(rules)) return;
  filledFrom = JSON.stringify(rules);
  for (const name of /** @type {const} */ (["up_to", "day", "month"])) {
    const cents = rules[`${name}_cents`];
    const figure = cents === null ? "" : (cents / 10 ** rules.minor_digits).toFixed(rules.minor_digits);
    const takesComma = rules.currency === "BRL" || (language() !== "en" && rules.minor_digits < 3);
    form[name].value = takesComma ? figure.replace(".", ",") : figure;
  }
  form.shops.value = rules.shops.map(shopName).join("\n");
  form.currency.value = rules.currency;
}

form.oninput = () => find(".saved", form).replaceChildren();
form.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  const typed = Object.fromEntries(new FormData(form));
  const shops = form.shops.value.split(/[\s,]+/).filter(Boolean);
  try {
    await send("PUT", "/v1/rules", { ...typed, shops, utc_offset_minutes: -new Date().getTimezoneOffset() });
    find(".problem", form).replaceChildren();
    find(".saved", form).replaceChildren(say("saved"));
  } catch (error) {
    find(".problem", form).replaceChildren(sayProblem(error));
  }
};
