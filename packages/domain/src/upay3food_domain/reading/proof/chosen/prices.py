"""What a text asks for: its amounts and percentages, without thresholds, rewards and later charges."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.unsigned import Found, unsigned_amounts
from upay3food_domain.reading.text.elements import Span
from upay3food_domain.reading.words.markup import Trait

_PERCENTAGE = re.compile(r"(?<![\d.,])(\d{1,2}(?:[.,]\d{1,3})?) ?[%％]")
_DIGIT = re.compile(r"\d")
_NO_PRICE_AFTER = (
    r"(?:<before_aside|instead_of>|<free>.*<from_price>"
    r"|^(?!\W*<spending>).*<notice>(?: [^\W\d]+)?"
    r"|<recurring|renewal>|\d ?<instalments>)[ .:]*$"
)
_NO_PRICE_BEFORE = r"\W{0,2}<recurring>|(?:[^\W\d]+ ){0,3}<notice>(?! \d)|(?:/|per|por) ?(?:kg|lb|km)"
_NO_RATE_AFTER = r"(?:<notice|included>(?: [^\W\d]+){0,2}|<tax>)[ :(]*$"
_NO_RATE_BEFORE = r" ?(?:[^\W\d]+ ){0,3}<notice>(?! \d)| ?(?:\w+ )?<saving|paid_back>"
_LONGEST_CAPTION = 80
_LARGEST_RATE = 40
_A_CHARGE_WITH_ITS_TAX = r"<tax>\W*<included>\W*$"


class Price(NamedTuple):
    """An amount in thousandths, or a `rate` in percent. One that is `added` has a plus before it."""

    mills: int = 0
    rate: float = 0
    added: bool = False


def prices_in(screen: Screen, span: Span, *, taxes: bool = False) -> list[Price]:
    """A tax's rate is a remark on another price, unless `taxes` are what is asked for."""
    if not (screen.amounts_in(*span) or _DIGIT.search(screen.key_of(*span))):
        return []
    return [*_amounts(screen, span), *_rates(screen, span, taxes=taxes)]


def rates_in(text: str) -> set[float]:
    return {float(found.replace(",", ".")) for found in _PERCENTAGE.findall(text)}


def _amounts(screen: Screen, span: Span) -> Iterator[Price]:
    words = screen.words
    for amount, before, after in (*_cut_amounts(screen, span), *unsigned_amounts(screen, span)):
        led = words[_NO_PRICE_AFTER].search(before) and not words[_A_CHARGE_WITH_ITS_TAX].search(before)
        asked = amount.sign or not led or _is_off_for_paying(screen, span)
        if asked and not (after and words[_NO_PRICE_BEFORE].match(after)):
            yield Price(amount.mills, added=amount.sign == "+")


def _is_off_for_paying(screen: Screen, span: Span) -> bool:
    """An offer such as "Get 5% off with Pix" is worded as a reward, and lowers this very order."""
    words, said = screen.words, screen.key_of(*span)
    if len(said) > _LONGEST_CAPTION or words["<for_later|by_instalments|only_if>"].search(said):
        return False
    return bool(
        words["<payment|wallet|way_to_pay>"].search(said)
        and words["<discount|saving|after_aside>"].search(said)
    )


def _cut_amounts(screen: Screen, span: Span) -> Iterator[Found]:
    """Each with the words before it, and those after it that run on from it."""
    pieces, (start, end) = screen.pieces, span
    for at in screen.amounts_in(start, end):
        if amount := pieces[at].charged_amount:
            after = pieces[at + 1].key if at + 1 < end else ""
            runs_on = after and (pieces[at + 1].traits & Trait.SAME_NODE or len(after.split()) < 3)
            yield amount, pieces[at - 1].key[-60:] if at > start else "", after if runs_on else ""


def _rates(screen: Screen, span: Span, *, taxes: bool) -> Iterator[Price]:
    words = screen.words
    said = " ".join(one.key for one in screen.pieces[slice(*span)] if not one.traits & Trait.STRUCK)
    for found in _PERCENTAGE.finditer(said):
        before, after = said[max(found.start() - 60, 0) : found.start()], said[found.end() :][:60]
        rate, added = float(found[1].replace(",", ".")), before.rstrip().endswith("+")
        # What is saved on a product is in its price already. What is saved on a way to pay is not.
        boasts = words[r"<saving>[ :]*$"].search(before) and not words["<payment|wallet>"].search(said)
        # A plan's own caption gives its interest. Longer print gives that of any plan that one might take.
        small_print = len(said) > _LONGEST_CAPTION and words["<by_instalments>"].search(before + after)
        is_a_tax = words[r" ?(?:\w+ )?<tax>"].match(after) and not taxes
        # No tip or fee is so large a share: it is what a thing is made of.
        describes = rate > _LARGEST_RATE and not words["<discount|coupon|after_aside>"].search(said)
        unasked = (
            boasts
            or describes
            or small_print
            or is_a_tax
            or (
                words[_NO_RATE_AFTER].search(words["<without>"].sub("", before))
                and not _is_off_for_paying(screen, span)
            )
            or words[_NO_RATE_BEFORE].match(after)
        )
        if rate and (not unasked or (added and not is_a_tax)):
            yield Price(rate=rate, added=added)
