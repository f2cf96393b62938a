"""The reasons that only the page shows, and that the gate's arithmetic cannot."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.currency import NO_CURRENCY, Currency, currency_of, named_in_notices
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.quote import Reason
from upay3food_domain.reading.rows.asides import is_for_information
from upay3food_domain.reading.rows.labels import is_words
from upay3food_domain.reading.rows.roles import TOTALS, Role, role_of
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.words.lexicon import known_languages
from upay3food_domain.reading.words.markup import Trait

_JUST_AFTER = 12
_MOST_WITH_TAX = 1.3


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
    screen: Screen, summary: Summary, units: list[str], echoed: list[str], currency: Currency
) -> Iterator[Reason]:
    """`units` are the signs of the rows, and `echoed` those of the items and of the total's repeats."""
    meant, total = [screen.signs.meanings(unit) for unit in units], summary.total
    foreign = (unit for unit in echoed if currency.code not in screen.signs.meanings(unit))
    others = [currency_of(screen, [unit]).code for unit in foreign]
    near = range(summary.start, summary.end + _JUST_AFTER)
    conversions = {
        at - 1 for at in screen.amounts_in(near.start, near.stop + 1) if is_for_information(screen, at)
    }
    others += named_in_notices(screen, (at for at in near if at not in conversions))
    if currency.rivals:
        yield Reason("ambiguous_currency", {"currencies": list(currency.rivals)})
    elif meant and all(meant) and not frozenset.intersection(*meant):
        yield Reason("mixed_currencies", {"currencies": [currency_of(screen, [unit]).code for unit in units]})
    elif currency.code == NO_CURRENCY:
        strangest = min(units, key=lambda unit: (len(screen.signs.meanings(unit)), unit), default="")
        yield Reason("unknown_currency", {"sign": strangest})
    elif len(all_named := list(dict.fromkeys([currency.code, *others]))) > 1:
        yield Reason("mixed_currencies", {"currencies": all_named})
    if total and (
        (len(total.values) > 1 and not _shows_former_prices(screen, summary))
        or total.value % currency.minor_unit
    ):
        amounts = list(map(currency.cents, total.values))
        yield Reason("ambiguous_amount", {"field": "total", "label": total.text, "amounts_cents": amounts})


def _shows_former_prices(screen: Screen, summary: Summary) -> bool:
    """In a file with no styles, two columns that each add up, the first dearer than a tax would make it."""
    total = summary.total
    rows = [
        row for row in (summary.opening, *summary.steps) if row and row.role not in (*TOTALS, Role.NOTICE)
    ]
    if total is None or len(total.values) != 2 or len(rows) < 2 or screen.pieces[total.prices[0]].element.box:
        return False
    former, current = (sum(row.values[place] for row in rows) for place in (0, -1))
    for_members = screen.words["<members>"].search(
        screen.key_of(summary.start - _JUST_AFTER, summary.end + _JUST_AFTER)
    )
    return not for_members and (former, current) == total.values and former > current * _MOST_WITH_TAX
