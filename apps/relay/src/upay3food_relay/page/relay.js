/** The relay's routes, and the login that opens them. */

export class Refusal extends Error {
  /** @param {number} status @param {{error?: string, reason?: string, field?: string}} answer */
  constructor(status, answer) {
    super(answer.error);
    this.status = status;
    this.reason = answer.reason;
    this.field = answer.field;
  }
}

export const isLoggedIn = () => localStorage.getItem("login") !== null;
export const loginId = () => localStorage.getItem("login")?.split(".")[0];

/** This device's time zone. The offset serves a relay that does not know the zone's name. */
export const timeZone = () => ({
  time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  utc_offset_minutes: -new Date().getTimezoneOffset(),
});

export const forgetLogin = () => localStorage.removeItem("login");

export function leave() {
  forgetLogin();
  location.reload();
}

/** @param {string} key @param {string} language */
export async function logIn(key, language) {
  const body = JSON.stringify({ device: deviceName(), language, ...timeZone() });
  const answer = await call("/v1/logins", { method: "POST", headers: { "x-api-key": key }, body });
  localStorage.setItem("login", (await answer.json()).login);
}

/** Enough for her to tell her logins apart. Each browser also claims the names that follow its own. */
function deviceName() {
  const browsers = ["Edg", "Firefox", "Chrome", "Safari"];
  const systems = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
  const named = [browsers, systems].map((names) => names.find((name) => navigator.userAgent.includes(name)));
  return named.filter(Boolean).join(", ").replace("Edg", "Edge");
}

/** @param {string} path @param {RequestInit} options */
export async function call(path, options = {}) {
  const headers = { "x-login": localStorage.getItem("login") ?? "" };
  const answer = await fetch(path, { headers, ...options });
  if (!answer.ok) throw new Refusal(answer.status, await answer.json());
  return answer;
}

/** A decision that gets no answer must not look busy for ever. @param {string} method @param {string} path */
export const send = (method, path, body = {}) =>
  call(path, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(20_000) });

/** A plain link could not carry the login. @param {string} path */
export async function download(path) {
  const href = URL.createObjectURL(await (await call(path)).blob());
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
