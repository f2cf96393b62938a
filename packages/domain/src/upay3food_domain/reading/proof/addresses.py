"""Where a page asks for an address."""

from collections.abc import Iterator
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.text.controls import is_blank
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.lexicon import spelling
from upay3food_domain.reading.words.markup import Trait

_ASKS = r"\n\W{0,3}(?=<pending>)[^\n]{0,30}<address_field>(?=\W*?\n)"


class AddressField(NamedTuple):
    """A field that asks for an address. `at` is the piece before it."""

    at: int
    blank: bool
    required: bool
    for_billing: bool = False


def address_fields(screen: Screen, *, hints: tuple[str, ...] = ()) -> Iterator[AddressField]:
    """`hints` are the attributes that may stand for a label."""
    for run, field in screen.text.fields if screen.pieces else ():
        at, attrs = max(screen.first_piece[run] - 1, 0), field.attrs
        named = " ".join(attrs.get(name, "") for name in ("autocomplete", "name", "id", "type"))
        label, hinted = screen.pieces[at].key, (spelling(attrs.get(name, "")) for name in hints)
        labelled = any(map(screen.words[r"<address_field>[\W\d]*$"].match, (label, *hinted)))
        if "mail" not in named.lower() and (labelled or markup.ADDRESS_FIELD.search(named)):
            required = label.endswith("*") or "required" in attrs or attrs.get("aria-required") == "true"
            yield AddressField(at, is_blank(field), required, "bill" in named.lower())


def address_buttons(screen: Screen) -> list[int]:
    """Such as "Add an address", which stands where the first one will."""
    return [at for at in screen.saying(_ASKS) if screen.pieces[at].traits & Trait.BUTTON]
