"""The addresses to which a card may go. `{shop}` stands for one label of a host, `{id}` for one segment."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import is_loopback, origin_of

SHOP = "{shop}"

_ORIGIN = r"(?i:(?P<scheme>https?)://(?P<host>[a-z0-9.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::[0-9]{1,5})?)"
_PATH = r"(?:/(?:[A-Za-z0-9_~-][A-Za-z0-9_.~-]*|\{id\}))+/?"
# Far stricter than any URL parser, so that no two parsers can disagree on where an accepted URL leads.
_URL = re.compile(rf"(?P<origin>{_ORIGIN})(?P<path>/[A-Za-z0-9_./~-]*)(?:\?[!\"$-~]*)?", re.ASCII)


class Destination(NamedTuple):
    origin: str
    path: str

    @classmethod
    def of(cls, url: str) -> "Destination | None":
        parts = _URL.fullmatch(url)
        origin = parts and origin_of(parts["origin"])
        return cls(origin, parts["path"]) if parts and origin else None

    def is_on(self, paths: Iterable[str]) -> bool:
        patterns = (re.escape(path).replace(r"\{id\}", "[A-Za-z0-9_-]+") for path in paths)
        return any(re.fullmatch(pattern, self.path) for pattern in patterns)

    def shop_at(self, origins: Iterable[str]) -> str | None:
        """The label that stands for `{shop}`: empty at an origin that has none, None at a foreign one."""
        for origin in origins:
            pattern = re.escape(origin).replace(re.escape(SHOP), "([a-z0-9][a-z0-9-]{0,62})")
            if found := re.fullmatch(pattern, self.origin):
                return "".join(found.groups())
        return None


def is_path(typed: str) -> bool:
    return re.fullmatch(_PATH, typed) is not None


def destination_origin(typed: str) -> str:
    """An origin as a profile keeps it."""
    if f"://{SHOP}." in typed:
        domain = destination_origin(typed.replace(f"{SHOP}.", "", 1))
        if not re.search(r"[a-z0-9]\.[a-z]|//localhost\b", domain) or SHOP in domain:
            raise InvalidInput("profile.shop_label")
        return domain.replace("://", f"://{SHOP}.")
    parts = re.fullmatch(rf"{_ORIGIN}/?", typed, re.ASCII)
    origin = origin_of(typed)
    if parts is None or origin is None:
        raise InvalidInput("profile.bad_origin")
    if origin.startswith("http:") and not is_loopback(parts["host"]):
        raise InvalidInput("profile.unencrypted_origin", origin=origin)
    return origin
