/** Logging in, the three views, and the pause. The address names the view, or one purchase. */

import { find } from "./dom.js";
import { forgetDecided, showCount, showPurchases } from "./lists.js";
import { hideNewKey, showLogins } from "./logins.js";
import { attempt, onPress, steadily } from "./presses.js";
import { download, isLoggedIn, logIn, send } from "./relay.js";
import { showRules, showSpending } from "./rules.js";
import { refresh, wanted, watch } from "./watching.js";
import { isPhrase, language, say, switchLanguage } from "./words.js";

const login = /** @type {HTMLFormElement} */ (find("#login"));
/** @type {import("./wire.js").Overview | undefined} */
let latest;

/** @param {import("./wire.js").Overview} overview */
function draw(overview) {
  latest = overview;
  const name = location.hash.slice(1) || "waiting";
  const view = ["waiting", "receipts", "settings"].includes(name) ? name : "linked";
  steadily(() => {
    document.body.dataset.view = view;
    find("nav").hidden = false;
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
    }
    // It keeps its place, so that a second tap finds nothing else there.
    const textContent = say(overview.paused ? "hasPaused" : "pause");
    Object.assign(find("#pause"), { hidden: false, disabled: overview.paused, textContent });
    find("#paused").hidden = !overview.paused;
    find("#purchases").hidden = view === "settings";
    find("#settings-view").hidden = view !== "settings";
    showCount(overview);
    showSpending(overview);
    if (view !== "settings") showPurchases(overview, view, name);
  });
  // A failure here is the relay's, which the next overview reports.
  if (view === "settings") Promise.allSettled([showRules(overview.rules), showLogins()]);
}

function start() {
  document.documentElement.lang = language();
  for (const each of document.querySelectorAll("[data-say]")) {
    const phrase = each.getAttribute("data-say") ?? "";
    if (isPhrase(phrase)) each.textContent = say(phrase);
  }
  for (const each of document.querySelectorAll(".problem, .saved")) each.replaceChildren();
  Object.assign(find("#language"), { textContent: say("otherCode"), ariaLabel: say("otherLanguage") });
  login.hidden = isLoggedIn();
  if (isLoggedIn()) watch(draw);
  else login.key.focus();
}

/** @param {string} path */
const setPause = (path) => async () => {
  await send("POST", path);
  await refresh();
  scrollTo(0, 0);
};

login.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  attempt(find("button", login), find(".problem", login), async () => {
    // Only ASCII fits in a header, and a key is nothing else. A whole pasted setting will do.
    await logIn(login.key.value.replace(/^\s*UPAY3FOOD_RELAY_OWNER_KEY=|[^!-~]/g, ""), language());
    login.reset();
    start();
  });
};
onPress(find("#pause"), find("#header-problem"), setPause("/v1/pause"));
onPress(find("#resume"), find("#header-problem"), setPause("/v1/resume"));
onPress(find("#export button"), find("#export .problem"), () => download("/v1/purchases.csv"));
onPress(find("#language"), find("#header-problem"), async () => {
  switchLanguage();
  start();
  if (isLoggedIn()) await send("PUT", "/v1/language", { language: language() });
});
onPress(find("#more"), find("#export .problem"), () => {
  wanted.limit += 50;
  return refresh();
});
window.onhashchange = () => {
  forgetDecided();
  hideNewKey();
  scrollTo(0, 0);
  if (latest) draw(latest);
  if (isLoggedIn()) refresh();
};
// A phone freezes a hidden tab, and its request with it.
document.onvisibilitychange = () => document.hidden || !isLoggedIn() || refresh();
start();
