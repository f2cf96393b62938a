// Sentences, amounts and times in the user's language.

/** @typedef {keyof typeof import("../_locales/en/messages.json")} Key */

/**
 * @param {Key} key
 * @param {...(string | number)} values
 */
export function t(key, ...values) {
  return chrome.i18n.getMessage(key, values.map(String));
}

/**
 * The sentence for one of the host's codes. A newer host may know a code that we do not: it is shown as it is.
 * @param {string} family
 * @param {string} code
 * @param {...(string | number)} values
 */
export function coded(family, code, ...values) {
  return chrome.i18n.getMessage(`${family}_${code}`, values.map(String)) || code.replaceAll("_", " ");
}

/**
 * @param {Key} key the plural; the singular is the same key followed by `One`
 * @param {number} count
 */
export function counted(key, count) {
  return t(count === 1 ? /** @type {Key} */ (`${key}One`) : key, number(count));
}

const LOCALE = t("locale");

/** @type {Map<string, Intl.NumberFormat>} */
const moneyFormats = new Map();

/** Amounts come in the host's minor units. The browser's own decimals differ from version to version. */
const WHOLE = `AFN ALL BIF CLP DJF GNF IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PYG RWF SLL SOS SYP UGX VND
  VUV XAF XOF XPF YER`;
const IN_THOUSANDTHS = "BHD JOD KWD LYD OMR TND";

/**
 * Reais are written as the page writes them, whatever the browser's language.
 * @param {number | null | undefined} cents
 * @param {string | null} [currency]
 */
export function money(cents, currency) {
  if (cents === null || cents === undefined) return "—";
  const code = currency ?? "BRL";
  const digits = WHOLE.includes(code) ? 0 : IN_THOUSANDTHS.includes(code) ? 3 : 2;
  const decimals = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const format =
    moneyFormats.get(code) ??
    new Intl.NumberFormat(code === "BRL" ? "pt-BR" : LOCALE, {
      style: "currency",
      currency: code,
      ...decimals,
    });
  moneyFormats.set(code, format);
  return format.format(cents / 10 ** digits);
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(LOCALE);
}

/** @param {string} moment */
export function ago(moment) {
  const minutes = Math.round((Date.now() - Date.parse(moment)) / 60_000);
  if (minutes < 1) return t("justNow");
  const format = new Intl.RelativeTimeFormat(LOCALE, { style: "short" });
  /** @type {[Intl.RelativeTimeFormatUnit, number]} */
  const [unit, length] = minutes < 60 ? ["minute", 1] : minutes < 48 * 60 ? ["hour", 60] : ["day", 24 * 60];
  // "há 3 min." may end a sentence, which has a stop of its own.
  return format.format(-Math.round(minutes / length), unit).replace(/\.$/, "");
}

/**
 * @param {string} moment
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function when(moment, parts) {
  return new Date(moment).toLocaleString(LOCALE, parts);
}

/** @param {...(string | null | undefined | false)} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** Fills in the words of a static page: `data-text`, `data-label` and `data-placeholder` each name a message. */
export function translatePage() {
  document.documentElement.lang = LOCALE;
  for (const element of document.querySelectorAll("[data-text], [data-label], [data-placeholder]")) {
    const { text, label, placeholder } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = chrome.i18n.getMessage(text);
    if (label)
      for (const name of ["aria-label", "title"]) element.setAttribute(name, chrome.i18n.getMessage(label));
    if (placeholder) element.setAttribute("placeholder", chrome.i18n.getMessage(placeholder));
  }
}
