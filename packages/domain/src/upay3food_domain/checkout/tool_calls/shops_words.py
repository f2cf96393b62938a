"""A cart or a call of any shape, as rows that the owner can read and that an approval is bound to."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from upay3food_domain.checkout.page_text import amounts_in
from upay3food_domain.checkout.tool_calls.free_calls import words_of
from upay3food_domain.web.messages import json_leaves

# These change by themselves between two readings of one cart.
_BOOKKEEPING = re.compile(
    r"(?:last )?(?:updated|modified|expires|expiry|fetched|generated|retrieved)(?: at| in)?"
    r"|timestamp|server time|ttl|etag|(?:request|trace|correlation) id|idempotency key"
)
_SECRET = re.compile(r"credential|cv[cv]|security code|password|(?:\w+ )?token")
_CARD_NUMBER = re.compile(r"(?<![\w-])(?:\d[ -]?){9,15}(\d{4})(?![\w-])")
_PRICED = re.compile(r"total|price|fee|amount|discount|tax|tip\b|cents|valor|pre[cç]o|taxa", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def rows_of(parts: Mapping[str, Any]) -> dict[str, str]:
    """A row for each object. The first row, a digest, changes with anything that is added or cut."""
    kept = _kept(dict(parts))
    rows: dict[str, list[str]] = {}
    for path, value in json_leaves(kept):
        holder, _, name = path.rpartition(".")
        if value:
            said = value if name.isdigit() or not holder else f"{name}: {value}"
            rows.setdefault(holder or name, []).append(_CARD_NUMBER.sub(r"…\1", said))
    digest = hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]
    return {"Fingerprint": digest} | {name: ", ".join(values) for name, values in rows.items()}


def lines_of(text: str) -> dict[str, Any]:
    """Each line as a row of its own, so that no long text is cut."""
    pieces = re.findall(r"\S.{0,249}(?!\S)|\S{1,250}", text)
    return {f"cart {number}": piece for number, piece in enumerate(pieces, 1)}


def amounts_of(cart: Any) -> Iterator[str]:
    """A bare number keeps its name, since nothing says whether it counts cents."""
    for path, value in json_leaves(_kept(cart)):
        if not _NUMBER.fullmatch(value):
            yield from amounts_in(value)
        elif _PRICED.search(path):
            yield f"{path}: {value}"


def _kept(data: Any) -> Any:
    if isinstance(data, Mapping):
        named = ((name, " ".join(words_of(name))) for name in data)
        return {
            name: _kept(data[name])
            for name, words in named
            if not (_BOOKKEEPING.fullmatch(words) or _SECRET.fullmatch(words))
        }
    return list(map(_kept, data)) if isinstance(data, list) else data
