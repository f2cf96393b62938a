"""Which summary is read: the fullest, and of those the one nearest to this step's button."""

from upay3food_domain.reading.amounts.currency import Currency
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import SummaryNote
from upay3food_domain.reading.rows.roles import CHARGES, Role
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import between, path_of
from upay3food_domain.reading.words.lexicon import spelling

_MOST_NOTES = 20


def is_an_orders(summary: Summary, *, ordering: bool) -> bool:
    if summary.opening:
        return ordering or bool(summary.totals) or not summary.opening.meaning.loose
    charged = any(row.role in (Role.DELIVERY, Role.PAYMENT) for row in summary.rows)
    return charged or (ordering and (len(summary.rows) > 1 or not summary.totals[0].meaning.loose))


def choose(screen: Screen, summaries: list[Summary], buttons: list[int]) -> Summary:
    def rank(summary: Summary) -> tuple[bool, bool, bool, bool, tuple[int, int]]:
        total, charged = summary.total, any(row.role in CHARGES for row in summary.rows)
        whole, vague = total and (summary.opening or charged), bool(total and total.meaning.loose)
        bare = not charged and len(summary.rows) < 2
        return not whole, not summary.opening, vague, bare, _distance(screen, summary.element, buttons)

    return min(summaries, key=rank)


def _distance(screen: Screen, element: Element, buttons: list[int]) -> tuple[int, int]:
    """How much of the page it takes to hold both the summary and a button, then the text between them."""
    start, end = screen.spans[element]
    for _, (first, last) in screen.outward(element) if buttons else ():
        if near := between(buttons, first, last)[:8]:
            return last - first, min(max(start - at, at - end, 0) for at in near)
    return 0, 0


def notes_on(found: list[Summary], chosen: Summary | None, currency: Currency) -> tuple[SummaryNote, ...]:
    """None is `chosen` where they disagree."""
    notes = []
    for one in [one for one in found if one.opening or chosen in (one, None)][:_MOST_NOTES]:
        verdict = "chosen" if one is chosen else "agrees" if chosen else "disagrees"
        cents, why = (currency.cents(one.total.value), verdict) if one.total else (None, "no_total")
        notes.append(SummaryNote(path_of(one.element), cents, one is chosen, why))
    return tuple(notes)


def unseen_summaries(screen: Screen) -> tuple[SummaryNote, ...]:
    """The hidden elements that hold a subtotal and a total, for whoever asks why they did not count."""
    notes, unseen = [], set(screen.text.unseen)
    for hidden in screen.text.unseen:
        texts, waiting = [], [hidden]
        while waiting:
            for child in waiting.pop().children:
                if isinstance(child, Element):
                    waiting += [] if child in unseen else [child]
                elif len(child) < 40:
                    texts.append(child)
        said = spelling(" ".join(texts)) if len(texts) > 1 else ""
        if screen.words["<subtotal>"].search(said) and screen.words["<total|final_total>"].search(said):
            notes.append(SummaryNote(path_of(hidden), None, kept=False, why="hidden"))
    return tuple(notes[:_MOST_NOTES])
