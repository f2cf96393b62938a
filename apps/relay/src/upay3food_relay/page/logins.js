/** Her logins, and the agent's key. */

import { find, make, row, show, theirs } from "./dom.js";
import { copyable, onPress, steadily } from "./presses.js";
import { call, forgetLogin, leave, loginId, Refusal, send } from "./relay.js";
import { refresh } from "./watching.js";
import { language, say, time } from "./words.js";

const problem = find("#logins .problem");

export async function showLogins() {
  /** @type {{logins: {id: string, device: string, began_at: string}[]}} */
  const { logins } = await (await call("/v1/logins")).json();
  const entries = logins.map(({ id, device, began_at }) => {
    const isThis = id === loginId();
    const since = say(isThis ? "thisLogin" : "since", time(began_at));
    const draw = () =>
      row(
        make("div", "", device ? theirs(device) : say("unnamed"), make("p", "soft", since)),
        onPress(make("button", { type: "button" }, say(isThis ? "logOut" : "end")), problem, () => end(id)),
      );
    return { id: `login-${id}`, key: language(), draw };
  });
  steadily(() => show(find("#logins .cards"), entries));
}

/** This browser gives its own login up even if the relay cannot be told. @param {string} [id] Or else all. */
async function end(id) {
  const endsThis = !id || id === loginId();
  const ending = send("DELETE", id ? `/v1/logins/${id}` : "/v1/logins");
  if (!endsThis) return ending.then(showLogins);
  await ending.catch(() => {
    forgetLogin();
    throw new Refusal(0, { reason: "notEnded" });
  });
  leave();
}

onPress(find("#end-logins"), problem, () => end());
onPress(find("#replace-key"), find("#agent-key .problem"), async () => {
  const { api_key } = await (await send("POST", "/v1/agent-key")).json();
  find("#replace-key").hidden = true;
  find("#new-key").replaceChildren(
    make("p", "", say("newKey")),
    ...copyable(api_key, say("key"), say("copyKey")),
  );
  find("#new-key").scrollIntoView({ block: "nearest" });
  refresh();
});

/** The new key is shown only until she leaves the view. */
export function hideNewKey() {
  find("#new-key").replaceChildren();
  find("#replace-key").hidden = false;
  find("#agent-key").removeAttribute("open");
}
