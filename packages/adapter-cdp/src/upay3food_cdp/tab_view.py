"""The domain's `TabView`: one tab, as the guard reads it."""

import json
import time
from concurrent.futures import wait
from dataclasses import dataclass

from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.top_pages import Tab, TopPages
from upay3food_cdp.lock.host import LockHost
from upay3food_cdp.lock.tab_activity import TabActivity
from upay3food_cdp.pictures import picture_of
from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.checkout.browser import PageViews, Survey
from upay3food_domain.purchases.terms import TYPED_ADDRESS, Terms
from upay3food_domain.reading.page import Page

_TOP_SECONDS = 10.0
_FRAME_SECONDS = 2.0
_UPDATE_SECONDS = 10.0


@dataclass(frozen=True)
class BrowserParts:
    """What all views of a browser share. Without `watch` no page is read; without `lock` no press is held."""

    connection: Connection
    pages: TopPages
    watch: PageWatch | None
    lock: LockHost | None


class CdpTabView:
    """Reads one tab, for as long as it stays at the origin that it showed when the view was made."""

    _awaits_updates = True
    """Whether to wait for cart updates before reading. A held request does not: it may be the update."""
    _leaving: str | None = None
    """The frame whose navigation is held. It cannot be asked anything meanwhile."""

    def __init__(self, browser: BrowserParts, tab: Tab | None) -> None:
        self._browser, self._found = browser, (tab, tab.origin if tab else None)

    def page_origin(self) -> str | None:
        return self._top_page()[1]

    def views(self) -> PageViews:
        (tab, origin), watch = self._top_page(), self._browser.watch
        if tab is None or watch is None:
            return PageViews(None)
        self._await_updates(tab)
        views = watch.views(tab, leaving=self._is_leaving(tab))
        # A tab that has gone on to another site says nothing of the page that sent the request.
        return views if tab.origin == origin else PageViews(None)

    def at_checkout(self) -> bool:
        return self._survey("kind").at_checkout

    def survey(self) -> Survey:
        return self._survey("all")

    def page_after(self) -> tuple[Page, Survey] | None:
        tab, watch = self._top_page()[0], self._browser.watch
        page = watch.read_if_responsive(tab) if tab and watch else None
        return (page, self._survey("errors", is_later=True)) if page else None

    def picture(self) -> bytes | None:
        tab = self._top_page()[0]
        return (
            picture_of(self._browser.connection, tab.session, whole=not self._is_leaving(tab))
            if tab
            else None
        )

    def explain(self, line: str) -> None:
        # Agents' tools show the console messages of the page's own world only.
        if tab := self._top_page()[0]:
            said = {"expression": f"console.error({json.dumps(line)})", "silent": True}
            self._browser.connection.send("Runtime.evaluate", said, tab.session)

    def _top_page(self) -> tuple[Tab | None, str | None]:
        return self._found

    def _is_leaving(self, tab: Tab) -> bool:
        return self._leaving == tab.id

    def _await_updates(self, tab: Tab) -> None:
        lock, deadline = self._browser.lock, time.monotonic() + _UPDATE_SECONDS
        while self._awaits_updates and lock and lock.of(tab).updates and time.monotonic() < deadline:
            time.sleep(0.01)

    def _survey(self, depth: str, *, is_later: bool = False) -> Survey:
        tab, lock, watch = self._top_page()[0], self._browser.lock, self._browser.watch
        if tab is None or lock is None or watch is None:
            return Survey()
        activity = lock.of(tab)
        if self._is_leaving(tab) and not is_later:
            # The lock reports its survey just before the page reports this capture.
            watch.capture_at_leaving(tab)
            seen, is_whole = _surveys_at_leaving(activity)
        else:
            patience = _FRAME_SECONDS if is_later or depth == "kind" else _TOP_SECONDS
            seen, is_whole = _surveys_now(lock, activity, depth, patience, self._leaving)
        choices = [frame["choices"] for frame in seen if frame.get("choices")]
        errors = frozenset(error for frame in seen for error in frame.get("errors", ()))
        restored = [frame["restored"] for frame in seen if frame.get("restored")]
        is_behind = any(map(activity.is_older_than_a_press, restored))
        is_updating = self._awaits_updates and bool(activity.updates)
        return Survey(
            at_checkout=activity.at_checkout,
            controls=frozenset(key for frame in seen for key in frame.get("controls", ())),
            site_name=(seen[0].get("site") if seen else None) or "",
            errors=errors | activity.since_delivery.errors,
            terms=_terms(choices, activity.typed_address),
            quantities=frozenset(count for frame in choices for count in frame["quantities"]),
            is_whole=is_whole,
            is_stale=is_behind or is_updating or lock.is_stale(activity),
            used_a_socket=activity.since_delivery.used_a_socket,
        )


def _surveys_now(
    lock: LockHost, activity: TabActivity, depth: str, patience: float, leaving: str | None
) -> tuple[list[Params], bool]:
    """Each frame's survey, the top frame's first, and whether that and every checkout frame answered."""
    top = activity.tab.id
    frames = sorted(activity.frames.copy().values(), key=lambda frame: frame.id != top)
    answers = {frame.id: lock.call(frame, f"survey('{depth}')") for frame in frames}
    needed = {top, *(frame for frame in answers if activity.kinds.get(frame) == "checkout")} - {leaving}
    wait([answer for frame, answer in answers.items() if frame in needed], patience)
    wait(answers.values(), _FRAME_SECONDS)
    results = {
        frame: each.result() for frame, each in answers.items() if each.done() and not each.exception()
    }
    seen = {
        frame: each["result"]["value"] for frame, each in results.items() if "exceptionDetails" not in each
    }
    # A frame that has gone since it was asked shows nothing.
    return list(seen.values()), needed & {top, *activity.frames.copy()} <= seen.keys()


def _surveys_at_leaving(activity: TabActivity) -> tuple[list[Params], bool]:
    """The same, from what each frame reported as the tab began to leave."""
    top, surveys = activity.tab.id, activity.surveys_at_leaving.copy()
    in_order = sorted(surveys, key=lambda frame: frame != top)
    return [surveys[frame] or {} for frame in in_order], top in surveys and all(surveys.values())


def _terms(choices: list[Params], typed_address: str) -> Terms:
    """Merge the frames' choices. Where they differ, the top frame's counts."""
    named = ("deliver_to", "pay_with", "recurring")
    first = [next((frame[name] for frame in choices if frame.get(name)), None) for name in named]
    chosen = {name: value for frame in reversed(choices) for name, value in frame["chosen"].items()}
    if choices and typed_address and not first[0]:
        chosen[TYPED_ADDRESS] = typed_address
    return Terms(first[0], first[1], first[2], chosen)
