"""A tip or a donation that was typed in or set with a slider, and has no row."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.finality import Doubt
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

_NOTHING = re.compile(r"[^1-9…]*")
_MOST_WORDS_OF_A_LABEL = 6


def typed_tips(counted: Counted) -> Iterator[Doubt]:
    """A live page tells only that its field is filled, so any row that could be the tip will do."""
    screen = counted.screen
    fields = [(max(screen.first_piece[run] - 1, 0), field) for run, field in screen.text.fields]
    counters = [at for at, traits in enumerate(screen.text.traits) if traits & Trait.COUNTER]
    fields += [(max(screen.first_piece[run] - 1, 0), screen.text.elements[run]) for run in counters]
    for at, field in fields:
        value = field.attrs.get("value") or field.attrs.get("aria-valuenow", "")
        if not _NOTHING.fullmatch(value) and _is_for_a_tip(screen, at, field):
            has_a_row = any(row.role in (Role.EXTRA, None) and row.value > 0 for row in counted.rows)
            is_an_item = any(
                item.line.start <= at < item.line.end or markup.TIP_FIELD.search(item.title)
                for item in counted.items
            )
            yield (
                "choice_not_counted",
                [] if has_a_row or is_an_item else [at, at + 1][: len(screen.pieces) - at],
            )


def _is_for_a_tip(screen: Screen, at: int, field: Element) -> bool:
    """By its name, or by the short label before it, perhaps past a currency's sign."""
    label = screen.key_of(at - (len(screen.pieces[at].key) < 4), at + 1)
    named = f"{field.attrs.get('name', '')} {field.attrs.get('id', '')} {field.attrs.get('aria-label', '')}"
    is_a_label = len(label.split()) <= _MOST_WORDS_OF_A_LABEL and field.tag not in ("select", "textarea")
    return bool(markup.TIP_FIELD.search(named) or (is_a_label and markup.TIP_FIELD.search(label)))
