"""Opens saved pages with scripts and the network off, fills each one's card form, and says what went where.

Run as `python -m benchmarks.card_forms FILE...`. The pages have no labels for this: judge the list.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from upay3food_cdp.form_tab import CdpFormTab
from upay3food_cdp.launch.browser_process import BrowserProcess
from upay3food_cdp.protocol.connection import Connection
from upay3food_cdp.protocol.tab_session import attached
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.cards.forms.filling import fill_card
from upay3food_domain.cards.forms.form import find_form

_CARD = Card("4242424242424242", 7, 2029, "123")
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--window-size=1366,900",
)


def opened(files: list[Path]) -> Iterator[tuple[Path, CdpFormTab]]:
    with (
        BrowserProcess.start(None, headless=True, args=_FLAGS) as browser,
        Connection.open(browser.ws_url) as cdp,
    ):
        tab = cdp.call("Target.createTarget", {"url": "about:blank"})["targetId"]
        with attached(cdp, tab) as session:
            cdp.call("Emulation.setScriptExecutionDisabled", {"value": True}, session)
            for file in files:
                cdp.call("Page.navigate", {"url": file.resolve().as_uri()}, session)
                ready = {"expression": "document.readyState"}
                while cdp.call("Runtime.evaluate", ready, session)["result"]["value"] != "complete":
                    pass
                with ExitStack() as sessions:
                    yield file, CdpFormTab(cdp, tab, sessions)


def main() -> None:
    for file, tab in opened(sorted(map(Path, sys.argv[1:]))):
        try:
            form = find_form(tab.fields())
            fill_card(tab, _CARD, {})
            print(file.name, {str(part): field.names or field.label for part, field in form.items()})
        except CardFormRefused as refusal:
            if refusal.reason != "no_card_form":
                print(file.name, refusal.reason, refusal)


if __name__ == "__main__":
    main()
