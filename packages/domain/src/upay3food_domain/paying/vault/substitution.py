"""Putting the card in the fields that a profile names, and nowhere else."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from upay3food_domain.paying.matching import holds_number
from upay3food_domain.paying.profiles import CardEncoding, CardFields, ProcessorProfile
from upay3food_domain.paying.vault.card import Card
from upay3food_domain.paying.vault.processor import ProcessorRequest
from upay3food_domain.paying.vault.refusal import invalid_fields
from upay3food_domain.paying.vault.request_fields import FormFields, JsonFields, RequestFields, Slot
from upay3food_domain.paying.wire import RelayRequest, forwarded_headers

# Were the body read as another type, the card could land in a field of the caller's choosing.
_MEDIA_TYPES = {
    CardEncoding.JSON: ("application/json", "text/plain"),
    CardEncoding.FORM: ("application/x-www-form-urlencoded",),
}
_UTF8 = re.compile(r'(?:charset\s*=\s*"?(?:utf-?8|us-ascii)"?)?')
_TYPED_NUMBER = re.compile(r"[0-9\s.+\u2010-\u2013-]{12,64}")
_CHARACTER = re.compile(r"%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|.", re.DOTALL)


class CardForm:
    """A request, read as its profile describes it. Anything doubtful is a Refusal."""

    def __init__(self, request: RelayRequest, profile: ProcessorProfile) -> None:
        self._request, self._profile = request, profile
        self._headers = _sendable_headers(request.headers, profile)
        self._address, _, query = request.url.partition("?")
        self._in_query = profile.encoding is CardEncoding.QUERY
        if self._in_query and request.body:
            raise invalid_fields("the profile takes no body")
        if re.search(r"[\ud800-\udfff]", request.body):
            raise invalid_fields("the body is not UTF-8")
        read_body = JsonFields if profile.encoding is CardEncoding.JSON else FormFields
        self._parts: tuple[RequestFields, RequestFields] = (FormFields(query), read_body(request.body))
        self._text = query if self._in_query else request.body
        self._fields = self._parts[0 if self._in_query else 1]
        self._names, self._number = self._layout()

    @property
    def typed_number(self) -> str:
        return re.sub(r"[^0-9]", "", self._number.value)

    def accounts(self) -> set[str]:
        """Every account that the request names. Servers merge the query and the body, so both count."""
        accounts = set()
        for place in self._profile.account:
            if (header := place.removeprefix("header:")) != place:
                accounts.add(self._headers.get(header.lower(), "").removeprefix("Bearer "))
            else:
                accounts |= {slot.value or "?" for part in self._parts if (slot := part.find(place))}
        return accounts - {""}

    def filled_with(self, card: Card) -> ProcessorRequest:
        """The request with this card in place of the typed one, which must have as many digits."""
        emptied = self._with([(self._number, "")])
        elsewhere = (emptied.url, emptied.body, *emptied.headers.values())
        if any(holds_number(text, self.typed_number) for text in elsewhere):
            raise invalid_fields(f"the placeholder is also outside {self._names.number}")
        spelling = self._text[self._number.start : self._number.end]
        changes = [(self._number, _respelt(spelling, card.number))]
        if month := self._digits(self._names.month, 1, 2):
            changes.append((month, str(card.month).zfill(1 if month.bare else len(month.value))))
        if year := self._digits(self._names.year, 2, 4):
            changes.append((year, str(card.year)[-len(year.value) :]))
        if cvc := self._digits(self._names.cvc, 3, 4):
            changes.append((cvc, card.cvc))
        return self._with(changes)

    def _layout(self) -> tuple[CardFields, Slot]:
        layouts = [
            (names, slot) for names in self._profile.cards if (slot := self._fields.find(names.number))
        ]
        if len(layouts) != 1 or not _TYPED_NUMBER.fullmatch(layouts[0][1].value):
            wanted = " or ".join(names.number for names in self._profile.cards)
            raise invalid_fields(f"there is not exactly one card number in {wanted}")
        return layouts[0]

    def _digits(self, name: str, *lengths: int) -> Slot | None:
        """A field that the form filled in. One that it left out or empty stays so."""
        slot = self._fields.find(name)
        if slot is None or not slot.value:
            return None
        if len(slot.value) not in lengths or not re.fullmatch(r"[0-9]+", slot.value):
            raise invalid_fields(f"{name} does not hold {lengths[0]} or {lengths[1]} digits")
        return slot

    def _with(self, changes: list[tuple[Slot, str]]) -> ProcessorRequest:
        text = self._text
        for slot, value in sorted(changes, key=lambda change: -change[0].start):
            # No JSON integer starts with a zero, so such a CVC can only go as a string.
            spelling = f'"{value}"' if slot.bare and value.startswith("0") else value
            text = text[: slot.start] + spelling + text[slot.end :]
        url, body = (f"{self._address}?{text}", "") if self._in_query else (self._request.url, text)
        return ProcessorRequest(self._profile.method, url, self._headers, body)


def _sendable_headers(sent: Mapping[str, str], profile: ProcessorProfile) -> dict[str, str]:
    if len({name.lower() for name in sent}) != len(sent):
        raise invalid_fields("a header is doubled")
    headers = {name: value.strip() for name, value in forwarded_headers(sent, profile.extra_headers).items()}
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise invalid_fields("a header is not printable ASCII")
    if media_types := _MEDIA_TYPES.get(profile.encoding):
        media_type, *parameters = headers.setdefault("content-type", media_types[0]).lower().split(";")
        if media_type.strip() not in media_types:
            raise invalid_fields(f"the content type is not {media_types[0]}")
        if not all(_UTF8.fullmatch(parameter.strip()) for parameter in parameters):
            raise invalid_fields("the charset is not UTF-8")
    return headers


def _respelt(spelling: str, number: str) -> str:
    """Another number with the same separators, escaped as they were."""
    digits = iter(number)

    def swap(found: re.Match[str]) -> str:
        character = chr(int(found[0][2:], 16)) if found[0].startswith("\\u") else unquote(found[0])
        return next(digits) if "0" <= character <= "9" else found[0]

    return _CHARACTER.sub(swap, spelling)
