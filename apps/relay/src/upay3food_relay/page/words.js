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
  const { field, reason = `status${error.status}` } = error;
  if (field === "currency" || field === "shops") return say(field === "shops" ? "notAShop" : "notACurrency");
  if (field === "day" || field === "month" || field === "up_to")
    return `${say(field)}: ${say("notAnAmount")}`;
  if (field) return say("notAnAmount");
  return say(isPhrase(reason) ? reason : "refused");
}

/** @param {number} cents @param {import("./wire.js").Currency} of */
export function money(cents, { currency, minor_digits }) {
  const digits = { minimumFractionDigits: minor_digits, maximumFractionDigits: minor_digits };
  // A real is written the same way everywhere else in the product, whatever the language.
  const locale = currency === "BRL" ? "pt-BR" : language();
  return (cents / 10 ** minor_digits).toLocaleString(locale, { style: "currency", currency, ...digits });
}

/** As she would type it. @param {number} cents @param {import("./wire.js").Currency} of */
export function figure(cents, { currency, minor_digits }) {
  const plain = (cents / 10 ** minor_digits).toFixed(minor_digits);
  return currency === "BRL" || (language() !== "en" && minor_digits < 3) ? plain.replace(".", ",") : plain;
}

/** The total, or else the most that she allowed. @param {import("./wire.js").Purchase} purchase */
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

/** @param {string} origin */
export const hostOf = (origin) => origin.replace(/^https?:\/\//, "");
