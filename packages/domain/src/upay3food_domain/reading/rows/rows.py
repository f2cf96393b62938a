"""A price with its label. Rows are made when asked for, as most of a page's prices are in no summary."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cached_property

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.asides import is_aside, likeliest, mills_at
from upay3food_domain.reading.rows.forms import is_an_offer, is_bracketed, is_waived, runs_on
from upay3food_domain.reading.rows.labels import Label, in_columns, is_words, label_of
from upay3food_domain.reading.rows.roles import FEES, REDUCTIONS, SUMS, Meaning, Role, role_of
from upay3food_domain.reading.text.elements import between
from upay3food_domain.reading.words.markup import Trait

_MOST_PRICES_OF_A_ROW = 8
_LONGEST_LABEL = 120


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """A label with its price.

    `values` are its different prices, signed, in thousandths. A row `in_prose` is part of a sentence.

    `sign` and `traits` are those of its first price.
    """

    text: str
    meaning: Meaning
    values: tuple[int, ...]
    label: tuple[int, ...]
    prices: tuple[int, ...]
    start: int
    end: int
    element: Element
    in_prose: bool
    sign: str
    traits: int

    @property
    def role(self) -> Role | None:
        return self.meaning.role

    @property
    def value(self) -> int:
        """Of two prices side by side the lower is current, which only a sum that holds can confirm."""
        return min(self.values, key=abs)

    @property
    def effect(self) -> int:
        """A discount lowers the total whatever its sign."""
        return -abs(self.value) if self.role in REDUCTIONS else self.value


class Rows:
    """A page's rows, each made when it is first asked for."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._made: dict[int, Row] = {}
        self._totals: list[Row] = []

    @cached_property
    def prices(self) -> list[int]:
        screen = self.screen
        return [at for at in screen.amounts if screen.pieces[at].charged_amount and not is_aside(screen, at)]

    def within(self, start: int, end: int) -> list[Row]:
        return list(dict.fromkeys(map(self.of, between(self.prices, start, end))))

    def sums(self) -> list[Row]:
        """The rows that are labelled as a sum, found from the words and not by making every row."""
        screen, pieces = self.screen, self.screen.pieces
        beside = [(price - 7, price + 3) for price in screen.amounts]
        named = screen.saying_in("<subtotal|total|net_total|final_total|goods>", beside)
        short = (at for at in named if len(pieces[at].key) < _LONGEST_LABEL)
        labels = (
            at for at in short if role_of(screen.words, pieces[at].key) in SUMS and is_words(screen, at)
        )
        near = {row for at in labels for row in self.within(at - 2, at + 12) if row.role in SUMS}
        return sorted(near.union(self._totals), key=lambda row: row.prices[0])

    def of(self, price: int) -> Row:
        if price not in self._made:
            label = in_columns(self.screen, self.prices, price)
            own = [price] if label else self._side_by_side(price)
            row = self._row(label or label_of(self.screen, self.prices, own[0], own[-1]), own)
            self._made.update(dict.fromkeys(own, row))
        return self._made[price]

    def tax_within(self, total: Row) -> list[Row]:
        """As in "Total (incl. £8.60 VAT)", where the amount is an aside and has no row."""
        screen = self.screen
        end = min(total.end + 3, screen.spans[total.element][1])
        asides = (at for at in screen.amounts_in(total.start, end) if not between(self.prices, at, at + 1))
        for at in asides:
            said = screen.key_of(at - 1, min(at + 2, end))
            if screen.words["<included>"].search(said) and (tax := screen.words["<tax>"].search(said)):
                label = Label((), Meaning(Role.INCLUDED, covers=Role.TAX), total.element)
                row = replace(self._row(label, [at]), start=at - 1, end=min(at + 2, end))
                return [replace(row, text=tax[0].upper(), in_prose=False)]
        return []

    def count_as_total(self, price: int) -> None:
        row = replace(self.of(price), meaning=Meaning(Role.TOTAL))
        self._made.update(dict.fromkeys(row.prices, row))
        self._totals.append(row)

    def _side_by_side(self, price: int) -> list[int]:
        first = last = bisect_left(self.prices, price)
        while first and last - first < _MOST_PRICES_OF_A_ROW and self._go_together(first - 1):
            first -= 1
        while last + 1 < min(len(self.prices), first + _MOST_PRICES_OF_A_ROW + 1) and self._go_together(last):
            last += 1
        return self.prices[first : last + 1]

    def _go_together(self, place: int) -> bool:
        """No words part them, and neither has a labelled box of its own."""
        screen, (one, other) = self.screen, self.prices[place : place + 2]
        reach = 7 if screen.pieces[one + 1].key == "(" else 4
        if other - one > reach or any(is_words(screen, at) for at in range(one + 1, other)):
            return False
        holder = screen.around(one, other + 1)
        branches = [screen.branch(at, holder) for at in (one, other)]
        (start, _), (_, end) = (screen.spans[b] if b is not holder else (one, other + 1) for b in branches)
        if any(is_words(screen, at) for at in range(start, one)):
            return False
        following = (screen.pieces[at].key for at in range(other + 1, min(end, other + 3)))
        return all(role_of(screen.words, key) in (None, Role.INCLUDED, Role.PAYMENT) for key in following)

    def _row(self, label: Label, own: list[int]) -> Row:
        pieces, prices = self.screen.pieces, likeliest(self.screen, own)
        amounts = [amount for at in prices if (amount := pieces[at].amount)]
        values = {amount.mills: -amount.mills if amount.sign == "-" else amount.mills for amount in amounts}
        if len(amounts) == 2 and len(values) == 1 and [one.sign == "-" for one in amounts] == [False, True]:
            values = {0: 0}  # A charge, and the same taken off again.
        if (
            label.meaning.role is None
            and len(own) == 1
            and label.pieces
            and is_bracketed(self.screen, own[0])
        ):
            values = {mills: -mills for mills in values}
        elif label.meaning.role in FEES and is_waived(self.screen, own[-1]):
            values[0] = 0
        start, end = min((*label.pieces, own[0])), max((*label.pieces, own[-1])) + 1
        named = [*label.pieces[:1], *(at for at in label.pieces[1:] if not pieces[at].traits & Trait.BUTTON)]
        meaning = Meaning(Role.NOTICE) if is_an_offer(self.screen, label, prices, end) else label.meaning
        if meaning.role is Role.NOTICE and amounts[0].sign == "-":  # Points or rewards that were spent.
            meaning = Meaning(Role.SAVING)
        elif meaning.role is Role.DELIVERY and amounts[0].mills and self._is_called_free(label, own[0]):
            meaning = Meaning(Role.DISCOUNT)
        return Row(
            text=" ".join(pieces[at].text for at in named)[:_LONGEST_LABEL].rstrip(" :"),
            meaning=meaning,
            values=tuple(values.values()),
            label=label.pieces,
            prices=tuple(prices),
            start=start,
            end=end,
            element=label.element,
            in_prose=runs_on(self.screen, label, own),
            sign=amounts[0].sign,
            traits=pieces[prices[0]].traits,
        )

    def _is_called_free(self, label: Label, price: int) -> bool:
        """A "Free shipping" at the price of the row above takes that row off, though it has no minus."""
        screen, place = self.screen, bisect_left(self.prices, price)
        repeats = place and mills_at(screen, self.prices[place - 1]) == mills_at(screen, price)
        said = " ".join(screen.pieces[at].key for at in label.pieces)
        return bool(repeats and screen.words[r"<free> <delivery>\W*$|<delivery> <free>\W*$"].match(said))
