"""A page taken through the stages, in the languages that it turns out to use."""

from typing import NamedTuple

from upay3food_domain.reading.amounts.currency import TAX_IS_ADDED_IN
from upay3food_domain.reading.amounts.cutting import screen_of
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.place.address import Hint, hint_of
from upay3food_domain.reading.proof.addresses import address_fields
from upay3food_domain.reading.proof.order import Order, read_order
from upay3food_domain.reading.quote import Proof
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Rows
from upay3food_domain.reading.rows.signals import BUTTONS, Signals, signals_of
from upay3food_domain.reading.rows.summaries import find_summaries
from upay3food_domain.reading.rows.unlabelled_total import unlabelled_total
from upay3food_domain.reading.text.visible import VisibleText, visible_text
from upay3food_domain.reading.words.lexicon import Words, language_of, words_of

_MOST_LABELS = 60
_BEFORE_ORDERING = (PageContext.CART, PageContext.CHECKOUT)
_OF_AN_ORDER = (*_BEFORE_ORDERING, PageContext.ORDER_CONFIRMATION)


class PageAnalysis(NamedTuple):
    """What the stages found on one page."""

    screen: Screen
    hint: Hint | None
    signals: Signals
    buttons: list[int]
    """Those that lead on from this step."""
    shows_a_sum: bool
    order: Order | None


def analyse(page: Page) -> PageAnalysis:
    text = visible_text(page)
    words = words_of(text.origin.languages)
    analysis = _analyse_in(text, words)
    # `lang` is often missing or left at English, so the labels that were not understood may name a language.
    labels = _labels_not_understood(analysis) if text.origin.language in (None, "en") else []
    other = language_of(labels[:_MOST_LABELS], words, analysis.screen.keys) if labels else None
    return _analyse_in(text, words_of([*words.codes, other])) if other else analysis


def _analyse_in(text: VisibleText, words: Words) -> PageAnalysis:
    screen = screen_of(text, words)
    hint, signals = hint_of(screen), signals_of(screen)
    by_url = hint[0] if hint else None
    steps = reversed(BUTTONS) if by_url is PageContext.CART else BUTTONS
    buttons = next(filter(None, map(signals.at, steps)), [])
    rows = Rows(screen)
    found = find_summaries(rows)
    ordering = by_url in _OF_AN_ORDER or signals.at("place_order", "next_step", "confirmed")
    addressing = found and not (hint or ordering) and any(one.blank for one in address_fields(screen))
    # "Order confirmed" is also the name of a checkout's last step.
    placed = bool(signals.at("confirmed")) and not buttons and by_url not in _BEFORE_ORDERING
    order = read_order(rows, found, signals, buttons, ordering=bool(ordering or addressing), placed=placed)
    checking_out = by_url is PageContext.CHECKOUT or buttons
    if (
        checking_out
        and (price := unlabelled_total(rows, order.summary if order else None, signals)) is not None
    ):
        rows.count_as_total(price)
        again = read_order(rows, find_summaries(rows), signals, buttons, ordering=True, placed=placed)
        order = again if again and _is_proved(again, signals) else order
    shows_a_sum = any(one.total and not one.total.meaning.loose for one in found)
    return PageAnalysis(screen, hint, signals, buttons, shows_a_sum, order)


def _is_proved(order: Order, signals: Signals) -> bool:
    """Nothing calls it the total. Before the last step, a sum with no tax may be what the tax is added to."""
    taxed = any(row.role is Role.TAX for row in order.summary.rows)
    whole = signals.at("place_order") or taxed or order.quote.currency not in TAX_IS_ADDED_IN
    return bool(whole) and validate(order.quote).proof.at_least(Proof.SUMMED)


def _labels_not_understood(analysis: PageAnalysis) -> list[str]:
    screen, hint, signals, _, _, order = analysis
    if order is None or not order.summary.totals:
        browsing = signals.at("menu", "add", "search") or (hint and hint[0] is not PageContext.CHECKOUT)
        return [] if browsing else [screen.pieces[at - 1].key[:40] for at in screen.amounts if at]
    summary = order.summary
    understood = summary.opening and not order.quote.doubts and all(row.role for row in summary.rows)
    return [] if understood else [piece.key[:40] for piece in screen.pieces[summary.start : summary.end]]
