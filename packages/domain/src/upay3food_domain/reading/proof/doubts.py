"""The reasons that only the page shows, and that the gate's arithmetic cannot."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.currency import NO_CURRENCY, Currency, currency_of
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.quote import Reason
from upay3food_domain.reading.rows.labels import is_words
from upay3food_domain.reading.rows.roles import Role, role_of
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.words.lexicon import known_languages
from upay3food_domain.reading.words.markup import Trait

_JUST_AFTER = 12


def about_the_language(screen: Screen, summary: Summary) -> Iterator[Reason]:
    """A page in a language with no table may still have its summary, delivery and all, in one that has."""
    language = screen.text.origin.language
    if not language or language in known_languages():
        return

    def could_warn(at: int) -> bool:
        _, key, _, traits, _ = screen.pieces[at]
        unread = is_words(screen, at) and not traits & Trait.ACTION and not role_of(screen.words, key)
        return unread and (at < summary.end or len(key.split()) > 2 or not key.isascii())

    around = range(len(screen.pieces))[summary.start : summary.end + _JUST_AFTER]
    if any(map(could_warn, around)) or not any(row.role is Role.DELIVERY for row in summary.rows):
        yield Reason("unknown_language", {"language": language})


def about_the_money(
    screen: Screen, units: list[str], currency: Currency, total: Row | None
) -> Iterator[Reason]:
    meant = {unit: screen.signs.meanings(unit) for unit in units}
    if currency.rivals:
        yield Reason("ambiguous_currency", {"currencies": list(currency.rivals)})
    elif meant and all(meant.values()) and not frozenset.intersection(*meant.values()):
        yield Reason("mixed_currencies", {"currencies": [currency_of(screen, [unit]).code for unit in units]})
    elif currency.code == NO_CURRENCY:
        yield Reason("unknown_currency", {"sign": min(units, key=lambda unit: len(meant[unit]), default="")})
    if total and (len(total.values) > 1 or total.value % currency.minor_unit):
        figures = {
            "field": "total",
            "label": total.text,
            "amounts_cents": list(map(currency.cents, total.values)),
        }
        yield Reason("ambiguous_amount", figures)


def about_a_row(row: Row, currency: Currency) -> Reason:
    return Reason("unexplained_amount", {"label": row.text, "amount_cents": currency.cents(row.value)})
