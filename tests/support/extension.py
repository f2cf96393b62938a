"""The real extension and its real host, installed as a user installs them, in a real Chromium."""

import contextlib
import shutil
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import BrowserContext, Error, Page, Playwright, expect, sync_playwright

from support.chromium import Chromium, running_chromium
from support.command import json_lines, upay3food
from support.waiting import wait_until
from upay3food_extension.web_folder import extension_id

BADGE = "upay3food-agent-badge"
PATIENCE_MS = 60_000


@dataclass
class Extension:
    playwright: Playwright
    chromium: Chromium
    context: BrowserContext
    id: str
    home: Path
    host_manifest: Path
    backstage: Page
    """A page of the extension's origin with no script of its own, from which tests call `chrome.*`."""

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def settings(self):
        page = self.open(f"chrome-extension://{self.id}/settings/settings.html")
        page.wait_for_selector("main[aria-busy=false]")
        return page

    def welcome(self):
        """The first-run page, which the extension opens by itself."""

        def opened():
            self.backstage.evaluate("0")  # Playwright learns of a new page only during a call.
            return [page for page in self.context.pages if page.url.endswith("/welcome.html")]

        return wait_until(opened, "the first-run page")[0]

    def ask_worker(self, message_type, **fields):
        script = "(message) => chrome.runtime.sendMessage(message)"
        return self.backstage.evaluate(script, {"type": message_type, **fields})

    def totals(self):
        """What is recorded, newest first, by whoever keeps the history."""
        return [seen["total_cents"] for seen in self.ask_worker("HISTORY")["result"]["observations"]]

    def engine_is_running(self):
        script = "chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })"
        return bool(self.backstage.evaluate(script))

    def let_engine_idle(self):
        """Brings forward the alarm that the engine's last question set."""
        assert self.backstage.evaluate("chrome.alarms.get('engine-idle')")
        self.backstage.evaluate("chrome.alarms.create('engine-idle', { when: Date.now() })")
        wait_until(lambda: not self.engine_is_running(), "the engine to be let go")

    def click_toolbar_button(self, page):
        """Unlike `openPopup`, this grants `activeTab`."""
        devtools = self.context.browser.new_browser_cdp_session()
        tabs = devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        (tab,) = [tab for tab in tabs if tab["url"] == page.url]
        devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab["targetId"]})
        devtools.detach()

    def toolbar(self, page):
        """The mark on the toolbar button over this tab, and its tooltip."""
        page.bring_to_front()
        return self.backstage.evaluate("""async () => {
            const [{ id: tabId }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
            return Promise.all([chrome.action.getBadgeText({ tabId }), chrome.action.getTitle({ tabId })]);
        }""")

    def allow_beforehand(self, pattern):
        """No test can reach Chrome's prompt; allowing the site under "Site access" answers it early."""
        manager = self.open("chrome://extensions")
        manager.evaluate(
            "([id, site]) => chrome.developerPrivate.addHostPermission(id, site)", [self.id, pattern]
        )
        manager.close()

    def snapshot(self, page):
        """What the host makes of this tab now, asked for as the popup asks."""
        answer = self.ask_tab(page, "GET_SNAPSHOT")
        assert answer["ok"], answer
        return answer["result"]

    def ask_tab(self, page, message_type):
        page.bring_to_front()
        script = """async (type) => {
            const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
            return chrome.tabs.sendMessage(tab.id, { type }).catch(() => null);
        }"""
        return wait_until(lambda: self.backstage.evaluate(script, message_type), "the content script")

    @contextlib.contextmanager
    def popup(self, page, *, open_it=None):
        """The toolbar's own popup over this tab. Playwright sees one only if it connects afterwards."""
        page.bring_to_front()
        if open_it:
            open_it()
        else:
            self.backstage.evaluate("chrome.action.openPopup()")
        wait_until(self._popup_is_open, "the popup to open")
        browser = self.playwright.chromium.connect_over_cdp(self.chromium.cdp_url)
        try:
            (popup,) = [found for found in browser.contexts[0].pages if found.url.endswith("/popup.html")]
            popup.set_default_timeout(PATIENCE_MS)
            popup.wait_for_selector("#page[aria-busy=false]")
            yield popup
            with contextlib.suppress(Error):
                popup.evaluate("window.close()")
        finally:
            browser.close()
        wait_until(lambda: not self._popup_is_open(), "the popup to close")

    def _popup_is_open(self):
        return self.backstage.evaluate(
            "chrome.extension.getViews({ type: 'popup' })[0]?.document.readyState === 'complete'"
        )

    def in_badge(self, page, function):
        """Call a function on the badge's closed shadow root, which only DevTools reaches. None if absent."""
        devtools = self.context.new_cdp_session(page)
        try:
            host = devtools.send("Runtime.evaluate", {"expression": f"document.querySelector('{BADGE}')"})
            if "objectId" not in host["result"]:
                return None
            node = devtools.send("DOM.describeNode", {"objectId": host["result"]["objectId"], "pierce": True})
            (root,) = node["node"]["shadowRoots"]
            handle = devtools.send("DOM.resolveNode", {"backendNodeId": root["backendNodeId"]})["object"]
            call = {"objectId": handle["objectId"], "functionDeclaration": function, "returnByValue": True}
            return devtools.send("Runtime.callFunctionOn", call)["result"].get("value")
        finally:
            devtools.detach()

    def badge_text(self, page):
        text = self.in_badge(page, "function () { return this.querySelector('.open').innerText }")
        return " ".join((text or "").split())

    def badge_box(self, page, part=".badge"):
        script = f"function () {{ return this.querySelector('{part}').getBoundingClientRect().toJSON() }}"
        return self.in_badge(page, script)

    def click_badge(self, page, part):
        box = self.badge_box(page, part)
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def wait_for_badge(self, page, text):
        wait_until(lambda: text in self.badge_text(page), f"the badge to say {text!r}")

    def command(self, *arguments):
        """The command line, on the host's own data."""
        return upay3food(*arguments, env={"UPAY3FOOD_HOME": str(self.home)})

    def history(self):
        return json_lines(self.command("history", "--json"))

    def hosts(self):
        """The host processes that this browser started."""
        found = []
        for process in psutil.Process(self.chromium.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if "upay3food.native_host" in process.cmdline():
                    found.append(process)
        return found

    def quit(self):
        """As a user does, so that the browser saves its tabs."""
        with contextlib.suppress(Error):
            self.context.browser.new_browser_cdp_session().send("Browser.close")
        self.chromium.process.wait(PATIENCE_MS / 1000)

    def start_afresh(self):
        """Back to a new user's state, so that the tests of a file can share one browser."""
        for page in self.context.pages:
            if page != self.backstage:
                page.close()
        self.backstage.evaluate("chrome.storage.local.clear()")
        answer = self.ask_worker("FORGET_ALL")
        assert answer["ok"], answer


def misstate_total(page, text):
    """The practice checkout shows this total, whatever its rows add up to."""
    total = page.locator(".checkout__order .restaurant-cart-footer__total > :last-child")
    total.evaluate("(total, text) => total.textContent = text", text)


def install_host(folder: Path):
    """Runs `extension install` for the browser profile in this folder, and gives what it printed."""
    (profile := folder / "profile").mkdir(parents=True, exist_ok=True)
    home = {"UPAY3FOOD_HOME": str(folder / "home")}
    result = upay3food("extension", "install", "--user-data-dir", profile, "--json", env=home)
    assert result.returncode == 0, result.stderr
    (installed,) = json_lines(result)
    return installed


@contextlib.contextmanager
def running_extension(folder: Path, *flags, mappings=(), language="pt_BR", packed: Path | None = None):
    """With its host, or from a `packed` zip with none. The same folder again is the same browser, restarted.

    Chromium takes its language from the system, so the loaded copy keeps one set of messages.
    """
    profile = folder / "profile"
    is_new = not (profile / "Default").exists()
    profile.mkdir(parents=True, exist_ok=True)
    if packed:
        shutil.rmtree(loaded := folder / "unpacked", ignore_errors=True)
        shutil.unpack_archive(packed, loaded)
    else:
        loaded = Path(install_host(folder)["extension_dir"])
    for other in (loaded / "_locales").iterdir():
        if other.name != language:
            shutil.copy(loaded / "_locales" / language / "messages.json", other)

    flags = (f"--load-extension={loaded}", "--window-size=1280,860", *flags)
    flags += ("--enable-unsafe-extension-debugging",)
    expect.set_options(timeout=PATIENCE_MS)
    with running_chromium(profile, *flags, mappings=mappings) as chromium, sync_playwright() as playwright:
        context = playwright.chromium.connect_over_cdp(chromium.cdp_url).contexts[0]
        context.set_default_timeout(PATIENCE_MS)
        backstage = context.new_page()

        def has_loaded():
            with contextlib.suppress(Error):
                backstage.goto(f"chrome-extension://{extension_id()}/manifest.json")
                return backstage.evaluate("chrome.runtime.id")

        wait_until(has_loaded, "the extension to load")
        manifest = profile / "NativeMessagingHosts" / "com.upay3food.host.json"
        extension = Extension(
            playwright, chromium, context, extension_id(), folder / "home", manifest, backstage
        )
        if is_new:
            extension.welcome().wait_for_selector("#verdict[aria-busy=false]")
        yield extension
