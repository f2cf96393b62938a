"""Which charges have no amount yet, given those that do."""

from upay3food_domain.reading.rows.blanks import Blank, blanks_of
from upay3food_domain.reading.rows.roles import OPENINGS, Role
from upay3food_domain.reading.rows.rows import Rows
from upay3food_domain.reading.rows.summaries import Summary


def settled_roles(summary: Summary, blanks: list[Blank]) -> set[Role | None]:
    """The charges that the summary prices, calls free, or says that its total includes."""
    unsure = {at for blank in blanks if blank.state == "pending" for at in blank.pieces}
    rows = [row for row in (*summary.above, *summary.rows, *summary.below) if row.prices[0] not in unsure]
    priced = {row.role for row in rows if row not in summary.below or row.role is Role.TAX}
    covered = {row.meaning.covers for row in rows if row.meaning.covers}
    return priced | covered | {blank.role for blank in blanks if blank.state == "free"}


def still_pending(summary: Summary, blanks: list[Blank]) -> list[Blank]:
    """A row that waits always counts. A sentence or a bare label counts where nothing settles its charge."""
    settled = settled_roles(summary, blanks)
    priced = {row.role for row in summary.rows if row.value}
    waiting = [blank for blank in blanks if blank.state in ("pending", "empty")]

    def counts(blank: Blank) -> bool:
        repeats = blank.role in priced and blank.pieces[0] >= summary.end
        is_a_row = blank.state == "pending" and (blank.is_row or blank.role is None)
        return blank.role not in settled or (is_a_row and not repeats)

    for row in summary.rows:
        if row.role in OPENINGS and row.meaning.leaves_out is Role.DELIVERY and Role.DELIVERY not in settled:
            waiting.append(Blank(Role.DELIVERY, "pending", row.text, row.label, is_row=True))
    return list(filter(counts, waiting))


def pending_in_copies(rows: Rows, copies: list[Summary]) -> list[Blank]:
    waiting = (blank for copy in copies for blank in still_pending(copy, blanks_of(rows, copy)))
    return [blank for blank in waiting if blank.is_row and blank.state == "pending"]
