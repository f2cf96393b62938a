"""A shop's account at its processor, as it is pinned."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

_SIGNED_TOKEN = re.compile(r"eyJ[\w-]+\.(?P<claims>[\w-]+)\.[\w-]+(?:\?customer_id=[\w-]*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Account:
    """A shop's account at its processor.

    `ending` is as much as the owner is shown, to compare with what the shop's own page uses.
    """

    profile_id: str
    digest: str
    ending: str

    @classmethod
    def named(cls, profile_id: str, names: Iterable[str]) -> "Account":
        """The profile is a part of it, or a request to another processor would escape the pin."""
        lasting = sorted(set(map(_stable_name, names)))
        digest = hashlib.sha256(json.dumps([profile_id, *lasting]).encode()).hexdigest()
        return cls(profile_id, digest, " ".join(name[-6:] for name in lasting[:3]))


def _stable_name(name: str) -> str:
    """A signed token changes with each session. Its issuer and subject, which are signed, do not."""
    try:
        token = _SIGNED_TOKEN.fullmatch(name)
        claims = json.loads(base64.urlsafe_b64decode(token["claims"] + "==")) if token else {}
        return f"{claims['iss']}\n{claims['sub']}"
    except (ValueError, LookupError, TypeError, RecursionError):
        return name
