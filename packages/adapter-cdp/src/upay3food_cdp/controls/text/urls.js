/** What a URL says about its page: a bag, a checkout, a product and so on. */

import { perText } from "../memo.js";
import { anyLanguage, fold, wordsInName } from "./words.js";

/** @typedef {"front" | "catalogue" | "help" | "bag" | "checkout" | "confirmation" | "other"} UrlKind */

/** The path segments that mark each kind of page. @type {[UrlKind, string][]} */
const URL_KINDS = [
  ["confirmation", "^<confirmation_path>(?:/|$)"],
  ["bag", "^(?:shopping-?|view-?|my-?)?<cart_path>(?:/|$)"],
  ["checkout", "^<checkout_path|order_path>(?:/|$)"],
  ["catalogue", "^<product_path|menu_path|search_path|catalogue_path>(?:/|$)"],
  ["help", "^<help_path>(?:/|$)"],
];
/** Query parameters that name the page in shops with a single entry script: `index.php?route=checkout`. */
const ROUTE_PARAMETERS = ["route", "controller", "main_page", "page", "step"];

/** The folded segments of a URL's path, route parameters and hash route. @param {URL} url */
function segmentsOf(url) {
  const routes = ROUTE_PARAMETERS.map((name) => url.searchParams.get(name) ?? "");
  const path = [url.pathname, ...routes, /^#!?\//.test(url.hash) ? url.hash.split("?")[0] : ""].join("/");
  let readable = path;
  try {
    readable = decodeURIComponent(path);
  } catch {
    // A stray percent sign cannot be decoded, so the path is read as it is.
  }
  return fold(readable)
    .replace(/\.(?:php|html?|aspx?|jsp)\b/g, "")
    .split(/[/#!]+/)
    .filter((part) => part && part !== "index");
}

/**
 * The kind of page that a URL names. The last segment that names one usually decides.
 * @type {(href: string) => UrlKind}
 */
export const urlKind = perText((href) => {
  if (!/^https?:/.test(href) || !URL.canParse(href)) return "other";
  const url = new URL(href);
  const parts = segmentsOf(url);
  const kinds = parts.flatMap((part, index) => {
    // Some patterns match only if another segment follows, as `products/` does.
    const withRest = index + 1 < parts.length ? `${part}/x` : part;
    return URL_KINDS.find(([, template]) => anyLanguage().says(template, withRest))?.[0] ?? [];
  });
  // `/products/bag` is a product and `/help/payment` is an article, whatever their last segment says.
  const firstDecides = kinds[0] === "help" || (kinds[0] === "catalogue" && !kinds.includes("checkout"));
  if (firstDecides) return kinds[0];
  const last = kinds.findLast((kind) => kind !== "catalogue" && kind !== "help");
  if (last) return last;
  if (/^(?:checkout|pay|payments?|pagamento)\./.test(url.hostname)) return "checkout";
  return parts.every((part) => /^(?:[a-z]{2}(?:[-_][a-z]{2})?|common|home)$/.test(part)) ? "front" : "other";
});

/**
 * Whether a URL is this site's front page, with no query parameter that could trigger an action.
 * @param {string} href
 */
export function isOwnFrontPage(href) {
  const { origin, searchParams } = new URL(href);
  const isRouteOrLanguage = (/** @type {string} */ name) =>
    ROUTE_PARAMETERS.includes(name) || /lang/.test(name);
  return (
    origin === location.origin &&
    urlKind(href) === "front" &&
    [...searchParams.keys()].every(isRouteOrLanguage)
  );
}

export function currentUrlKind() {
  return urlKind(location.href);
}

/** Whether pages of this kind are for looking around, and not for ordering. @param {UrlKind} kind */
export function isForBrowsing(kind) {
  return kind === "front" || kind === "catalogue" || kind === "help";
}

/**
 * The URL that a link opens. It is "" if the control is no link, or only jumps within this page or runs a
 * script.
 * @param {Element} control
 */
export function linkedUrl(control) {
  if (!(control instanceof HTMLAnchorElement || control instanceof HTMLAreaElement)) return "";
  const written = (control.getAttribute("href") ?? "").trim();
  const isRoute = /^#!?\/./.test(written);
  const staysHere =
    !written || (control.href.includes("#") && control.href.split("#")[0] === location.href.split("#")[0]);
  return /^(?:https?|mailto|tel|file):/.test(control.href) && (isRoute || !staysHere) ? control.href : "";
}

/**
 * Whether opening a URL could place an order: it has a word for ordering, or it is a prefilled chat message
 * or e-mail, which is how many small shops take orders.
 */
export const urlMayOrder = perText((href) => {
  const { pathname, search, searchParams } = new URL(href);
  if (searchParams.has("text") || searchParams.has("body")) return true;
  return anyLanguage().says(
    "<order_verb|finish|wallet|confirmation_path>",
    wordsInName(`${pathname.split("/").slice(-2).join(" ")} ${search.slice(0, 200)}`),
  );
});
