// The native host: a Python process that the browser starts, where `upay3food extension install` has been run.

import { Line, persistently } from "./line.js";

const line = new Line(() => chrome.runtime.connectNative("com.upay3food.host"));

/** @param {import("../../../../types/messages").Request} request */
export function askHost(request) {
  return persistently(() => line.ask(request));
}
