/** What may leave the page. Anything that is not listed here stays in it. */

import { AMOUNTS, PART_OF_AN_AMOUNT } from "./amounts.js";
import { namesAFee, namesASum, standsForAnAmount } from "./vocabulary.js";

const PLAIN_ATTRIBUTES = new Set(
  `class id role type name for colspan inert open data-testid data-test-id lang autocomplete disabled required
   aria-hidden aria-modal aria-checked aria-selected aria-pressed aria-disabled aria-required aria-current
   aria-valuenow data-state`.split(/\s+/),
);
const WORDED_ATTRIBUTES = new Set(["aria-label", "alt", "data-title"]);
/** The query keys that name a dish. Any other may hold a search, a token or an address. */
const DISH_KEYS = /^(prato|item)=[\w-]*$/;

const ADDRESS_MARK = /address|endere[cç]o|shipping-destination|ship-?to\b/i;
const SECRET_MARK =
  /(card|cc)[-_]*(number|holder|expir)|cv[vc]|password|__obs\b|observa(tion|cao|coes)|(order|customer)[-_]note/i;
const ANY_MARK = new RegExp(`${ADDRESS_MARK.source}|${SECRET_MARK.source}`, "i");

/** In elements. A larger block that shows a price holds more than an address and its delivery fee. */
const LARGEST_ADDRESS_BLOCK = 20;

const UNTIL_AN_AMOUNT = String.raw`(?:(?!R\$|[$€£¥]|\s\d[\d.]*[.,]\d\d\s?€).)*`;
const WAY = String.raw`(?:Rua|R\.|Av\.?|Avenida|Alameda|Al\.|Travessa|Rodovia|Estrada|Praça|Largo|Quadra)\s`;
const NAME_AND_NUMBER = String.raw`[^,$\n]{1,60},\s*(?:n[º°o.]*\s*)?\d+[a-f]?\b(?!,\d)`;
const LEADS = String.raw`\b(?<=^\s*|\b(?:em|para)\s|:\s)`;
const ENDS = String.raw`(?=\s*(?:$|[-–,./(€]|R\$|apto?\b|bloco|casa|sala))`;
/** A dish can be named after a street, so an address must lead its text or end as addresses do. */
const STREETS = [
  `${LEADS}${WAY}${NAME_AND_NUMBER}`,
  String.raw`\b${WAY}${NAME_AND_NUMBER}${ENDS}`,
  String.raw`${LEADS}(?:Rua|R\.|Av\.|Avenida|Alameda)\s[^\d$\n]{2,60}\s\d+(?![,.]\d)${ENDS}`,
  String.raw`\b\d{1,6}\s(?:[a-z.]+\s){1,3}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Lane)\.?(?=\s*(?:$|,|Apt|Suite))`,
];
const STREET = new RegExp(`(?:${STREETS.join("|")})${UNTIL_AN_AMOUNT}`, "gis");
const POSTCODE = /(?<![\w-])\d{2}\.?\d{3}-\d{3}(?![\w-])/g;
const CARD_NUMBER = /(?<![\w-])[2-6]\d{3}(?:[ .-]?\d){9,15}(?![\w-])/g;
export const PIX_CODE = /^\s*000201/;

/** @typedef {"open" | "address" | "secret"} Privacy */

/**
 * A marked element that also holds the order, as `<main class="address-step">` does, is only a wrapper.
 * @param {Element} element @param {Record<string, string>} attributes @param {Privacy} inherited
 * @returns {Privacy}
 */
export function privacyOf(element, attributes, inherited) {
  if (inherited === "secret" || /** @type {HTMLElement} */ (element).isContentEditable) return "secret";
  const { class: names = "", id = "", role = "" } = attributes;
  // The button that ends an address form names the step of the checkout.
  if (inherited === "address" && attributes.type === "submit") return "open";
  if (role === "textbox" || role === "searchbox") return "secret";
  const marks = `${element.localName} ${names} ${id} ${attributes["data-testid"] ?? attributes["data-test-id"] ?? ""}`;
  if (!ANY_MARK.test(marks) || wrapsThePage(element)) return inherited;
  return SECRET_MARK.test(marks) ? "secret" : "address";
}

/** @param {Element} element */
function wrapsThePage(element) {
  if (element.matches("html, body, main") || element.querySelector("main, h1")) return true;
  const text = element.textContent ?? "";
  const amounts = text.match(AMOUNTS)?.length ?? 0;
  const size = element.getElementsByTagName("*").length;
  // Neighbouring elements' texts run together, so "total" is also looked for inside words.
  const hasSum = () => /total/i.test(text) || namesASum(text);
  if (size > LARGEST_ADDRESS_BLOCK) return amounts > 0 || hasSum();
  return size > 1 && (amounts > 1 || (amounts > 0 && hasSum()));
}

/**
 * The part of a text that may be reported. A fee is kept even beside an address: without its row, a delivery
 * that is not known yet would be taken for none.
 * @param {string} text @param {Privacy} privacy
 */
export function reportable(text, privacy) {
  if (privacy === "secret") return "";
  if (privacy === "address") {
    const isAboutTheFee =
      !/\d|\b(em|para|to)\s+\p{Lu}/u.test(text.replace(AMOUNTS, "")) &&
      [namesAFee, namesASum, standsForAnAmount].some((holds) => holds(text));
    return isAboutTheFee || PART_OF_AN_AMOUNT.test(text) ? text : (text.match(AMOUNTS) ?? []).join(" ");
  }
  if (text.length < 8 || !/\d/.test(text) || PIX_CODE.test(text)) return text;
  return text.replace(STREET, " ").replace(POSTCODE, " ").replace(CARD_NUMBER, " ");
}

/** An address without its user name, fragment or query, but for a dish's id and a `#/route`. @param {string} url */
export function reportableUrl(url) {
  const [, path, query = "", route = ""] = /^([^?#]*)(?:\?([^#]*))?(#\/[a-z/-]*)?/i.exec(url.trim()) ?? [];
  if (/^(?!https?:|file:)[a-z][\w+.-]*:|\/maps?\//i.test(path)) return "";
  const dish = query.split("&").filter((pair) => DISH_KEYS.test(pair));
  return path.replace(/\/\/[^/]*@/, "//") + (dish.length ? `?${dish.join("&")}` : "") + route;
}

/** @param {Element} element @param {Privacy} inherited */
export function reportableAttributes(element, inherited) {
  /** @type {Record<string, string>} */
  const attributes = {};
  const worded = [];
  for (const name of element.getAttributeNames()) {
    if (PLAIN_ATTRIBUTES.has(name)) attributes[name] = element.getAttribute(name) ?? "";
    else if (name === "href" || WORDED_ATTRIBUTES.has(name)) worded.push(name);
  }
  const privacy = privacyOf(element, attributes, inherited);
  for (const name of privacy === "open" ? worded : []) {
    const value = element.getAttribute(name) ?? "";
    attributes[name] = name === "href" ? reportableUrl(value) : reportable(value, privacy);
  }
  return { attributes, privacy };
}
