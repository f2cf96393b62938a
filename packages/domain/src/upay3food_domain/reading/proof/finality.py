"""Whether anything on the page says that a charge is still to come."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.addresses import address_buttons, address_fields
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.words.markup import Trait

Doubt = tuple[str, list[int]]
"""The code of a reason why the total may change, and the pieces that show it. With none, it is no doubt."""


_ELSEWHERE = Trait.FOOTER | Trait.UNCHOSEN | Trait.DECOY
_STEP = r"\n[^a-z\n]{0,4}(?:<undecided>(?: \w+){0,2} )?<delivery_step>[^\w\n]*(?=\n)"
_PROMISE = r"(?:<free>(?: <conjunction> \w+)? <delivery>|<delivery> <free>)[.!]?$"
_JUST_AFTER = 8
_LONGEST_NOTICE = 160


def delivery_to_come(
    screen: Screen, signals: Signals, summary: Summary, *, settled: bool, placed: bool
) -> Iterator[Doubt]:
    """A `settled` delivery stands, unless it is a bare zero or has no address, and a notice puts it off.

    Once the order is `placed`, "Delivery" heads what was chosen and is no step.
    """
    words, pieces = screen.words, screen.pieces
    if settled:
        yield "delivery_notice", _put_off(screen, summary)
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
    if not onward and _is_promised_free(screen, summary):
        return
    yield "delivery_step", onward if placing or placed else onward + steps
    # Where a tax is worked out and nothing speaks of delivery, the last step's address is the invoice's.
    billed = placing and not mentions and any(row.role is Role.TAX and row.value for row in summary.rows)
    empty = [one.at for one in fields if one.blank and (one.required or not placing) and not billed]
    yield "address_empty", empty or ([] if placing or placed else address_buttons(screen))
    # A shop prices delivery once it has been sent the address, and not when that is typed.
    yield "delivery_step", [one.at for one in fields] if mentions and not placing else []
    yield "button_disabled", placing if all(pieces[at].traits & Trait.DISABLED for at in placing) else []


def _put_off(screen: Screen, summary: Summary) -> list[int]:
    """A delivery with a price stands unless the page says that the address will change it."""
    rows = [row for row in summary.rows if row.role is Role.DELIVERY]
    priced = any(row.value for row in rows)
    bare = rows and not priced and not any(_is_free(screen, row) for row in rows)
    if not (bare or any(one.blank for one in address_fields(screen))):
        return []
    if priced and not screen.words["<revised>"].search(screen.keys):
        return []
    notices = _notices(screen, "delivery", of_its_price=not bare)
    return [at for at in notices if not priced or screen.words["<revised>"].search(screen.pieces[at].key)]


def tax_to_come(screen: Screen, summary: Summary) -> Iterator[Doubt]:
    """Where the summary has no tax, or a tax of zero, which the small print may explain."""
    rows = (*summary.rows, *summary.below)
    taxes = [row for row in rows if row.role in (Role.TAX, Role.INCLUDED) or row.meaning.covers is Role.TAX]
    if not any(row.value for row in taxes):
        yield "tax_notice", _notices(screen, "tax", _ELSEWHERE & ~Trait.FOOTER if taxes else _ELSEWHERE)


def being_updated(screen: Screen, summary: Summary) -> Iterator[Doubt]:
    """The summary, or something in it, says that it is busy."""
    around = {element for element, _ in screen.outward(summary.element)}
    inside = range(summary.start + 1, summary.end + 1)
    busy = any(element in around or screen.first_piece[run] in inside for run, element in screen.text.busy)
    yield "updating", [summary.start] * busy


def _saying(screen: Screen, pattern: str, ignored: int = _ELSEWHERE) -> list[int]:
    return [at for at in screen.saying(pattern) if not screen.pieces[at].traits & ignored]


def _is_promised_free(screen: Screen, summary: Summary) -> bool:
    """Right under the summary, in a text that stands by itself, with no threshold around it."""
    words, pieces = screen.words, screen.pieces
    for at in range(len(pieces))[summary.end : summary.end + _JUST_AFTER]:
        _, key, element, traits, _ = pieces[at]
        if words[_PROMISE].match(key) and not (
            traits & (_ELSEWHERE | Trait.ACTION) or words["<pickup>"].search(key)
        ):
            in_a_pair = any(end - start == 2 for _, (start, end) in screen.outward(element))
            goes_on = any(one.text[:1].islower() or one.text[:1] == "*" for one in pieces[at + 1 : at + 2])
            return not (in_a_pair or goes_on or screen.amounts_in(summary.end, at + 3))
    return False


def _is_free(screen: Screen, row: Row) -> bool:
    return screen.words["<free>"].search(screen.key_of(row.start, row.end)) is not None


def _notices(
    screen: Screen, charge: str, ignored: int = _ELSEWHERE, *, of_its_price: bool = False
) -> list[int]:
    """The texts with a sentence that says that this charge is still to be worked out.

    "Enter your delivery address" says nothing `of_its_price`.
    """
    words, covered = screen.words, rf"<included>(?: \w+)? <{charge}>|<{charge}> <included>"

    def warns(sentence: str) -> bool:
        said = len(sentence) < _LONGEST_NOTICE and (len(sentence.split()) > 3 or not sentence.isascii())
        about = words["<deliver_to>"].sub("", sentence) if of_its_price else sentence
        return bool(said and words[f"<{charge}>"].search(about) and words["<pending>"].search(sentence))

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
            prices |= {one.charged_amount.mills for one in screen.pieces[start:end] if one.charged_amount}
    return prices
