"""Which summary counts. Two totals on screen that disagree are ambiguous: neither is picked."""

import re
from dataclasses import dataclass

from upay3food_domain.folding import fold
from upay3food_domain.reading.labels import CHARGES, Role, role_of
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.page_reading import SummaryNote
from upay3food_domain.reading.pieces import Piece, path_of
from upay3food_domain.reading.rows import Row, Rows, is_words
from upay3food_domain.reading.screen import Screen, between
from upay3food_domain.reading.summaries import Found, Summary, values_of
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of, phrase

_NOT_ASKED = phrase("not_asked", "savings")
_ALSO_ON_A_BUTTON = re.compile(
    rf"\W*(?:\d+ {any_of('goods')}|(?:com|with|via|no) {any_of('payment')}|now|agora)\W*$"
)
_MOST_NOTES = 20
_MOST_PIECES_OF_A_BAR = 10


@dataclass(frozen=True, slots=True)
class Choice:
    """`totals_cents` holds every different total on screen; `total` is None when it is not exactly one."""

    summary: Summary
    others: list[Summary]
    total: Row | None
    totals_cents: list[int]
    echoes: list[int]
    notes: tuple[SummaryNote, ...]


def choose(screen: Screen, rows: Rows, found: Found, buttons: list[int]) -> Choice:
    """`buttons` are the pieces that lead to the next step."""
    stated = {summary: _stated_totals(summary) for summary in found.summaries}
    with_total = [summary for summary in found.summaries if stated[summary]] or found.summaries
    summary = min(with_total, key=lambda one: _distance(screen, one.element, buttons))
    cents = {one: [value for row in stated[one] for value in values_of(row)[:1]] for one in stated}
    totals = [value for one in with_total for value in cents[one]]
    echoes = _echoes(screen, found.stray_totals, summary, buttons) if totals else {}
    if stated[summary]:
        echoes.update(_larger_totals(rows, summary, stated[summary][-1]))
    # A header's bag may show the subtotal, or zero, without contradicting the total.
    harmless = (0, *values_of(summary.subtotal))
    contrary = (value for at, value in echoes.items() if at > summary.subtotal.start or value not in harmless)
    totals = list(dict.fromkeys([*totals, *contrary]))
    agreed = len(totals) == 1
    notes = tuple(
        SummaryNote(
            path_of(one.element),
            cents[one][0] if cents[one] else None,
            kept=one is summary and len(totals) < 2,
            why="no_total"
            if not cents[one]
            else "disagrees"
            if not agreed
            else "chosen"
            if one is summary
            else "agrees",
        )
        for one in found.summaries[:_MOST_NOTES]
    )
    after = [row for row in stated[summary] if row.start > summary.subtotal.start] or stated[summary][-1:]
    others = [one for one in found.summaries if one is not summary]
    return Choice(summary, others, after[0] if agreed else None, totals, list(echoes), notes)


def _stated_totals(summary: Summary) -> list[Row]:
    """A "Total a pagar" replaces a plain total when a row, such as a gift card, stands between them."""
    last = summary.totals[-1] if summary.totals else None
    if last is not None and last.role is Role.FINAL_TOTAL and len(summary.totals) > 1:
        rows_between = last.screen.pieces[summary.totals[-2].end : last.start]
        if not last.priced or any(piece.amount for piece in rows_between):
            return [last] if values_of(last) else []
    return [row for row in summary.totals if values_of(row)]


def _larger_totals(rows: Rows, summary: Summary, total: Row) -> dict[int, int]:
    """A "Total com juros" below the total asks for more. A "Total a prazo" is only another way to pay."""
    return {
        at: cents
        for row in rows.within(*total.screen.spans[summary.element])
        if row.role is Role.OTHER_TOTAL
        and row.start > max(total.start, summary.subtotal.start)
        and not any(piece.traits & Trait.OPTION or _NOT_ASKED.search(piece.key) for piece in row.pieces)
        for cents in values_of(row)[:1]
        if cents > values_of(total)[0]
        for at in row.indexes
    }


def _distance(screen: Screen, element: Element, buttons: list[int]) -> tuple[int, int]:
    """How much of the page it takes to hold both the summary and a button, then the text between them."""
    start, end = screen.spans[element]
    for _, (first, last) in screen.outward(element) if buttons else ():
        if near := between(buttons, first, last)[:8]:
            return last - first, min(max(start - at, at - end, 0) for at in near)
    return 0, 0


def _echoes(screen: Screen, strays: list[Row], summary: Summary, buttons: list[int]) -> dict[int, int]:
    """What the page asks for outside the summary: in a final total, beside the button, or on it."""
    echoes: dict[int, int] = {}
    for row in strays:
        if (row.role is Role.FINAL_TOTAL or _leads_a_bar(row, summary, buttons)) and (
            values := values_of(row)
        ):
            echoes.update(dict.fromkeys(row.indexes, values[0]))
    for at in buttons:
        element: Element | None = screen.pieces[at].element
        while element is not None and element.tag not in ("button", "a", "input"):
            element = element.parent
        start, end = screen.spans[element] if element is not None else (at, at + 1)
        if end - start <= _MOST_PIECES_OF_A_BAR and _has_one_label(screen.pieces[start:end]):
            for index in range(start, end):
                if (amount := screen.pieces[index].live_amount) and amount.currency:
                    echoes[index] = amount.cents
    return echoes


def _has_one_label(button: list[Piece]) -> bool:
    return sum(is_words(piece) and not _ALSO_ON_A_BUTTON.match(piece.key) for piece in button) == 1


def _leads_a_bar(row: Row, summary: Summary, buttons: list[int]) -> bool:
    """A "Total" right after the summary, or in the bar or the dialog that holds the button."""
    screen = row.screen
    if row.start > summary.subtotal.start and row.start - screen.spans[summary.element][1] <= 4:
        before = screen.pieces[screen.spans[summary.element][1] : row.start]
        if all(role_of(piece.key) in CHARGES for piece in before if is_words(piece)):
            return True
    confirming = row.pieces[0].traits & ~summary.subtotal.pieces[0].traits & Trait.DIALOG
    for _, (start, end) in screen.outward(row.element):
        if confirming and not screen.pieces[start].traits & screen.pieces[end - 1].traits & Trait.DIALOG:
            return False
        if not confirming and (start < row.start or end - start > _MOST_PIECES_OF_A_BAR):
            return False
        if between(buttons, start, end):
            return True
    return False


def unseen_summaries(screen: Screen) -> tuple[SummaryNote, ...]:
    """The hidden elements that hold a "Subtotal" and a "Total", for whoever asks why they did not count."""
    notes: list[SummaryNote] = []
    seen: set[Element] = set()
    for hidden in reversed(screen.unseen):
        roles: set[Role | None] = set()
        waiting = [hidden]
        while waiting:
            element = waiting.pop()
            seen.add(element)
            for child in element.children:
                if not isinstance(child, str):
                    waiting += [child] if child not in seen else []
                elif "otal" in child or "OTAL" in child:
                    roles.add(role_of(fold(child[:200]).partition("r$")[0].strip()))
        if Role.SUBTOTAL in roles and not roles.isdisjoint((Role.TOTAL, Role.FINAL_TOTAL)):
            notes.append(SummaryNote(path_of(hidden), None, kept=False, why="hidden"))
    return tuple(reversed(notes[:_MOST_NOTES]))
