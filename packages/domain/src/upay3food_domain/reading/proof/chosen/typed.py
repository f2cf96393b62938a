"""A tip or a donation that was typed in, and has no row."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.finality import Sign
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

_NOTHING = re.compile(r"[^1-9…]*")


def typed_tips(counted: Counted) -> Iterator[Sign]:
    """A live page tells only that its field is filled, so any row that could be the tip will do."""
    screen = counted.screen
    fields = [(max(screen.first_piece[run] - 1, 0), field) for run, field in screen.text.fields]
    fields += [(at, piece.element) for at, piece in enumerate(screen.pieces) if piece[3] & Trait.COUNTER]
    for at, field in fields:
        named = markup.TIP_FIELD.search(f"{field.attrs.get('name', '')} {field.attrs.get('id', '')}")
        if named and not _NOTHING.fullmatch(field.attrs.get("value", "")):
            has_a_row = any(row.role in (Role.EXTRA, None) and row.value > 0 for row in counted.rows)
            is_an_item = any(
                item.line.start <= at < item.line.end or markup.TIP_FIELD.search(item.title)
                for item in counted.items
            )
            yield "choice_not_counted", [] if has_a_row or is_an_item else [at]
