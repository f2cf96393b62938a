/** Logging in, and keeping the page as the relay has it. */

import { find } from "./dom.js";
import { showLists } from "./lists.js";
import { call, isLoggedIn, logIn, logOut, Refusal } from "./relay.js";
import { showRules, showSpending } from "./rules.js";
import { isPhrase, language, say, sayProblem, switchLanguage } from "./words.js";

const login = /** @type {HTMLFormElement} */ (find("#login"));
let watching = new AbortController();
let limit = 20;

function start() {
  document.documentElement.lang = language();
  for (const each of document.querySelectorAll("[data-say]")) {
    const phrase = each.getAttribute("data-say") ?? "";
    if (isPhrase(phrase)) each.textContent = say(phrase);
  }
  find("#language").textContent = say("otherLanguage");
  login.hidden = isLoggedIn();
  find("#log-out").hidden = !isLoggedIn();
  watching.abort();
  watching = new AbortController();
  if (isLoggedIn()) watch(watching.signal);
  else login.key.focus();
}

/** Each request is answered at the next change. @param {AbortSignal} stopped */
async function watch(stopped) {
  let since = "";
  while (!stopped.aborted) {
    try {
      const signal = AbortSignal.any([stopped, AbortSignal.timeout(35_000)]);
      /** @type {import("./relay.js").Overview} */
      const overview = await (await call(`/v1/overview?limit=${limit}${since}`, { signal })).json();
      const isFirst = find("#inside").hidden;
      since = `&wait=25&after=${overview.revision}`;
      find("#offline").hidden = true;
      find("#inside").hidden = false;
      showLists(overview);
      showSpending(overview);
      showRules(overview.rules);
      if (isFirst) goToLinked();
    } catch (error) {
      if (stopped.aborted) return;
      if (error instanceof Refusal && error.status === 401) return leave();
      since = "";
      find("#offline").hidden = false;
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

function goToLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  linked?.scrollIntoView({ block: "nearest" });
  linked?.focus({ preventScroll: true });
}

function leave() {
  logOut();
  location.reload();
}

login.onsubmit = async (/** @type {Event} */ event) => {
  event.preventDefault();
  try {
    // Only ASCII fits in a header, and a key is nothing else. A whole pasted setting will do.
    await logIn(login.key.value.replace(/^\s*UPAY3FOOD_RELAY_OWNER_KEY=|[^!-~]/g, ""));
    login.reset();
    start();
  } catch (error) {
    find(".problem", login).replaceChildren(sayProblem(error));
  }
};
find("#log-out").onclick = leave;
find("#language").onclick = () => {
  switchLanguage();
  start();
};
find("#more").onclick = () => {
  limit += 50;
  start();
};
// A phone freezes a hidden tab, and its request with it.
document.onvisibilitychange = () => document.hidden || start();
start();
