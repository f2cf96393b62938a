"""The BR Code behind "Pix copia e cola": EMV fields, each a two-digit id and length, closed by a CRC-16."""

import re
from binascii import crc_hqx
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from upay3food_domain.errors import InvalidInput

PixKind: TypeAlias = Literal["static", "dynamic", "recurrence_only", "not_pix"]

_LONGEST = 2000
_PIX = "br.gov.bcb.pix"
_ACCOUNTS, _EXTRAS = range(26, 52), range(80, 100)
_HEADER = re.compile(r"[0-9]{4}")
_AMOUNT = re.compile(r"(?=\.?[0-9])([0-9]{0,12})(?:\.([0-9]{0,2}))?")
_EDGES = " \u00a0\u200b\ufeff"
# A line break was put in, or put in with an indent, or took the place of a space. The checksum tells which.
_BREAK = re.compile(r"[\t\r\n]+")
_UNWRAPPINGS = ((_BREAK, ""), (re.compile(r"[\r\n]\s*"), ""), (_BREAK, " "))


class BrokenPixCode(InvalidInput):
    """Text that is not a BR Code. The message never quotes the text."""

    def __init__(self, reason: Literal["not_a_code", "malformed"]) -> None:
        super().__init__(f"pix.broken.{reason}")
        self.reason = reason


@dataclass(frozen=True, slots=True, kw_only=True)
class PixCode:
    """What a code says. With `crc_ok` false, none of it can be trusted. Its URLs are never fetched.

    `recurring` says that the code also authorizes later charges, whose amounts it does not state.
    """

    kind: PixKind
    recurring: bool
    crc_ok: bool
    payee: str | None
    city: str | None
    amount_cents: int | None
    currency: str | None
    point_of_initiation: str | None
    key: str | None = field(repr=False)
    url: str | None = field(repr=False)
    recurrence_url: str | None = field(repr=False)
    info: str | None = field(repr=False)
    txid: str | None = field(repr=False)


def decode_pix(text: str) -> PixCode:
    """Spaces around the code and line breaks anywhere are ignored. Spaces inside are part of it."""
    if len(text) > _LONGEST:
        raise BrokenPixCode("not_a_code")
    readings = [breaks.sub(gap, text).strip().strip(_EDGES) for breaks, gap in _UNWRAPPINGS]
    code = next(filter(_crc_holds, readings), readings[0])
    if not code.startswith("000201"):
        raise BrokenPixCode("not_a_code")
    fields = _fields(code)
    if list(fields)[-1] != "63" or len(fields["63"]) != 4:
        raise BrokenPixCode("malformed")
    account, recurrence = _pix_template(fields, _ACCOUNTS), _pix_template(fields, _EXTRAS)
    return PixCode(
        kind=_kind(account, recurrence),
        recurring="25" in recurrence,
        crc_ok=_crc_holds(code),
        payee=fields.get("59"),
        city=fields.get("60"),
        amount_cents=_cents(fields.get("54")),
        currency=fields.get("53"),
        point_of_initiation=fields.get("01"),
        key=account.get("01"),
        url=account.get("25"),
        recurrence_url=recurrence.get("25"),
        info=account.get("02"),
        txid=_template(fields.get("62", "")).get("05"),
    )


def _crc_holds(code: str) -> bool:
    # Lengths count characters, but the checksum is over UTF-8 bytes. Its digits are upper case by the
    # standard; all lower case is met too, and a mixture is a changed character.
    computed = f"{crc_hqx(code[:-4].encode(errors='replace'), 0xFFFF):04X}"
    return code[-4:] in (computed, computed.lower())


def _fields(text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    at = 0
    while at < len(text):
        if not _HEADER.match(text, at) or text[at : at + 2] in fields:
            raise BrokenPixCode("malformed")
        end = at + 4 + int(text[at + 2 : at + 4])
        if end > len(text):
            raise BrokenPixCode("malformed")
        fields[text[at : at + 2]] = text[at + 4 : end]
        at = end
    return fields


def _template(text: str) -> dict[str, str]:
    """Other schemes fill their templates as they please, so one that does not parse is merely not ours."""
    try:
        return _fields(text)
    except BrokenPixCode:
        return {}


def _pix_template(fields: dict[str, str], ids: range) -> dict[str, str]:
    """One that has a URL comes first, so that another cannot hide it."""
    templates = (_template(value) for key, value in fields.items() if int(key) in ids)
    ours = [template for template in templates if template.get("00", "").lower() == _PIX]
    return max(ours, key=lambda template: "25" in template, default={})


def _kind(account: dict[str, str], recurrence: dict[str, str]) -> PixKind:
    if account.get("25"):
        return "dynamic"
    if account.get("01"):
        return "static"
    return "recurrence_only" if recurrence.get("25") else "not_pix"


def _cents(amount: str | None) -> int | None:
    if amount is None:
        return None
    parts = _AMOUNT.fullmatch(amount)
    if parts is None:
        raise BrokenPixCode("malformed")
    return int(parts[1] + (parts[2] or "").ljust(2, "0"))
