/** The capture script's whole interface. It reports what is on screen, decides nothing and changes nothing. */

import { asJson, captureNow } from "./report.js";
import { captureInSlices } from "./slices.js";
import { watch } from "./watch.js";

Object.assign(globalThis, {
  upay3foodCapture: {
    now: () => asJson(captureNow()),
    inSlices: async () => asJson(await captureInSlices()),
    watch,
  },
});
