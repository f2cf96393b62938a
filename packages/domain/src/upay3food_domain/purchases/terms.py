"""The terms of an order besides its items and total: where it goes, how it is paid, and any later charge."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

TYPED_ADDRESS = "Address typed earlier"
"""The entry of `chosen` for a page that no longer shows the address that was typed."""

_NAMES = ("deliver_to", "pay_with", "recurring")
_MAX_TEXT = 300
_MAX_FIELD_NAME = 100
_MAX_CHOSEN = 100


@dataclass(frozen=True, slots=True)
class Change:
    """One difference from an earlier question.

    `what` is a term's name, `total`, or else `chosen` or `options` with the `name` of the field or item.
    """

    what: str
    before: str | None
    after: str
    name: str = ""


@dataclass(frozen=True, slots=True, repr=False)
class Terms:
    """What a page shows of an order's terms, in its own words. What it does not show is None.

    `chosen` maps the name of each field that was typed or chosen to its value.
    """

    deliver_to: str | None = None
    pay_with: str | None = None
    recurring: str | None = None
    chosen: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in _NAMES:
            object.__setattr__(self, name, shortened(getattr(self, name) or "", _MAX_TEXT) or None)
        chosen = [(shortened(k, _MAX_FIELD_NAME), shortened(v, _MAX_TEXT)) for k, v in self.chosen.items()]
        if len(chosen) > _MAX_CHOSEN:
            chosen[_MAX_CHOSEN - 1 :] = [("…", shortened(str(chosen[_MAX_CHOSEN - 1 :]), _MAX_TEXT))]
        object.__setattr__(self, "chosen", dict(chosen))

    @property
    def texts(self) -> dict[str, str | None]:
        """The three terms by name, without `chosen`."""
        return {name: getattr(self, name) for name in _NAMES}

    @property
    def address_digest(self) -> str | None:
        return _digest(self.deliver_to.casefold()) if self.deliver_to else None

    def completed_by(self, later: "Terms") -> "Terms":
        """With what a later step shows for the first time."""
        texts = (getattr(self, name) or getattr(later, name) for name in _NAMES)
        first_seen = [(name, value) for name, value in later.chosen.items() if name not in self.chosen]
        room = _MAX_CHOSEN - len(self.chosen)
        return replace(Terms(*texts), chosen={**self.chosen, **dict(first_seen[:room])})

    def changes_to(self, later: "Terms") -> Iterator[Change]:
        """Terms show a step at a time, so only a recurring charge or a typed address counts by appearing."""
        for name in _NAMES:
            before, after = getattr(self, name), getattr(later, name)
            if after and after != before and (before or name == "recurring"):
                yield Change(name, before, after)
        for name, value in later.chosen.items():
            is_a_new_address = name == TYPED_ADDRESS and not self.deliver_to
            if (before := self.chosen.get(name, None if is_a_new_address else value)) != value:
                yield Change("chosen", before, value, name)

    def before_completing(self, approved: "Terms") -> "Terms":
        """These terms without what only fills a gap in the approved ones, as a form's error asks for."""
        chosen = {name: value for name, value in self.chosen.items() if approved.chosen.get(name) != ""}
        was, now = (set(re.findall(r"\w+", terms.deliver_to or "")) for terms in (approved, self))
        is_completed = was <= now and len(chosen) < len(self.chosen)
        return replace(self, chosen=chosen, deliver_to=None if was and is_completed else self.deliver_to)


def shortened(text: str, most: int) -> str:
    """A page's words on one line. A cut text ends in a digest, so that a change past the cut still shows."""
    if len(text := " ".join(text.split())) <= most:
        return text
    return f"{text[: most - 9]}…{_digest(text)[:8]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()
