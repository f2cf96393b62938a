"""Putting the card in the fields that a profile names, and nowhere else."""

import re
from collections.abc import Mapping

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.destinations import SHOP
from upay3food_domain.cards.number_forms import holds_number
from upay3food_domain.cards.profiles import CardEncoding, ProcessorProfile
from upay3food_domain.cards.wire import RefusalReason, RelayRequest, forwarded_headers
from upay3food_domain.money import Money
from upay3food_domain.vault.admission import admitted
from upay3food_domain.vault.processor import ProcessorRequest
from upay3food_domain.vault.refusal import InvalidCardFields, Refusal
from upay3food_domain.vault.request_fields import FormFields, JsonFields, RequestFields, Slot
from upay3food_domain.vault.typed_card import TypedCard

# Were the body read as another type, the card could land in a field of the caller's choosing.
_MEDIA_TYPES = {
    CardEncoding.JSON: ("application/json", "text/plain"),
    CardEncoding.FORM: ("application/x-www-form-urlencoded",),
}
_UTF8 = re.compile(r'(?:charset\s*=\s*"?(?:utf-?8|us-ascii)"?)?')


class CardForm:
    """A request, read as its profile describes it. Anything doubtful is a Refusal."""

    def __init__(self, request: RelayRequest, profile: ProcessorProfile) -> None:
        self._request, self._profile = request, profile
        self._destination = admitted(request, profile)
        self._headers = _sendable_headers(request.headers, profile)
        self._address, _, query = request.url.partition("?")
        self._in_query = profile.encoding is CardEncoding.QUERY
        if self._in_query and request.body:
            raise InvalidCardFields("vault.takes_no_body")
        if re.search(r"[\ud800-\udfff]", request.body):
            raise InvalidCardFields("vault.body_not_utf8")
        read_body = JsonFields if profile.encoding is CardEncoding.JSON else FormFields
        parts: list[RequestFields] = [read_body(request.body), FormFields(query)]
        self._fields, self._beside = reversed(parts) if self._in_query else parts
        self._text = query if self._in_query else request.body
        self._typed = TypedCard(self._text, self._fields, profile.cards)

    @property
    def typed_number(self) -> str:
        return self._typed.digits

    def accounts(self) -> set[str]:
        """Every account that the request names."""
        accounts = set()
        for place in self._profile.account:
            if place == SHOP:
                accounts.add(self._destination.shop_at(self._profile.origins) or "")
            elif (header := place.removeprefix("header:")) != place:
                accounts.add(self._headers.get(header.lower(), "").removeprefix("Bearer "))
            else:
                accounts |= {value or "?" for value in self._values(place)}
        return accounts - {""}

    def ensure_within(self, maximum: Money | None) -> None:
        """Where a request says what it pays, all its payments together must be within the maximum."""
        amount = self._profile.amount
        if (
            maximum is None
            or amount is None
            or not self._destination.is_on(amount.paths or self._profile.paths)
        ):
            return
        values = self._values(amount.field)
        if not values or not all(re.fullmatch(r"[0-9]{1,18}", value) for value in values):
            raise InvalidCardFields("vault.bad_amount", field=amount.field)
        currencies = {value.upper() for value in self._values(amount.currency)} if amount.currency else set()
        if currencies - {maximum.currency} or sum(map(int, values)) > maximum.cents:
            raise Refusal(RefusalReason.TOTAL_CHANGED, "vault.amount_too_high", maximum=maximum)

    def filled_with(self, card: Card, placeholder_cvc: str | None = None) -> ProcessorRequest:
        """The request with the whole of this card in place of the whole of the typed one."""
        emptied = self._with([(self._typed.number, "")])
        elsewhere = (emptied.url, emptied.body, *emptied.headers.values())
        if any(holds_number(text, self.typed_number) for text in elsewhere):
            raise InvalidCardFields("vault.number_elsewhere", field=self._typed.number_name)
        self._typed.ensure_whole(self._beside, placeholder_cvc)
        return self._with(self._typed.changes(card))

    def _values(self, name: str) -> list[str]:
        """Servers merge the query and the body, so both count."""
        return [slot.value for part in (self._fields, self._beside) for slot in part.find(name)]

    def _with(self, changes: list[tuple[Slot, str]]) -> ProcessorRequest:
        text = self._text
        for slot, value in sorted(changes, key=lambda change: -change[0].start):
            # No JSON integer starts with a zero, so such a value can only go as a string.
            spelling = f'"{value}"' if slot.bare and value.startswith("0") else value
            text = text[: slot.start] + spelling + text[slot.end :]
        url, body = (f"{self._address}?{text}", "") if self._in_query else (self._request.url, text)
        return ProcessorRequest(self._profile.method, url, self._headers, body)


def _sendable_headers(sent: Mapping[str, str], profile: ProcessorProfile) -> dict[str, str]:
    if len({name.lower() for name in sent}) != len(sent):
        raise InvalidCardFields("vault.header_doubled")
    headers = {name: value.strip() for name, value in forwarded_headers(sent, profile.extra_headers).items()}
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise InvalidCardFields("vault.header_not_ascii")
    if media_types := _MEDIA_TYPES.get(profile.encoding):
        media_type, *parameters = headers.setdefault("content-type", media_types[0]).lower().split(";")
        if media_type.strip() not in media_types:
            raise InvalidCardFields("vault.bad_content_type", wanted=media_types[0])
        if not all(_UTF8.fullmatch(parameter.strip()) for parameter in parameters):
            raise InvalidCardFields("vault.bad_charset")
    return headers
