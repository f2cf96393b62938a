// The pieces that every panel is made of.

import { h } from "../shared/dom.js";
import { explain, goOnButton, technicalDetails } from "../shared/problems.js";
import { t } from "../shared/words.js";
import { glyph } from "./glyphs.js";

/** @import { Problem, Tone } from "../../../../types/messages" */
/** @import { Merchant } from "../../../../types/report" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Glyph } from "./glyphs.js" */

const IFOOD = "https://www.ifood.com.br";

/**
 * @param {string} name
 * @param {...(Child | Child[])} children
 */
export function card(name, ...children) {
  return h("section.card", { "data-card": name }, ...children);
}

/**
 * @param {string} title
 * @param {Child} [aside]
 */
export function heading(title, aside) {
  return h("div.spread", {}, h("h2", {}, title), aside);
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
export function pill(tone, text) {
  return h(`span.pill.${tone}`, {}, text);
}

/** @param {Child} text */
export function note(text) {
  return text && h("p.note", {}, text);
}

/**
 * A line of a list: what it is on the left, what it costs on the right, each with a note beneath.
 * @param {{before?: Child, title: Child, about?: Child | Child[], amount: string, under?: Child, after?: Child}} parts
 */
export function row({ before, title, about, amount, under, after }) {
  return h(
    "li",
    {},
    before,
    h("div.what", {}, title, [about].flat().map(note)),
    h("div.amount", {}, amount, under && h("span.note", {}, under)),
    after,
  );
}

/**
 * The first few rows, with the rest a click away.
 * @param {HTMLElement[]} rows
 * @param {number} shown
 */
export function list(rows, shown) {
  const rest = rows.length > shown + 1 ? rows.slice(shown) : [];
  return h(
    "div",
    {},
    h("ol.rows", {}, rows.slice(0, rows.length - rest.length)),
    rest.length > 0 && disclosure(t("showMore", rest.length), h("ol.rows", {}, rest)),
  );
}

/**
 * @param {string} label
 * @param {...(Child | Child[])} children
 */
export function disclosure(label, ...children) {
  return h("details", {}, h("summary", {}, label), ...children);
}

/** @param {[label: string, value: string][]} pairs */
export function figures(pairs) {
  const figure = (/** @type {string[]} */ [label, value]) =>
    h("div", {}, h("dt.note", {}, label), h("dd", {}, value));
  return h("dl.figures", {}, pairs.map(figure));
}

/** @param {Merchant | null} merchant */
export function shopName(merchant) {
  return merchant?.name ?? t("unnamedShop");
}

/** @param {{title: string, quantity: number}} item */
export function itemName({ title, quantity }) {
  return quantity > 1 ? `${quantity}× ${title}` : title;
}

/**
 * An address read from a page becomes a link only if it is a web address.
 * @param {string} text
 * @param {string | null} url
 */
export function link(text, url) {
  return url && /^https?:\/\//i.test(url)
    ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, text)
    : text;
}

export function openIfood() {
  return h("a.button.primary", { href: IFOOD, target: "_blank", rel: "noreferrer" }, t("openIfood"));
}

/**
 * Nothing to show, and what to do next.
 * @param {Glyph} picture
 * @param {string} title
 * @param {string} advice
 * @param {...Child} more
 */
export function emptyState(picture, title, advice, ...more) {
  const emblem = glyph(picture);
  emblem.classList.add("emblem", picture === "alert" ? "warn" : "good");
  const words = [h("h2", {}, title), h("p", {}, advice)];
  return h("section.card.empty", { "data-card": "empty" }, emblem, words, ...more);
}

/**
 * @param {Problem} problem
 * @param {() => unknown} retry
 * @param {string} [label]
 */
export function problemState(problem, retry, label = t("tryAgain")) {
  const { title, advice, command } = explain(problem);
  return emptyState(
    "alert",
    title,
    advice,
    command && h("code.command", {}, command),
    h("button.button.primary", { type: "button", click: retry }, label),
    goOnButton(problem, retry),
    technicalDetails(problem),
  );
}

/**
 * Draws a panel from an answer that takes time. Of two drawings under way, only the later one lands.
 * @param {HTMLElement} panel
 * @param {() => Promise<() => void>} prepare resolves to the step that draws
 */
export async function whenReady(panel, prepare) {
  const turn = String(Number(panel.dataset.turn ?? 0) + 1);
  panel.dataset.turn = turn;
  panel.ariaBusy = "true";
  const draw = await prepare();
  if (panel.dataset.turn !== turn) return;
  draw();
  panel.ariaBusy = "false";
}
