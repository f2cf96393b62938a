"""What the page says will be charged later: after a trial, at a renewal, or every month."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.asides import said_after, said_before
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.sentences import sentence_around, text_in
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.words.markup import Trait

_ELSEWHERE = Trait.FOOTER | Trait.NAVIGATION | Trait.DECOY | Trait.CARD | Trait.DISH | Trait.PRIVATE
_LONGEST = 200
_NEAR = 20
_MOST_PIECES_OF_AN_OFFER = 8
_MOST_MENTIONS = 40


def later_charge(screen: Screen, summary: Summary, items: list[Item]) -> str | None:
    """The page's own words. Those with an amount are preferred, and then those nearest to the summary."""
    found: list[Span] = []
    mentions = sorted(_mentions(screen, summary, items), key=lambda at: (abs(at - summary.end), at))
    for at in mentions[:_MOST_MENTIONS]:
        span = _with_its_price(screen, sentence_around(screen, at))
        near = summary.start - _NEAR < at < summary.end + _NEAR
        of_the_order = (
            near
            or bool(screen.pieces[at].traits & Trait.CHOSEN)
            or any(one.line.start <= at < one.line.end for one in items)
        )
        if _is_a_later_charge(screen, span, of_the_order=of_the_order) and not _is_only_offered(
            screen, at, summary
        ):
            found.append(span)
    priced = [span for span in found if screen.amounts_in(*span)]
    return _shortened(screen, (priced or found)[0]) if found else None


def _mentions(screen: Screen, summary: Summary, items: list[Item]) -> set[int]:
    """A period alone counts only by a price or by the order, so only those places are searched for one."""
    spans = [(summary.start - _NEAR, summary.end + _NEAR), *((one.line.start, one.line.end) for one in items)]
    spans += [span for at, span in screen.options if screen.pieces[at].traits & Trait.CHOSEN]
    spans += [(at - 2, at + 3) for at in screen.amounts]
    return {*screen.saying_in("<recurring>", spans), *screen.saying("<renewal>")}


def _with_its_price(screen: Screen, span: Span) -> Span:
    """A price and its "/month" may stand in two blocks."""
    if not screen.amounts_in(*span):
        for _, (start, end) in screen.outward(screen.around(*span)):
            if end - start <= span[1] - span[0] + 2 and screen.amounts_in(start, end):
                return start, end
    return span


def _is_a_later_charge(screen: Screen, span: Span, *, of_the_order: bool) -> bool:
    """A period and a price alone, far from the order and not chosen, are an advertisement."""
    words, said = screen.words, screen.key_of(*span)
    renews = words["<renewal>"].search(said)
    if words["<by_instalments>"].search(said) or (not renews and words["<mailing|from_price>"].match(said)):
        return False
    subscribes = words["<subscription>"].search(said)
    if any(_is_asked(screen, at) for at in screen.amounts_in(*span)):
        return bool(renews or subscribes or of_the_order)
    repeats = words["<recurring>"].search(said)
    by_itself = (renews and (subscribes or repeats)) or (of_the_order and subscribes and repeats)
    return bool(by_itself) and not words["<only_if>"].match(said)


def _is_asked(screen: Screen, at: int) -> bool:
    given = said_after(screen, at, "<discount>") or said_before(screen, at, r"<from_price|saving>\W*$")
    return not (given or screen.pieces[at].traits & Trait.STRUCK)


def _is_only_offered(screen: Screen, at: int, summary: Summary) -> bool:
    """It belongs to a box that is not ticked, or to an offer with a button of its own."""
    piece, words = screen.pieces[at], screen.words
    if piece.traits & _ELSEWHERE:
        return True
    if piece.traits & Trait.UNCHOSEN:  # A box that only accepts the terms does not make the charge optional.
        return not words["<terms>"].search(screen.key_of(*sentence_around(screen, at)))
    if piece.traits & Trait.CHOSEN or summary.start <= at < summary.end:
        return False
    small = [
        span for _, span in screen.outward(piece.element) if span[1] - span[0] <= _MOST_PIECES_OF_AN_OFFER
    ]
    apart = [(start, end) for start, end in small if end <= summary.start or start >= summary.end]
    buttons = (
        one.key for span in apart[-1:] for one in screen.pieces[slice(*span)] if one.traits & Trait.ACTION
    )
    offers = any(
        words[r"\W*<sign_up|adding>"].match(key) and not words["<place_order>"].match(key) for key in buttons
    )
    return offers and any(screen.saying(r"\n\W{0,3}<place_order|next_step|leave_bag>"))


def _shortened(screen: Screen, span: Span) -> str:
    text = text_in(screen, span)
    if len(text) > _LONGEST:
        amounts = [screen.pieces[at].text for at in screen.amounts_in(*span)]
        text = next((one for one in text.split(". ") if amounts and amounts[0] in one), text)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
