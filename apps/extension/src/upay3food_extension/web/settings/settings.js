// Settings live in a tab: Chrome's permission prompt would close the popup before it could be answered.

import { byId } from "../shared/dom.js";
import { loadPreferences, savePreferences } from "../shared/preferences.js";
import { translatePage } from "../shared/words.js";
import { setUpData } from "./data.js";
import { setUpImport } from "./import.js";
import { setUpSites } from "./sites.js";
import { setUpUpload } from "./upload.js";

translatePage();
const debug = /** @type {HTMLInputElement} */ (byId("debug"));
debug.checked = (await loadPreferences()).debug;
debug.addEventListener("change", () => savePreferences({ debug: debug.checked }));
setUpData();
setUpImport();
await Promise.all([setUpUpload(), setUpSites()]);
document.querySelector("main")?.setAttribute("aria-busy", "false");
