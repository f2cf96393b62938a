"""Where a shop's MCP server is, and the origin by which the owner and her rules know it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import is_https_or_loopback, origin_of

_A_SCRIPT = re.compile(r".*\.(?:py|[cm]?js|ts)|.*(?:mcp|server|shop).*", re.IGNORECASE)


@dataclass(frozen=True, slots=True, repr=False)
class ShopAddress:
    """A shop's MCP server: its `url`, or else the `command` that starts it."""

    url: str | None = None
    command: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not (self.command or is_https_or_loopback(self.url or "")):
            raise InvalidInput("option.shop_not_https")

    @property
    def origin(self) -> str:
        """The URL's origin.

        For a command, a `.localhost` name made from its script and a digest of its arguments.
        """
        if origin := origin_of(self.url or ""):
            return origin
        names = [re.split(r"[/\\]", word)[-1] for word in self.command if "=" not in word]
        name = next(filter(_A_SCRIPT.fullmatch, names), names[0] if names else "")
        label = "-".join(re.findall(r"[a-z0-9]+", name.lower().removesuffix(".py")))[:40]
        digest = hashlib.sha256("\0".join(self.command).encode("utf-8", "replace")).hexdigest()[:8]
        return f"http://{label or 'shop'}.{digest}.localhost"
