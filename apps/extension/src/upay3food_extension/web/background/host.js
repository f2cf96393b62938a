// The native host: a Python process that the browser starts, where `upay3food extension install` has been run.

import { Connection, withOneRetry } from "./connection.js";

const connection = new Connection(() => chrome.runtime.connectNative("com.upay3food.host"));

/** @param {import("../../../../types/messages").Request} request */
export function askHost(request) {
  return withOneRetry(() => connection.ask(request));
}
