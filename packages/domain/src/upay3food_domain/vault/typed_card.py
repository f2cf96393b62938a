"""The placeholder as a form sent it. It is found whole or refused, so that no card goes half real."""

import re
from collections.abc import Iterable

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profile_fields import CardFields
from upay3food_domain.vault import card_words
from upay3food_domain.vault.refusal import InvalidCardFields
from upay3food_domain.vault.request_fields import RequestFields, Slot
from upay3food_domain.vault.spelling import (
    expiry_like,
    month_like,
    number_like,
    read_expiry,
    year_like,
)

_TYPED_NUMBER = re.compile(r"[0-9\s.+\u2010-\u2013-]{12,64}")
_LENGTHS = {"month": (1, 2), "year": (2, 4), "cvc": (3, 4)}
_CVC_NAME = re.compile(rf"(?:{card_words.CVC})$", re.IGNORECASE)
_EXPIRY_NAME = re.compile(rf"(?:{card_words.EXPIRY})$", re.IGNORECASE)


class TypedCard:
    """The placeholder's fields in one request.

    Layouts that share their number's field count as one, and each field of theirs is filled.
    """

    def __init__(self, text: str, fields: RequestFields, layouts: tuple[CardFields, ...]) -> None:
        self._text, self._fields = text, fields
        found = [(names, slot) for names in layouts for slot in fields.find(names.number) if slot.value]
        if len({slot for _, slot in found}) != 1 or not _TYPED_NUMBER.fullmatch(found[0][1].value):
            raise InvalidCardFields("vault.not_one_number", fields=_named(layouts, "number"))
        self.number, self.number_name = found[0][1], found[0][0].number
        self._layouts = [names for names, _ in found]
        self._parts = {part: self._slots(part) for part in ("month", "year", "expiry", "cvc")}
        for name, pattern in (pair for names in self._layouts for pair in names.requires.items()):
            if [bool(re.fullmatch(pattern, slot.value)) for slot in self._beside(name)] != [True]:
                raise InvalidCardFields("vault.requirement_not_met", field=name)

    @property
    def digits(self) -> str:
        return re.sub(r"[^0-9]", "", self.number.value)

    def ensure_whole(self, beside: RequestFields, cvc: str | None) -> None:
        """Refuse if a part would stay as it was typed. `cvc` is the placeholder's, where that is known."""
        month, year = self._expiry()
        taken = {slot.start for slots in (*self._parts.values(), [self.number]) for slot in slots}
        others = [*((name, slot) for name, slot in self._fields if slot.start not in taken), *beside]
        cvcs = {slot.value for slot in self._parts["cvc"]}
        for name, (value, *_) in others:
            is_named = re.fullmatch(r"[0-9]{3,4}", value) and _CVC_NAME.search(name)
            # Once the CVC is found, the same digits under another name are a door number or the like.
            if (is_named and value in cvcs) if cvcs else (is_named or value == cvc):
                raise InvalidCardFields("vault.cvc_elsewhere", fields=_named(self._layouts, "cvc"))
            if _repeats_expiry(name, value, month, year):
                raise InvalidCardFields("vault.expiry_elsewhere", fields=self._expiry_names())

    def changes(self, card: Card) -> list[tuple[Slot, str]]:
        """What to write in each field. The card must have as many digits as the typed one."""
        changes = [(self.number, number_like(self._spelling(self.number), card))]
        changes += [
            (s, str(card.month) if s.bare else month_like(s.value, card)) for s in self._parts["month"]
        ]
        changes += [(slot, year_like(slot.value, card)) for slot in self._parts["year"]]
        changes += [(slot, card.cvc) for slot in self._parts["cvc"]]
        for slot in self._parts["expiry"]:
            if (expiry := expiry_like(self._spelling(slot), card)) is None:
                raise InvalidCardFields("vault.bad_expiry", fields=_named(self._layouts, "expiry"))
            changes.append((slot, expiry))
        return changes

    def _expiry(self) -> tuple[int, int]:
        months, years, joined = (self._parts[part] for part in ("month", "year", "expiry"))
        if months and years:
            return int(months[0].value), int(years[0].value) % 100
        if joined and not months and not years and (typed := read_expiry(joined[0].value)):
            return int(typed["month"]), int(typed["year"]) % 100
        raise InvalidCardFields("vault.no_expiry", fields=self._expiry_names())

    def _expiry_names(self) -> str:
        apart = [f"{names.month} + {names.year}" for names in self._layouts if names.month]
        return ", ".join(filter(None, [*apart, _named(self._layouts, "expiry")]))

    def _slots(self, part: str) -> list[Slot]:
        slots = []
        for name in dict.fromkeys(getattr(names, part) for names in self._layouts):
            for slot in self._beside(name) if name else ():
                lengths = _LENGTHS.get(part)
                if lengths and not (len(slot.value) in lengths and re.fullmatch(r"[0-9]+", slot.value)):
                    raise InvalidCardFields("vault.bad_length", field=name, short=lengths[0], long=lengths[1])
                slots.append(slot)
        return slots

    def _beside(self, name: str) -> list[Slot]:
        """The filled fields of this name, less those in other entries of the number's array."""
        within = self.number.within
        return [s for s in self._fields.find(name) if s.value and s.within == within[: len(s.within)]]

    def _spelling(self, slot: Slot) -> str:
        return self._text[slot.start : slot.end]


def _repeats_expiry(name: str, value: str, month: int, year: int) -> bool:
    """Bare digits can be anything, so they count only under a name that says expiry."""
    typed = read_expiry(value)
    is_whole = typed is not None and (int(typed["month"]), int(typed["year"]) % 100) == (month, year)
    if is_whole and "/" in value:
        return True
    is_part = value.lstrip("0") in (str(month), str(year), f"20{year}") and "exp" in name.lower()
    return (is_whole or is_part) and _EXPIRY_NAME.search(name) is not None


def _named(layouts: Iterable[CardFields], part: str) -> str:
    return ", ".join(dict.fromkeys(filter(None, (getattr(names, part) for names in layouts))))
