/** What a page says of its own currency and language. Only codes are taken, so nothing personal can be. */

const NAMING = ["property", "itemprop", "name", "http-equiv"];
const ABOUT_MONEY_OR_PLACE = /^(?:[\w:.-]{0,30}currency|og:locale|content-language)$/i;
const CODE = /^[a-z]{2,3}(?:[-_]\w{2,4}){0,2}$/i;

/** The attributes of one `meta` for each different statement, wherever it stood. */
export function statedMetadata() {
  /** @type {Map<string, Record<string, string>>} */
  const stated = new Map();
  for (const element of document.querySelectorAll('meta, [itemprop="priceCurrency"]')) {
    for (const naming of NAMING) {
      const name = element.getAttribute(naming) ?? "";
      if (!ABOUT_MONEY_OR_PLACE.test(name)) continue;
      const content = (element.getAttribute("content") || element.textContent || "").trim();
      if (CODE.test(content)) stated.set(`${name} ${content}`, { [naming]: name, content });
    }
  }
  return [...stated.values()];
}
