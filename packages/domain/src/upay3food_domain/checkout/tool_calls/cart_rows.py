"""Flattens a cart or a call of any shape into rows, which the owner reads and her approval is bound to."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from upay3food_domain.checkout.page_text import amounts_in
from upay3food_domain.checkout.tool_calls.free_calls import words_of
from upay3food_domain.web.http_message import json_leaves

# These change by themselves between two readings of one cart.
_BOOKKEEPING = re.compile(
    r"(?:last )?(?:updated|modified|expires|expiry|fetched|generated|retrieved)(?: at| in)?"
    r"|timestamp|server time|ttl|etag|(?:request|trace|correlation) id|idempotency key"
)
_SECRET = re.compile(r"credential|cv[cv]|security code|password|(?:\w+ )?token")
_CARD_NUMBER = re.compile(r"(?<![\w-])(?:\d[ -]?){9,15}(\d{4})(?![\w-])")
_PRICED = re.compile(r"total|price|fee|amount|discount|tax|tip\b|cents|valor|pre[cç]o|taxa", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def rows_of(parts: Mapping[str, Any], arguments: Any) -> dict[str, str]:
    """One row for each JSON object, after a first row with a digest of all of them.

    Secrets in the call's `arguments` are shown in no row. They count in the digest, since another token may
    mean another card.
    """
    kept = _without(parts, _BOOKKEEPING, _SECRET)
    rows: dict[str, list[str]] = {}
    for path, value in json_leaves(kept):
        holder, _, name = path.rpartition(".")
        if value:
            cell = value if name.isdigit() or not holder else f"{name}: {value}"
            rows.setdefault(holder or name, []).append(_CARD_NUMBER.sub(r"…\1", cell))
    bound = json.dumps([kept, _without(arguments, _BOOKKEEPING)], sort_keys=True)
    digest = hashlib.sha256(bound.encode()).hexdigest()[:16]
    return {"Fingerprint": digest} | {name: ", ".join(values) for name, values in rows.items()}


def lines_of(text: str) -> dict[str, Any]:
    """Split a text into pieces of one row each, so that none is too long to be shown whole."""
    pieces = re.findall(r"\S.{0,249}(?!\S)|\S{1,250}", text)
    return {f"cart {number}": piece for number, piece in enumerate(pieces, 1)}


def amounts_of(cart: Any) -> Iterator[str]:
    """The amounts in a cart. A bare number keeps its field's name, since it may or may not be in cents."""
    for path, value in json_leaves(_without(cart, _BOOKKEEPING, _SECRET)):
        if not _NUMBER.fullmatch(value):
            yield from amounts_in(value)
        elif _PRICED.search(path):
            yield f"{path}: {value}"


def _without(data: Any, *names: re.Pattern[str]) -> Any:
    if isinstance(data, Mapping):
        kept = (key for key in data if not any(name.fullmatch(" ".join(words_of(key))) for name in names))
        return {key: _without(data[key], *names) for key in kept}
    return [_without(each, *names) for each in data] if isinstance(data, list) else data
