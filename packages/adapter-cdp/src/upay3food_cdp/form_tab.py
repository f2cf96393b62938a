"""Reading and filling the form fields of a tab and its frames, from an isolated world."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from upay3food_cdp.protocol.connection import CommandRefused, Connection
from upay3food_cdp.protocol.tab_session import attached
from upay3food_domain.cards.forms.fields import Field
from upay3food_domain.errors import BrowserError
from upay3food_domain.web.origins import origin_of

_WORLD = "upay3food-forms"
_SECONDS = 10.0
_DEEPEST_FRAME = 4


@contextmanager
def form_tabs(cdp_url: str, origin: str) -> Iterator[list["CdpFormTab"]]:
    """The tabs whose top page is at `origin`."""
    with Connection.open(cdp_url, timeout=_SECONDS) as connection, ExitStack() as sessions:
        yield [
            CdpFormTab(connection, target["targetId"], sessions)
            for target in connection.call("Target.getTargets", timeout=_SECONDS)["targetInfos"]
            if target["type"] == "page" and not target.get("subtype") and origin_of(target["url"]) == origin
        ]


@dataclass(frozen=True, slots=True)
class _Frame:
    """One frame's document. `handle` is the id of the object that form_fields.js returned there."""

    connection: Connection
    session: str
    handle: str

    def ask(self, verb: str, *arguments: object, by_value: bool = True) -> Any:
        call = {
            "objectId": self.handle,
            "functionDeclaration": f"function (...given) {{ return this.{verb}(...given); }}",
            "arguments": [{"value": argument} for argument in arguments],
            "returnByValue": by_value,
        }
        answer = self.connection.call("Runtime.callFunctionOn", call, self.session, _SECONDS)
        if "exceptionDetails" in answer:
            raise BrowserError("tab.form_changed")
        return answer["result"].get("value" if by_value else "objectId")


class CdpFormTab:
    """The fields of one tab. A field's `ref` is valid until the next call of `fields`."""

    def __init__(self, connection: Connection, tab: str, sessions: ExitStack) -> None:
        self._connection, self._tab, self._sessions = connection, tab, sessions
        self._script = files(__package__).joinpath("form_fields.js").read_text(encoding="utf-8")
        self._places: list[tuple[_Frame, int]] = []

    def fields(self) -> list[Field]:
        self._places = []
        return self._fields_of(self._enter_frame(self._tab, None), depth=0)

    def enter(self, field: Field, text: str, *, by_key: bool = False) -> None:
        frame, place = self._places[field.ref]
        keys = text if by_key and field.kind == "text" else ""
        frame.ask("replace", place, "" if keys else text)
        for key in keys:
            frame.ask("press", place, key)
        frame.ask("leave", place)

    def value_of(self, field: Field) -> str:
        frame, place = self._places[field.ref]
        return str(frame.ask("read", place))

    def _fields_of(self, frame: _Frame, depth: int) -> list[Field]:
        fields = []
        for place, told in enumerate(frame.ask("describe")):
            field = Field(ref=len(self._places), **told | {"options": tuple(map(tuple, told["options"]))})
            self._places.append((frame, place))
            fields.append(field)
            if field.kind == "frame" and field.usable and depth < _DEEPEST_FRAME:
                # A frame that is loading or leaving has no fields yet.
                with suppress(CommandRefused):
                    fields += _named_after(field, self._fields_of(self._inside(frame, place), depth + 1))
        return fields

    def _inside(self, frame: _Frame, place: int) -> _Frame:
        element = {"objectId": frame.ask("element", place, by_value=False)}
        node = self._connection.call("DOM.describeNode", element, frame.session, _SECONDS)["node"]
        return self._enter_frame(
            node.get("frameId", ""), frame.session if "contentDocument" in node else None
        )

    def _enter_frame(self, frame_id: str, session: str | None) -> _Frame:
        """With no session, the frame has a process and a target of its own."""
        call = self._connection.call
        session = session or self._sessions.enter_context(attached(self._connection, frame_id))
        world = call(
            "Page.createIsolatedWorld", {"frameId": frame_id, "worldName": _WORLD}, session, _SECONDS
        )
        script = {"expression": self._script, "contextId": world["executionContextId"]}
        handle = call("Runtime.evaluate", script, session, _SECONDS)["result"]["objectId"]
        return _Frame(self._connection, session, handle)


def _named_after(frame: Field, fields: list[Field]) -> list[Field]:
    """A processor's frame often holds one unnamed field, which the frame's own label describes."""
    if sum(field.usable for field in fields) != 1:
        return fields
    return [replace(field, frame=f"{frame.label} {frame.names}") for field in fields]
