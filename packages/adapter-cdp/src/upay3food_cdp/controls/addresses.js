/** What an address says that its page is. */

import { perText } from "./memo.js";
import { anyLanguage, fold } from "./words.js";

/** @typedef {"front" | "catalogue" | "help" | "bag" | "checkout" | "confirmation" | "other"} Place */

/** @type {[Place, string][]} */
const PLACES = [
  ["confirmation", "^<confirmation_path>(?:/|$)"],
  ["bag", "^(?:shopping-?|view-?|my-?)?<cart_path>(?:/|$)"],
  ["checkout", "^<checkout_path|order_path>(?:/|$)"],
  ["catalogue", "^<product_path|menu_path|search_path|catalogue_path>(?:/|$)"],
  ["help", "^<help_path>(?:/|$)"],
];
/** Where shops with one entry script name the page. */
const ROUTE_PARAMETERS = ["route", "controller", "main_page", "page", "step"];

/** @param {URL} url */
function partsOf(url) {
  const routes = ROUTE_PARAMETERS.map((name) => url.searchParams.get(name) ?? "");
  const path = [url.pathname, ...routes, /^#!?\//.test(url.hash) ? url.hash.split("?")[0] : ""].join("/");
  let readable = path;
  try {
    readable = decodeURIComponent(path);
  } catch {
    // A stray percent sign leaves the rest of the path readable.
  }
  return fold(readable)
    .replace(/\.(?:php|html?|aspx?|jsp)\b/g, "")
    .split(/[/#!]+/)
    .filter((part) => part && part !== "index");
}

/** @type {(address: string) => Place} */
export const placeOf = perText((address) => {
  if (!/^https?:/.test(address) || !URL.canParse(address)) return "other";
  const url = new URL(address);
  const parts = partsOf(url);
  const places = parts.flatMap((part, at) => {
    const ahead = at + 1 < parts.length ? `${part}/x` : part;
    return PLACES.find(([, template]) => anyLanguage().says(template, ahead))?.[0] ?? [];
  });
  // A bag is a product under `/products/`, and paying is a subject under `/help/`.
  const isOnlyASubject = places[0] === "help" || (places[0] === "catalogue" && !places.includes("checkout"));
  if (isOnlyASubject) return places[0];
  const last = places.findLast((place) => place !== "catalogue" && place !== "help");
  if (last) return last;
  if (/^(?:checkout|pay|payments?|pagamento)\./.test(url.hostname)) return "checkout";
  return parts.every((part) => /^(?:[a-z]{2}(?:[-_][a-z]{2})?|common|home)$/.test(part)) ? "front" : "other";
});

/** This site's front page, with nothing in the address that could ask for more. @param {string} address */
export function isOwnFrontPage(address) {
  const { origin, searchParams } = new URL(address);
  const onlyNamesIt = (/** @type {string} */ name) => ROUTE_PARAMETERS.includes(name) || /lang/.test(name);
  return (
    origin === location.origin && placeOf(address) === "front" && [...searchParams.keys()].every(onlyNamesIt)
  );
}

export function thisPlace() {
  return placeOf(location.href);
}

/** @param {Place} place */
export function isForBrowsing(place) {
  return place === "front" || place === "catalogue" || place === "help";
}

/** The other page that a link opens, or "" if only a script can give it an effect. @param {Element} control */
export function destinationOf(control) {
  if (!(control instanceof HTMLAnchorElement || control instanceof HTMLAreaElement)) return "";
  const written = (control.getAttribute("href") ?? "").trim();
  const isRoute = /^#!?\/./.test(written);
  const staysHere =
    !written || (control.href.includes("#") && control.href.split("#")[0] === location.href.split("#")[0]);
  return /^(?:https?|mailto|tel|file):/.test(control.href) && (isRoute || !staysHere) ? control.href : "";
}
