/** The two lists: what needs the owner, and all the rest. */

import { find, make, show } from "./dom.js";
import { questionParts } from "./question.js";
import { receiptParts, standingOf } from "./receipt.js";
import { send } from "./relay.js";
import { language, say, sayProblem, shopName, totalOf } from "./words.js";

/** @typedef {import("./relay.js").Purchase} Purchase */
/** @typedef {import("./relay.js").Overview} Overview */

const STEADYING_MILLISECONDS = 700;
let steadying = 0;

/** @param {Overview} overview */
export function showLists(overview) {
  const needsHer = (/** @type {Purchase} */ each) =>
    ["unapproved", "asked", "unknown"].includes(standingOf(each, overview.now)) ||
    each.bank_is_waiting ||
    each.pix?.code;
  // What pauses all buying comes first. Questions go oldest first, so a new one is below the one she is reading.
  const rank = (/** @type {Purchase} */ each) =>
    each.kind === "unapproved_order" ? 0 : each.state === "asked" ? 1 : 2;
  const place = (/** @type {Purchase} */ each) => `${rank(each)} ${each.changed_at}`;
  const waiting = overview.purchases.filter(needsHer).sort((a, b) => place(a).localeCompare(place(b)));
  const rest = overview.purchases.filter((each) => !needsHer(each));
  const news = waiting.findLast((each) => !document.getElementById(each.purchase_id));
  const [list, focused] = [find("#waiting"), document.activeElement];

  const entries = (/** @type {Purchase[]} */ purchases) => purchases.map((each) => entry(each, overview));
  if (show(list, entries(waiting))) steady(list);
  show(find("#history"), entries(rest));
  find("#nothing-waiting").hidden = waiting.length > 0;
  find("#no-history").hidden = rest.length > 0;
  find("#more").hidden = !overview.has_more;

  document.title = waiting.length ? `(${waiting.length}) upay3food` : "upay3food";
  if (news) {
    find("#announcement").textContent = say("newQuestion", totalOf(news), shopName(news.merchant));
  }
  if (focused && !focused.isConnected) find("#waiting-title").focus({ preventScroll: true });
}

/** A card that has just moved under her finger cannot be approved by a tap meant for another. */
function steady(/** @type {HTMLElement} */ list) {
  /** @param {boolean} isOff */
  const turn = (isOff) => {
    for (const each of list.querySelectorAll("button.main")) each.ariaDisabled = String(isOff);
  };
  turn(true);
  clearTimeout(steadying);
  steadying = setTimeout(() => turn(false), STEADYING_MILLISECONDS);
}

/** @param {Purchase} purchase @param {Overview} overview */
function entry(purchase, overview) {
  const earlier = overview.earlier.find((each) => each.purchase_id === purchase.earlier_id);
  const standing = standingOf(purchase, overview.now);
  const draw = () => {
    const problem = make("p", { className: "problem", role: "alert" });
    /** @type {import("./question.js").Decide} */
    const decide = (verb, body = {}) =>
      send("POST", `/v1/purchases/${purchase.purchase_id}/${verb}`, body).catch((error) =>
        problem.replaceChildren(sayProblem(error)),
      );
    const parts =
      standing === "asked"
        ? questionParts(purchase, earlier, overview.rules.currency, decide)
        : receiptParts(purchase, standing, decide);
    const ariaLabel = `${totalOf(purchase)}, ${shopName(purchase.merchant)}`;
    return make("article", { className: "card", ariaLabel, tabIndex: -1 }, ...parts, problem);
  };
  return { id: purchase.purchase_id, key: JSON.stringify([purchase, earlier, standing, language()]), draw };
}
