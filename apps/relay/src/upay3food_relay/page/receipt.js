/** A purchase that has been decided: how it stands, what the shop answered, and what she can still say. */

import { make, notice, row, theirs } from "./dom.js";
import { picture } from "./picture.js";
import { pixParts } from "./pix.js";
import { accountNotice, amountFields } from "./question.js";
import { quoteRows } from "./quote.js";
import { hasALimit } from "./rules.js";
import { shopHeading } from "./shop.js";
import { choices, laterCharge, termRows } from "./terms.js";
import { figure, money, say, time, totalOf } from "./words.js";

/** @typedef {import("./wire.js").Purchase} Purchase */
/** @typedef {import("./wire.js").Rules} Rules */
/** @typedef {import("./lists.js").Decision} Decision */
/** @typedef {import("./words.js").Phrase} Phrase */

/**
 * Each one's colour, and what only she can settle: the advice, her no and her yes.
 * @type {Partial<Record<Purchase["standing"], [string, Phrase?, Phrase?, Phrase?]>>}
 */
const STANDINGS = {
  approved: ["good"],
  ordered: ["good"],
  paid: ["good"],
  bank_waiting: ["warn", "bankIsWaiting", "wasNotPaid", "wasPaid"],
  unknown: ["warn", "inDoubt", "wasNotPaid", "wasPaid"],
  unconfirmed: ["warn", "noConfirmation", "wasNotPaid", "wasPaid"],
  pix_to_pay: ["warn", undefined, "iDidNot", "iPaid"],
  pix_unconfirmed: ["warn", "pixGone", "iDidNot", "iPaid"],
  unapproved: ["bad", "paused", "wasNotPaid", "wasPaid"],
  card_sent: ["warn"],
  declined: ["bad"],
};

/** @param {Purchase} purchase @param {Rules} rules @param {Decision} decision */
export function receiptParts(purchase, rules, decision) {
  const { kind, state, standing, spent, new_account: account, can_withdraw } = purchase;
  const [tone = "", advice, no, yes] = STANDINGS[standing] ?? [];
  const isSpent = ["approved", "ordered", "unknown"].includes(state);
  const countsOtherwise =
    spent && (spent.cents !== purchase.total_cents || spent.currency !== purchase.currency);
  return [
    shopHeading(purchase),
    row(make("span", `tag standing ${tone}`, say(standing)), make("strong", "", totalOf(purchase))),
    countsOtherwise && row(say("countsAs"), make("strong", "", money(spent.cents, spent))),
    laterCharge(purchase),
    isSpent && kind === "unapproved_order" && notice("bad", say("wentUnapproved")),
    ...pixParts(purchase),
    ...answerParts(purchase),
    make("p", "soft", [time(purchase.asked_at), story(purchase, isSpent)].filter(Boolean).join(" · ")),
    isSpent && accountNotice(purchase),
    isSpent && account && decision(say("acceptAccount"), "approve", () => ({ account: account.digest })),
    purchase.has_picture && picture(purchase.purchase_id),
    advice && !purchase.pix && notice("warn", say(advice)),
    no &&
      yes &&
      make(
        "div",
        "pair",
        decision(say(no), "resolve", () => ({ paid: false })),
        decision(say(yes), "resolve", () => ({ paid: true })),
      ),
    can_withdraw && !purchase.has_pix && decision(say("takeBack"), "deny"),
    purchase.can_undo && decision(say("undo"), "undo"),
    kind !== "authorization" &&
      make(
        "details",
        { open: standing === "unapproved" },
        make("summary", "", say("details")),
        make("div", "cards", quoteRows(purchase), termRows(purchase, false), choices(purchase)),
      ),
    !["approved", "sending"].includes(standing) && correction(purchase, rules, decision),
  ];
}

/** Who approved it, and how it ended. @param {Purchase} purchase @param {boolean} isSpent */
function story(purchase, isSpent) {
  const { kind, approved_by, order_sent, card_sent, said_paid, is_withdrawn, is_replaced } = purchase;
  const card = (purchase.card_status ?? 0) >= 400 ? "cardDeclined" : "cardWent";
  const isPlainlyOver = !isSpent && order_sent === "no" && said_paid === null;
  const sentences = [
    isSpent && approved_by && say(kind === "authorization" ? "inAdvance" : approved_by),
    purchase.state === "approved" && say("goodUntil", time(purchase.expires_at)),
    card_sent === "yes" && say(card),
    is_withdrawn && say("tookBack"),
    is_replaced && say("replaced"),
    isPlainlyOver && say(card_sent === "no" ? "nothingWent" : "noOrderSeen"),
    purchase.standing === "card_sent" && say("noOrderSeen"),
    said_paid === false && say(purchase.has_pix ? "saidNotPaid" : "saidNotOrdered"),
    said_paid && say("saidSo"),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Purchase} purchase */
function answerParts({ receipt, confirmed }) {
  if (!receipt) return [];
  const total = confirmed ? money(confirmed.cents, confirmed) : say("notSeen");
  return [
    receipt.total_differs && notice("bad", say("totalDiffers", total)),
    make(
      "div",
      "answer",
      receipt.verdict !== "accepted" && row(say("theShop"), say(receipt.verdict)),
      row(say("orderNumber"), receipt.order_number ? theirs(receipt.order_number) : say("notSeen")),
      row(say("confirmedTotal"), total),
    ),
  ];
}

/** @param {Purchase} purchase @param {Rules} rules @param {Decision} decision */
function correction({ spent, confirmed, said_paid, currency, total_cents, minor_digits }, rules, decision) {
  const asked = total_cents === null ? null : { cents: total_cents, currency, minor_digits };
  const known = [said_paid ? spent : confirmed, spent, asked];
  const likely = known.find((each) => each && (each.currency === rules.currency || !hasALimit(rules)));
  const cost = amountFields(say("cost"), likely?.currency ?? rules.currency);
  cost.amount.value = likely ? figure(likely.cents, likely) : "";
  const typed = () => ({ paid: true, total: cost.amount.value, currency: cost.currency.value });
  return make(
    "details",
    "",
    make("summary", "", say("correct")),
    make(
      "div",
      "cards",
      cost.fields,
      decision(say("countThis"), "resolve", typed),
      spent && decision(say("notCharged"), "resolve", () => ({ paid: false })),
    ),
  );
}
