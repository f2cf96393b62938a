"""Cards that a page has encrypted. The number cannot be seen, so they are known by name and by shape."""

import base64
import re
from collections.abc import Iterator
from urllib.parse import unquote_to_bytes

from upay3food_domain.cards.unpacking import BASE64_LETTERS, marking, spans_of

# Names that say "encrypted card" need no shape. Scripts also report them as values and flags, with no card.
_NAME = re.compile(rb"ncrypted(?:[_-]?(?:[Cc]ard|CARD)(?:[_-]?[Nn]umber)?)?")
_CARD_BEFORE = re.compile(rb"(?i)(?:card|cc|(?:card|cc)[_-]?number)[_-]?e$")
_HAS_VALUE = re.compile(
    rb"""(?:["']?[\s+]*:[\s+]*["']|\]?=|\]?"\r\n\r\n)(?!true|false|null|undefined|[01]\b)[\w+/]"""
)
_ADYEN_CSE = re.compile(rb"adyen(?:js|an|io)[_0-9]{3,12}(?:\$|%(?:25)?24|\\u0024)[\w+/%\\]")
_JWE = re.compile(rb"(eyJ[\w-]{10,800}+)\.[\w-]{1,1400}+\.[\w-]{1,64}+\.[\w-]{1,16000}+\.[\w-]")
_RSA_KEY_WRAP = re.compile(rb'"alg"\s*:\s*"RSA')
_NESTED_JWT = re.compile(rb'(?i)"cty"\s*:\s*"jwt"')
# One RSA block of 1,024 to 4,096 bits in base64, after the id of Pagar.me's key if it is a `card_hash`.
_RSA_BLOCK = re.compile(
    rb"(?<![\w+/.-])(?P<key_id>[0-9]{1,12}_)?"
    rb"(?:[A-Za-z0-9+/]{171}=|[A-Za-z0-9+/]{342}(?:==)?|[A-Za-z0-9+/]{512}|[A-Za-z0-9+/]{683}=)(?![\w+/=.-])"
)
_ESCAPED_BASE64 = marking(BASE64_LETTERS + b"%\\")
_SHORTEST_BLOCK = 171
_LONGEST_SEARCHED = 100_000
_NAME_BEFORE = re.compile(rb"""([\w.\[\]-]*)["']?[\s+]*[:=]?[\s+]*["']?$""")
_SAYS_CARD = re.compile(rb"(?i)(?<!dis)card|cartao|(?<![a-z])(?:cc|pan)(?![a-z])|pagbank|pagseguro")
_CARD_PATH = re.compile(r"(?i)/(?:cards?|flex/v[0-9]+/tokens)/?(?:\?|$)")
_ADYEN_BIN = re.compile(rb"(?i)bin(?:value)?$")


def holds_encrypted_card(url: str, body: bytes) -> bool:
    takes_cards = _CARD_PATH.search(url) is not None
    return any(
        _is_named(data)
        or _ADYEN_CSE.search(data)
        or _has_jwe(data, takes_cards)
        or _has_rsa(data, takes_cards)
        for data in (url.encode("utf-8", "replace"), body)
    )


def _is_named(data: bytes) -> bool:
    for name in _NAME.finditer(data):
        says_card = name[0] != b"ncrypted" or _CARD_BEFORE.search(
            data, max(name.start() - 16, 0), name.start()
        )
        if says_card and _HAS_VALUE.match(_unescaped(data[name.end() : name.end() + 64])):
            return True
    return False


def _has_jwe(data: bytes, takes_cards: bool) -> bool:
    """A login's token is signed, is under a shared key or wraps a signed one. A card's is not."""
    for found in _JWE.finditer(data):
        header = base64.urlsafe_b64decode(found[1][: len(found[1]) - (len(found[1]) % 4 == 1)] + b"==")
        if _RSA_KEY_WRAP.search(header) and not _NESTED_JWT.search(header):
            name = _name_of(_unescaped(data[max(found.start() - 200, 0) : found.start()]))
            is_adyens = b'"version"' in header
            if (is_adyens or takes_cards or _SAYS_CARD.search(name)) and not _ADYEN_BIN.search(name):
                return True
    return False


def _has_rsa(data: bytes, takes_cards: bool) -> bool:
    """Pages encrypt passwords in the same way, so the name or the address must speak of a card."""
    for text in _around_long_runs(data):
        for found in _RSA_BLOCK.finditer(text):
            if found["key_id"] or takes_cards or _SAYS_CARD.search(_name_of(text[: found.start()])):
                return True
    return False


def _around_long_runs(data: bytes) -> Iterator[bytes]:
    # A long run shows in every fourth byte too, and most bodies have none.
    if not any(spans_of(_ESCAPED_BASE64, data[::4], _SHORTEST_BLOCK // 4)):
        return
    for start, end in spans_of(_ESCAPED_BASE64, data, _SHORTEST_BLOCK):
        # What is longer and has no escapes is one file, not a few fields.
        if end - start < _LONGEST_SEARCHED or data.find(b"%", start, end) >= 0:
            yield _unescaped(data[max(start - 100, 0) : end + 3])


def _name_of(before: bytes) -> bytes:
    found = _NAME_BEFORE.search(before[-80:])
    return found[1].rstrip(b"]") if found else b""


def _unescaped(data: bytes) -> bytes:
    data = unquote_to_bytes(unquote_to_bytes(data))
    return re.sub(rb"\\+u00([0-7][0-9A-Fa-f])|\\", lambda m: bytes.fromhex((m[1] or b"").decode()), data)
