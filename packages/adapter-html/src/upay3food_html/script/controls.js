/** The state of form controls. A field's value is reported only when the field shows that it is not personal. */

import { AMOUNT } from "./amounts.js";
import { PIX_CODE, reportable } from "./privacy.js";
import { namesAQuantity, standsForAnAmount } from "./vocabulary.js";

const QUANTITY = /quant|qty|qtd|qtde|counter|stepper|contador|\bupdates\[/i;
const PERSONAL =
  /cv[vc]|csc|security|seguran|\bcc-|card.?(num|code)|cart[aã]o|expir|validade|month|year|\b(m[eê]s|ano|pin|otp|cep|zip|cpf|ddd|apto?)\b|senha|passw|address|endere|postal|phone|telefone|complemento/i;
const [FEWER, MORE] = [/^[-−–]$|diminuir|decrease|minus|menos/i, /^\+$|aumentar|increase|plus|mais/i];
const FIELDS = "input:not([type=hidden], [type=button]), select";
const LONGEST_LINE = 600;
const COUNT = /^\s*\d{1,3}\s*$/;
const VARIANT = /size|colou?r|flavou?r|tamanho|sabor/i;
const PERCENTAGE = /\d\s?%/;
/** What a field for a tip holds until the buyer gives one. */
const NO_AMOUNT = /^\s*(?:R?\p{Sc}\s?)?0(?:[.,]00)?\s*$/u;
const TYPED_INTO = /^(text|textarea|search|email|tel|url|number|range|date|month|time|datetime-local)$/;
/** Stands for whatever a field holds: a required address that is still empty means a total that is not final. */
const FILLED = "…";

/** @param {string} text */
function isPriced(text) {
  return AMOUNT.test(text) || standsForAnAmount(text);
}

/** @param {Element | null | undefined} element @param {string[]} names */
function described(element, names) {
  return names.map((name) => element?.getAttribute(name) ?? "").join(" ");
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function namesOf(field) {
  const labels = [...(field.labels ?? [])].map((label) => label.firstChild?.textContent);
  const names = ["name", "id", "class", "aria-label", "title", "placeholder", "autocomplete", "data-testid"];
  return `${described(field, names)} ${labels.join(" ")}`;
}

/** @param {Element} field */
function standsBetweenMinusAndPlus(field) {
  const group = field.parentElement?.childElementCount === 1 ? field.parentElement : field;
  const words = [...(group.parentElement?.children ?? [])]
    .filter((sibling) => sibling !== group)
    .flatMap((sibling) => [sibling.textContent?.trim() ?? "", described(sibling, ["aria-label", "class"])]);
  return words.length <= 8 && [FEWER, MORE].every((sign) => words.some((word) => sign.test(word)));
}

/**
 * Up to two digits in a number field or a list that is the only field of a line with a price.
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
function standsInPricedLine(field) {
  if (field.type !== "number" && field.type !== "select-one") return false;
  const shown = field instanceof HTMLSelectElement ? field.selectedOptions[0]?.text : field.value;
  if (!/^\s*\d{1,2}\s*$/.test(shown ?? "") || /n[uú]mero/i.test(namesOf(field))) return false;
  let line = field.parentElement;
  for (let level = 0; line && level < 4; level += 1, line = line.parentElement) {
    if (line.matches("body, main, form") || line.querySelectorAll(FIELDS).length > 1) return false;
    const text = line.textContent ?? "";
    if (isPriced(text)) return text.length < LONGEST_LINE && !PERSONAL.test(text);
  }
  return false;
}

/**
 * A short number alone proves nothing: so are a security code and a house number.
 * @param {HTMLInputElement | HTMLSelectElement} field
 */
function isQuantity(field) {
  const names = namesOf(field);
  if (PERSONAL.test(names)) return false;
  const around = [field.parentElement, field.parentElement?.parentElement]
    .filter((wrapper) => wrapper?.querySelectorAll(FIELDS).length === 1)
    .map((wrapper) => described(wrapper, ["class", "data-title", "data-label", "aria-label"]));
  const allNames = `${names} ${around.join(" ")}`;
  // To the reader "amount" is a quantity, but a field of that name is as likely a tip.
  const named = QUANTITY.test(allNames) || namesAQuantity(allNames.replace(/amount/gi, ""));
  return named || standsBetweenMinusAndPlus(field) || standsInPricedLine(field);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field @param {import("./privacy.js").Privacy} privacy
 * @returns {{checked?: string, value?: string}}
 */
export function fieldState(field, privacy) {
  const { type, value } = field;
  if (type === "radio" || type === "checkbox")
    return "checked" in field && field.checked ? { checked: "" } : {};
  const state = TYPED_INTO.test(type) && value.trim() && !NO_AMOUNT.test(value) ? { value: FILLED } : {};
  if (privacy !== "open" || type === "password") return state;
  if (type === "submit" || type === "button") return { value: reportable(value, privacy) };
  if ((field.readOnly || field.disabled) && PIX_CODE.test(value)) return { value };
  const counts = field instanceof HTMLInputElement && /^(number|text|tel)$/.test(type) && COUNT.test(value);
  return counts && isQuantity(field) ? { value: value.trim() } : state;
}

/** A list's prompt, such as "Choose a state", has no value. @param {HTMLSelectElement} select */
export function listState(select) {
  return select.value ? { value: FILLED } : {};
}

/**
 * The chosen option's words, when they are a quantity, an item's variant, or a priced choice such as a tip.
 * @param {HTMLSelectElement} select @param {import("./privacy.js").Privacy} privacy
 */
export function chosenOption(select, privacy) {
  const words = select.selectedOptions[0]?.text ?? "";
  if (privacy !== "open") return "";
  if (isPriced(words) || PERCENTAGE.test(words) || VARIANT.test(described(select, ["name", "id"])))
    return PERSONAL.test(namesOf(select)) ? "" : reportable(words, privacy);
  return /^\D{0,12}\d{1,3}\D{0,10}$/.test(words) && isQuantity(select) ? words : "";
}
