"""Prices that are not cut out as amounts, as they stand among words with no plain sign: "+3.50", "CHF 5"."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Amount, Screen
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.words.lexicon import spelling
from upay3food_domain.reading.words.markup import Trait

Found = tuple[Amount, str, str]
"""An amount, with the words before it and those after it."""

_WHOLE = r"\d{1,3}(?:[ .,']\d{3})+|\d{1,9}"
_NAMED = r"(?<![\w.,:])(?P<whole>\d{1,4})(?:[.,](?P<cents>\d\d))? ?(?:<money>|(?P<minor><small_money>))"
_LAST = r"(?=\W{0,2}$|\)| <each|extra>)"
# A time of day and a date have such a shape too. They come in ranges, after "at", or with another mark.
_DECIMAL = r"(?<![\w.,:/#])(?<!\d[-–])(?<!\d [-–] )(?P<plus>\+ ?)?(?P<whole>\d{1,4})%s(?P<cents>\d\d)" + _LAST
_PLUS = re.compile(r"(?P<plus>\+ ?)(?P<whole>[1-9]\d{0,2})(?P<cents>)\)?$")
_MARK = re.compile(r"\d([.,])\d\d(?!\d)")
_MOST_AMOUNTS = 200


def unsigned_amounts(screen: Screen, span: Span) -> Iterator[Found]:
    unread = Trait.STRUCK | Trait.UNCHOSEN
    keys = [one.key for one in screen.pieces[slice(*span)] if not (one.amount or one.traits & unread)]
    if not (numbered := [key for key in keys if any(map(str.isdigit, key))]):
        return
    shown = screen.amounts[:_MOST_AMOUNTS]
    signs = [re.escape(spelling(unit)) for unit in screen.units_of(shown) if unit[0].isalpha()]
    beside = [rf"(?<!\w){sign} ?({_WHOLE})|(?<![\w.,:])({_WHOLE}) ?{sign}(?!\w)" for sign in signs]
    for key, found in ((one, m) for pattern in beside for one in numbered for m in re.finditer(pattern, one)):
        yield _with_words(Amount(int(re.sub(r"\D", "", found[1] or found[2])) * 1000, ""), key, found)
    patterns = [screen.words[_NAMED]]
    if not screen.amounts_in(*span):
        marks = {mark for at in shown for mark in _MARK.findall(screen.pieces[at].text)}
        patterns += [screen.words[_DECIMAL % re.escape(mark)] for mark in marks]
        # In a list, a whole number after a plus is a calling code.
        patterns += [_PLUS] * (screen.pieces[span[0]].element.attrs.get("type") == "checkbox")
    for key, found in ((one, m) for pattern in patterns for one in numbered for m in pattern.finditer(one)):
        parts = found.groupdict()
        mills = int(parts["whole"]) * 1000 + int(parts["cents"] or 0) * 10
        if not screen.words["<at_time> $"].search(key[: found.start()]):
            amount = Amount(mills // 100 if parts.get("minor") else mills, "", "+" * bool(parts.get("plus")))
            yield _with_words(amount, key, found)


def _with_words(amount: Amount, key: str, found: re.Match[str]) -> Found:
    return amount, key[: found.start()][-60:], key[found.end() :].lstrip()
