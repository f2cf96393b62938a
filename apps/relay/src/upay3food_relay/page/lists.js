/** The purchases of a view: what is waiting, the receipts, or the one that a link names. */

import { find, make, show } from "./dom.js";
import { onPress } from "./presses.js";
import { questionParts } from "./question.js";
import { receiptParts } from "./receipt.js";
import { send } from "./relay.js";
import { refresh, wanted } from "./watching.js";
import { hostOf, language, say, totalOf } from "./words.js";

/** @typedef {import("./wire.js").Purchase} Purchase */
/** @typedef {import("./wire.js").Overview} Overview */
/**
 * Makes a button that sends a decision. `typed` gives its body at the time of the tap.
 * @typedef {(caption: string, verb: string, typed?: () => object, className?: string) => HTMLElement} Decision
 */

/**
 * What pauses all buying comes first, and what expires unseen stays above any number of questions.
 * @type {Partial<Record<Purchase["standing"], number>>}
 */
const RANKS = { unapproved: 0, pix_to_pay: 1, bank_waiting: 1, asked: 2, unknown: 3 };
const UNDER_WAY = 4;

/** What she decides keeps its place until she leaves the view, to show the result. @type {Map<string, number>} */
const decided = new Map();
const announced = new Set();
let lastDecided = "";
wanted.also = () => [...decided.keys()].slice(-40);

export const forgetDecided = () => decided.clear();

/** @param {Purchase} purchase */
const needsHer = ({ standing, pix, new_account, expires_at }) =>
  standing in RANKS || pix !== null || (new_account !== null && Date.parse(expires_at) > Date.now());

/** @param {Purchase} purchase */
function rankOf(purchase) {
  const own =
    RANKS[purchase.standing] ?? (purchase.can_withdraw || needsHer(purchase) ? UNDER_WAY : Infinity);
  return Math.min(own, decided.get(purchase.purchase_id) ?? Infinity);
}

/** @param {Overview} overview */
export function showCount({ purchases }) {
  const waiting = purchases.filter(needsHer);
  find("#count").textContent = waiting.length ? String(waiting.length) : "";
  document.title = waiting.length ? `(${waiting.length}) upay3food` : "upay3food";
  const news = waiting.find((each) => !announced.has(each.purchase_id));
  if (news) find("#announcement").textContent = say("newQuestion", totalOf(news), hostOf(news.merchant));
  for (const each of waiting) announced.add(each.purchase_id);
}

/** @param {Overview} overview @param {string} view @param {string} linked */
export function showPurchases(overview, view, linked) {
  const { purchases } = overview;
  // The oldest come first, so a new question is below the one that she is reading.
  const waiting = purchases.filter((each) => rankOf(each) < Infinity).reverse();
  waiting.sort((a, b) => rankOf(a) - rankOf(b));
  const receipts = purchases.filter((each) => each.state !== "asked" || decided.has(each.purchase_id));
  const named = purchases.filter((each) => each.purchase_id === linked);
  const shown = view === "waiting" ? waiting : view === "receipts" ? receipts : named;
  const others = purchases.filter((each) => needsHer(each) && each.purchase_id !== linked).length;
  const [focused, decidedCard] = [document.activeElement, document.getElementById(lastDecided)];

  const isList = view !== "linked";
  find("#list-title").textContent = say(!isList ? "purchase" : view === "waiting" ? "waiting" : "receipts");
  find("#empty").textContent = say(
    !isList ? "notFound" : view === "waiting" ? "nothingWaiting" : "noReceipts",
  );
  find("#empty").hidden = shown.length > 0;
  find("#others").textContent = say("othersWaiting", others);
  find("#others").hidden = isList || others === 0;
  find("#more").hidden = view !== "receipts" || !overview.has_more;
  find("#export").hidden = view !== "receipts" || shown.length === 0;
  show(
    find("#cards"),
    shown.map((each) => entry(each, overview)),
  );

  const result = document.getElementById(lastDecided);
  if (result && decidedCard && result !== decidedCard) {
    result.scrollIntoView({ block: "nearest" });
    result.focus({ preventScroll: true });
    lastDecided = "";
  } else if (!isList && (focused === document.body || !focused?.isConnected)) {
    document.getElementById(linked)?.focus({ preventScroll: true });
  } else if (!focused?.isConnected) find("#list-title").focus({ preventScroll: true });
}

/** @param {Purchase} purchase @param {Overview} overview */
function entry(purchase, { earlier: all, rules }) {
  const id = purchase.purchase_id;
  const earlier = all.find((each) => each.purchase_id === purchase.earlier_id);
  const draw = () => {
    // The same element goes on into the next card, which may be drawn before a refusal is told.
    const problem =
      /** @type {HTMLElement | null} */ (
        document.querySelector(`#${CSS.escape(id)}[aria-busy] > .problem`)
      ) ?? make("p", { className: "problem", role: "alert" });
    /** @type {Decision} */
    const decision = (caption, verb, typed = () => ({}), className = "") =>
      onPress(make("button", { type: "button", className }, caption), problem, async () => {
        decided.set(id, rankOf(purchase));
        lastDecided = id;
        await send("POST", `/v1/purchases/${id}/${verb}`, typed()).finally(refresh);
      });
    const parts =
      purchase.state === "asked"
        ? questionParts(purchase, earlier, rules, decision)
        : receiptParts(purchase, rules, decision);
    const ariaLabel = `${totalOf(purchase)}, ${hostOf(purchase.merchant)}`;
    return make("article", { className: "card", ariaLabel, tabIndex: -1 }, ...parts, problem);
  };
  return { id, key: JSON.stringify([purchase, earlier, rules, language()]), draw };
}
