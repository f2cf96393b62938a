import { h } from "./dom.js";

/**
 * A link to a blob needs no downloads permission.
 * @param {string} name
 * @param {string[]} parts
 * @param {string} type
 */
export function saveFile(name, parts, type) {
  h("a", { href: URL.createObjectURL(new Blob(parts, { type })), download: name }).click();
}
