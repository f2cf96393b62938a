"""A total that calls itself an estimate is final only once the address has been taken into account."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.addresses import address_buttons, address_fields
from upay3food_domain.reading.proof.finality import Doubt
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.rows.summaries import Summary


def only_estimated(screen: Screen, signals: Signals, summary: Summary, *, settled: bool) -> Iterator[Doubt]:
    """`settled` says that the delivery is."""
    if not (label := _estimate(screen, summary)):
        return
    words, pieces, placing = screen.words, screen.pieces, signals.at("place_order")
    # A tax was worked out for some address, so an empty one may be only the card's.
    taxed = any(row.role is Role.TAX and row.value for row in summary.rows)
    empty = [one for one in address_fields(screen, hints=("placeholder", "aria-label")) if one.blank]
    if taxed:
        empty = [one for one in empty if one.required or not placing]
        empty = [one for one in empty if not (settled and one.for_billing)]
    yield "address_empty", [one.at for one in empty] or ([] if taxed else address_buttons(screen))
    priced = taxed or any(row.role is Role.DELIVERY and row.value for row in summary.rows)
    in_a_bag = signals.at("leave_bag") and not (priced or signals.at("next_step"))
    ahead = not taxed and any(words["<delivery>"].search(pieces[at].key) for at in signals.at("next_step"))
    yield "delivery_notice", [] if placing or (settled and not (in_a_bag or ahead)) else label


def _estimate(screen: Screen, summary: Summary) -> list[int]:
    """The total's label, its footnote, or an estimated tax of nothing. "(est. tax incl.)" is none."""
    words, pieces, total = screen.words, screen.pieces, summary.total
    if total is None:
        return []
    footnotes = (at for at in range(len(pieces))[total.end : summary.end + 3] if pieces[at].key[:1] == "*")
    untaxed = (at for row in summary.rows if row.role is Role.TAX and not row.value for at in row.label[:1])
    said = {at: words[r"\(.*<tax>.*"].sub("", pieces[at].key) for at in (*total.label, *footnotes, *untaxed)}
    return [at for at, key in said.items() if words["<estimated>"].search(key)]
