"""What a page shows of its country, where its address and `lang` name none. A currency is then assumed."""

import re

from upay3food_domain import currencies
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.lexicon import clearest_of
from upay3food_domain.reading.words.markup import Trait

_ELSEWHERE = Trait.ACTION | Trait.FOOTER | Trait.NAVIGATION | Trait.UNCHOSEN
_OF_SHARED_SIGNS = ("da", "nb", "sv", "ja", "zh")
_MOST_AMOUNTS = 40


def likely_currencies(screen: Screen, possible: frozenset[str]) -> frozenset[str]:
    """Of those that share a sign such as `kr` or `¥`, the ones that all the evidence allows."""
    own = [code for code in _OF_SHARED_SIGNS if _currencies_of({_region(code)}) & possible]
    spoken = {*screen.text.origin.languages} & {*own} or {clearest_of(own, screen.keys) or ""}
    regions = (_regions_shown(screen), set(map(_region, spoken)))
    evidence = [_of_phone_numbers(screen), *map(_currencies_of, regions)]
    if any(re.search(r"\d\.\d\d(?!\d)", screen.pieces[at].text) for at in screen.amounts[:_MOST_AMOUNTS]):
        evidence.append({code for code in possible if currencies.minor_digits(code)})
    return possible.intersection(*(codes for codes in evidence if codes & possible))


def dollars_abroad(screen: Screen, summary: str) -> set[str] | None:
    """What a bare `$` may be instead, or None where no tax, language or address speaks against the US dollar.

    A shop may ship abroad in its own money, so it takes an address and one of the others to name a currency.
    """
    if not summary:
        return None
    shown = _regions_shown(screen)
    abroad = set() if "US" in shown else _currencies_of(shown) & currencies.SIGNS["$"]
    if screen.words["<other_dollar_tax>"].search(summary):
        return abroad
    return set() if abroad else None


def _regions_shown(screen: Screen) -> set[str]:
    """The countries that are chosen in a list, or that are a line or a later part of an address."""
    named = re.compile(rf"(?:\n|, |\d )(?:{markup.COUNTRIES})(?=[^\w\n]*\n|, )")
    lines = (at for at in screen.saying(named.pattern) if not screen.pieces[at].traits & _ELSEWHERE)
    return {found.lastgroup or "" for at in lines for found in named.finditer(f"\n{screen.pieces[at].key}\n")}


def _region(language: str) -> str:
    return currencies.region_of_language(language) or ""


def _currencies_of(regions: set[str]) -> set[str]:
    return {code for region in regions if (code := currencies.currency_of_region(region))}


def _of_phone_numbers(screen: Screen) -> set[str]:
    """The currencies of the countries whose calling codes the page shows, before a number or a field."""
    codes = markup.CURRENCY_OF_CALLING_CODE
    calling = rf"(?<![\d+])(?:\+ ?|00)({'|'.join(codes)})(?:\)?(?=\n)|[ ()-]*\d(?:[ ()-]*\d){{5}})"
    return {codes[code] for code in re.findall(calling, screen.keys)}
