/** A purchase that has been decided: what was approved, what the shop answered, and what is left to do. */

import { button, make, notice, row, theirs } from "./dom.js";
import { picture } from "./picture.js";
import { accountNotice } from "./question.js";
import { quoteRows } from "./quote.js";
import { choices, laterCharge, termRows } from "./terms.js";
import { money, say, shopName, time, totalOf } from "./words.js";

/** @typedef {import("./relay.js").Purchase} Purchase */
/** @typedef {import("./question.js").Decide} Decide */
/** @typedef {Purchase["state"] | "sending" | "cardSent" | "declined" | "unapproved"} Standing */

const SENDING_MILLISECONDS = 90_000;
/** @type {Partial<Record<Standing, string>>} */
const TONES = { approved: "good", ordered: "good", unknown: "warn", declined: "bad", unapproved: "bad" };

/** The state, told more exactly. @param {Purchase} purchase @param {string} now @returns {Standing} */
export function standingOf({ kind, state, receipt, changed_at, card_status }, now) {
  if (state === "unknown" && kind === "unapproved_order") return "unapproved";
  const isFresh = Date.parse(now) - Date.parse(changed_at) < SENDING_MILLISECONDS;
  if (state === "unknown" && !receipt && isFresh) return "sending";
  if (state !== "ordered" || receipt?.verdict === "accepted" || !card_status) return state;
  return card_status >= 400 || receipt?.verdict === "rejected" ? "declined" : "cardSent";
}

/** @param {Purchase} purchase @param {Standing} standing @param {Decide} decide */
export function receiptParts(purchase, standing, decide) {
  const { kind, state, new_account: account } = purchase;
  const isSpent = ["approved", "ordered", "unknown"].includes(state);
  const when = [time(purchase.changed_at), decidedHow(purchase, isSpent)].filter(Boolean);
  const needsAnswer = standing === "unknown" || standing === "unapproved";
  const resolve = (/** @type {boolean} */ paid) => () => decide("resolve", { paid });
  return [
    make(
      "div",
      "row",
      make("h3", "", shopName(purchase.merchant)),
      make("span", `tag ${TONES[standing] ?? ""}`, say(standing)),
    ),
    row(make("span", "soft", when.join(" · ")), make("strong", "", totalOf(purchase))),
    laterCharge(purchase),
    isSpent && kind === "unapproved_order" && notice("bad", say("wentUnapproved")),
    ...answerParts(purchase),
    termRows(purchase, false),
    purchase.bank_is_waiting && notice("warn", say("bankIsWaiting")),
    ...(isSpent ? pixParts(purchase) : []),
    isSpent && accountNotice(purchase),
    isSpent && account && button(say("acceptAccount"), () => decide("approve", { account: account.digest })),
    kind !== "authorization" &&
      make(
        "details",
        { open: standing === "unapproved" },
        make("summary", "", say("details")),
        quoteRows(purchase),
        choices(purchase),
      ),
    purchase.has_picture && picture(purchase.purchase_id),
    state === "approved" && make("p", "soft", say("goodUntil", time(purchase.expires_at))),
    state === "approved" && button(say("takeBack"), () => decide("deny")),
    standing === "declined" && button(say("notCharged"), resolve(false)),
    standing === "unknown" && notice("warn", say("inDoubt")),
    standing === "unapproved" && notice("warn", say("paused")),
    needsAnswer &&
      make("div", "pair", button(say("wasNotPaid"), resolve(false)), button(say("wasPaid"), resolve(true))),
  ];
}

/** @param {Purchase} purchase @param {boolean} isSpent */
function decidedHow({ kind, approved_by, order_sent, card_sent }, isSpent) {
  if (!isSpent) return say(order_sent === "no" && card_sent === "no" ? "nothingWent" : "saidNotOrdered");
  return kind === "authorization" ? say("inAdvance") : approved_by && say(approved_by);
}

/** @param {Purchase} purchase */
function answerParts(purchase) {
  const { receipt, card_sent, card_status } = purchase;
  const card = card_sent === "yes" && say((card_status ?? 0) >= 400 ? "cardDeclined" : "cardWent");
  if (!receipt) return [card && make("p", "soft", `${card} ${say("noOrderSeen")}`)];
  const { confirmed_total_cents: cents, confirmed_currency: currency } = receipt;
  const minor_digits = purchase.confirmed_minor_digits;
  const confirmed = cents === null || !currency ? say("notSeen") : money(cents, { currency, minor_digits });
  return [
    receipt.total_differs && notice("bad", say("totalDiffers", confirmed)),
    make(
      "div",
      "",
      row(say("theShop"), say(receipt.verdict)),
      row(say("orderNumber"), receipt.order_number ? theirs(receipt.order_number) : say("notSeen")),
      row(say("confirmedTotal"), confirmed),
    ),
    card && make("p", "soft", card),
  ];
}

/** @param {Purchase} purchase */
function pixParts(purchase) {
  const { pix } = purchase;
  if (!pix) return [purchase.has_pix && make("p", "soft", say("pixGone"))];
  const amount = pix.amount_cents ? money(pix.amount_cents, { currency: "BRL", minor_digits: 2 }) : "";
  if (!pix.code || !pix.qr) return [notice("bad", say("pixDiffers", amount))];
  const line = make("input", {
    className: "code",
    readOnly: true,
    value: pix.code,
    ariaLabel: say("pixCode"),
  });
  const copy = button(say("copy"), () => {
    line.select();
    navigator.clipboard.writeText(line.value).then(() => copy.replaceChildren(say("copied")));
  });
  return [
    row(make("span", "", `${say("pixTo")} `, theirs(pix.payee ?? "?")), amount),
    make("img", { className: "qr", src: pix.qr, alt: say("pixQr") }),
    line,
    copy,
    !amount && notice("warn", say("pixNoAmount", money(purchase.total_cents ?? 0, purchase))),
    make("p", "soft", say("pixCheck")),
  ];
}
