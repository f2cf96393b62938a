"""Whether anything says that a charge is still to come. Each sign's name is a reason's code."""

from collections.abc import Iterator
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.controls import is_blank
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

Sign = tuple[str, list[int]]
"""A sign's name, and the pieces that show it. With none, it is not shown."""


class AddressField(NamedTuple):
    """`at` is the piece before it."""

    at: int
    blank: bool
    required: bool


_ELSEWHERE = Trait.FOOTER | Trait.UNCHOSEN | Trait.DECOY
_STEP = r"\n[^a-z\n]{0,4}(?:<undecided>(?: \w+){0,2} )?<delivery_step>[^\w\n]*(?=\n)"
_LONGEST_NOTICE = 160


def delivery_to_come(
    screen: Screen, signals: Signals, summary: Summary, *, settled: bool, placed: bool
) -> Iterator[Sign]:
    """A `settled` delivery stands, unless a notice puts off one that is a bare zero, or free with no address.

    Once the order is `placed`, "Delivery" heads what was chosen and is no step.
    """
    words, pieces = screen.words, screen.pieces
    if settled:
        rows = [row for row in summary.rows if row.role is Role.DELIVERY]
        if not any(row.value for row in rows):
            bare = rows and not any(_is_free(screen, row) for row in rows)
            unaddressed = any(one.blank for one in address_fields(screen))
            yield "delivery_notice", _notices(screen, "delivery") if bare or unaddressed else []
        return
    steps = _saying(screen, _STEP)
    ways = [(at, chosen) for at in steps if (chosen := _prices_of_the_chosen_way(screen, at)) is not None]
    charged = {0, *(row.value for row in summary.rows if row.role is None)}
    chosen_options = (span for at, span in screen.options if pieces[at].traits & Trait.CHOSEN)
    if (
        any(chosen and chosen <= charged for _, chosen in ways)
        or any(row.role is None and _is_free(screen, row) for row in summary.rows)
        or any(words["<pickup>"].search(screen.key_of(*span)[:60]) for span in chosen_options)
    ):
        return
    mentions = _saying(screen, "<delivery>")
    yield "delivery_estimator", [at for at in mentions if words["<estimator>"].search(pieces[at].key[:80])]
    yield "delivery_notice", _notices(screen, "delivery")
    yield "delivery_options", [at for at, _ in ways]
    # A step of the checkout may be called "Pay" too.
    named = signals.at("place_order")
    placing = [at for at in named if pieces[at].traits & Trait.BUTTON]
    placing = placing or [at for at in named if " " in pieces[at].key]
    onward = [at for at in signals.at("next_step") if at in mentions]
    fields = list(address_fields(screen))
    yield "delivery_step", onward if placing or placed else onward + steps
    yield "address_empty", [one.at for one in fields if one.blank and (one.required or not placing)]
    # A shop prices delivery once it has been sent the address, and not when that is typed.
    yield "delivery_step", [one.at for one in fields] if mentions and not placing else []
    yield "button_disabled", placing if all(pieces[at].traits & Trait.DISABLED for at in placing) else []


def only_estimated(screen: Screen, signals: Signals, summary: Summary, *, settled: bool) -> Iterator[Sign]:
    """An estimated total waits for the address, or for a delivery that is not `settled`."""
    label = list(summary.total.label) if summary.total else []
    if label and screen.words["<estimated>"].search(screen.pieces[label[0]].key.partition("(")[0]):
        placing = signals.at("place_order")
        # A tax was worked out for some address, so at the order button an empty one may be only the card's.
        taxed = placing and any(row.role is Role.TAX and row.value for row in summary.rows)
        empty = (one for one in address_fields(screen) if one.blank and (one.required or not taxed))
        yield "address_empty", [one.at for one in empty]
        yield "delivery_notice", [] if settled or placing else label


def tax_to_come(screen: Screen, summary: Summary) -> Iterator[Sign]:
    """Where the summary has no tax, or a tax of zero, which the small print may explain."""
    rows = (*summary.rows, *summary.below)
    taxes = [row for row in rows if row.role in (Role.TAX, Role.INCLUDED) or row.meaning.covers is Role.TAX]
    if not any(row.value for row in taxes):
        yield "tax_notice", _notices(screen, "tax", _ELSEWHERE & ~Trait.FOOTER if taxes else _ELSEWHERE)


def being_updated(screen: Screen, summary: Summary) -> Iterator[Sign]:
    """The summary, or something in it, says that it is busy."""
    around = {element for element, _ in screen.outward(summary.element)}
    inside = range(summary.start + 1, summary.end + 1)
    busy = any(element in around or screen.first_piece[run] in inside for run, element in screen.text.busy)
    yield "updating", [summary.start] * busy


def address_fields(screen: Screen) -> Iterator[AddressField]:
    for run, field in screen.text.fields if screen.pieces else ():
        at, attrs = max(screen.first_piece[run] - 1, 0), field.attrs
        named = " ".join(attrs.get(name, "") for name in ("autocomplete", "name", "id", "type"))
        labelled = screen.words[r"<address_field>[\W\d]*$"].match(label := screen.pieces[at].key)
        if "mail" not in named.lower() and (labelled or markup.ADDRESS_FIELD.search(named)):
            required = label.endswith("*") or "required" in attrs or attrs.get("aria-required") == "true"
            yield AddressField(at, is_blank(field), required)


def _saying(screen: Screen, pattern: str, ignored: int = _ELSEWHERE) -> list[int]:
    return [at for at in screen.saying(screen.words[pattern]) if not screen.pieces[at].traits & ignored]


def _is_free(screen: Screen, row: Row) -> bool:
    return screen.words["<free>"].search(screen.key_of(row.start, row.end)) is not None


def _notices(screen: Screen, charge: str, ignored: int = _ELSEWHERE) -> list[int]:
    """The texts with a sentence that says that this charge is still to be worked out."""
    words, covered = screen.words, rf"<included>(?: \w+)? <{charge}>|<{charge}> <included>"

    def warns(sentence: str) -> bool:
        said = len(sentence) < _LONGEST_NOTICE and (len(sentence.split()) > 3 or not sentence.isascii())
        return bool(said and words[f"<{charge}>"].search(sentence) and words["<pending>"].search(sentence))

    keys = ((at, screen.pieces[at].key) for at in _saying(screen, f"<{charge}>", ignored))
    return [at for at, key in keys if any(map(warns, key.split(". "))) and not words[covered].search(key)]


def _prices_of_the_chosen_way(screen: Screen, heading: int) -> set[int] | None:
    """Empty where no priced way to deliver is chosen. None where no options follow the heading."""
    options = [(at, span) for at, span in screen.options if heading < at < heading + 60]
    if not options or options[0][0] > heading + 4:
        return None
    name, prices = screen.pieces[options[0][0]].element.attrs.get("name"), set()
    for at, (start, end) in options:
        if screen.pieces[at].element.attrs.get("name") == name and screen.pieces[at].traits & Trait.CHOSEN:
            prices |= {0} if screen.words[r"<free>\W*$"].search(screen.key_of(start, end)) else set()
            prices |= {one.live_amount.mills for one in screen.pieces[start:end] if one.live_amount}
    return prices
