/** The page's language, and amounts and times as it writes them. */

import { english } from "./english.js";
import { portuguese } from "./portuguese.js";
import { Refusal } from "./relay.js";

/** @typedef {keyof typeof english} Phrase */

export const language = () => {
  const chosen = localStorage.getItem("language") ?? navigator.language;
  return chosen.startsWith("pt") ? "pt-BR" : "en";
};

export const switchLanguage = () => localStorage.setItem("language", language() === "en" ? "pt-BR" : "en");

/** @param {string} name @returns {name is Phrase} */
export const isPhrase = (name) => Object.hasOwn(english, name);

/** @param {Phrase} phrase @param {...(string | number)} values */
export function say(phrase, ...values) {
  const words = language() === "en" ? english : portuguese;
  return words[phrase].replace(/\$(\d)/g, (_, place) => String(values[place - 1]));
}

/** @param {unknown} error */
export function sayProblem(error) {
  if (!(error instanceof Refusal)) return say("unreachable");
  const reason = error.reason ?? `status${error.status}`;
  return isPhrase(reason) ? say(reason) : say("refused", error.message);
}

/** @param {number} cents @param {import("./relay.js").Currency} of */
export function money(cents, { currency, minor_digits }) {
  const digits = { minimumFractionDigits: minor_digits, maximumFractionDigits: minor_digits };
  // A real is written the same way everywhere else in the product, whatever the language.
  const locale = currency === "BRL" ? "pt-BR" : language();
  return (cents / 10 ** minor_digits).toLocaleString(locale, { style: "currency", currency, ...digits });
}

/** The total, or else the most that she allowed. @param {import("./relay.js").Purchase} purchase */
export function totalOf(purchase) {
  if (purchase.total_cents === null)
    return say(purchase.kind === "authorization" ? "anyTotal" : "totalNotRead");
  const amount = money(purchase.total_cents, purchase);
  return purchase.proof === "none" ? say("atMost", amount) : amount;
}

/** @param {string} moment */
export function time(moment) {
  const date = new Date(moment);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language(), { timeStyle: "short", dateStyle: isToday ? undefined : "medium" });
}

/** A shop that is not https keeps its scheme, so that it cannot pass for one that is. @param {string} origin */
export const shopName = (origin) => origin.replace(/^https:\/\//, "");
