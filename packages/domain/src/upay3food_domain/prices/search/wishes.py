"""One thing that the buyer asks `best` for: "2 açaís de 500ml até R$ 45"."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold, tidy
from upay3food_domain.money import Money
from upay3food_domain.prices.kinds import Kind, kind_of, leading_kind, words_of
from upay3food_domain.prices.measures import MARK, find_measures
from upay3food_domain.prices.product_words import (
    BOTTLES,
    CUPS,
    FILLERS,
    MARMITA_LETTERS,
    NUMBERS,
    PIZZA_SLICES,
)
from upay3food_domain.prices.products import PORTIONS, portion_of
from upay3food_domain.prices.sizes import LONGEST_TITLE, Size
from upay3food_domain.result import plain

_SYMBOL = r"(?:r\$|us\$|[$€£])"
_NUMBER = r"[0-9](?:[0-9.,]*[0-9])?"
_AT_MOST = r"(?:\b(?:por ate|ate|no maximo|maximo|max|por menos de|menos de|abaixo de|por|under|up to)|<=?)"
_BUDGET = re.compile(
    rf"{_AT_MOST} ?(?P<stated>{_SYMBOL}? ?{_NUMBER})"
    r"(?![.,]?[0-9]| ?(?:fatia|pedaco|sabor|pessoa|peca|unidade|cm))(?: ?reais)?"
    rf"|(?P<priced>{_SYMBOL} ?{_NUMBER})|(?P<reais>{_NUMBER}) ?reais"
)
_QUANTITY = re.compile(rf"(?P<count>[1-9][0-9]?|{'|'.join(NUMBERS)})(?P<times> ?x)? (?P<rest>[a-z].*)")
_PACK = re.compile(rf"(?P<count>[1-9][0-9]?) ?x {MARK}")
_PER = re.compile(
    r"(?:\b(?:preco )?(?:por|per|pelo) |/ ?)(?:(?P<litre>l|litro|litre|liter)"
    r"|(?P<kilogram>kg|quilo|kilo(?:gram)?)"
    r"|(?P<slice>fatia|pedaco|slice)|(?P<piece>peca|unidade|piece))\b"
)
# No cup or bottle holds less than 150 ml, and none is sold in more than 3 L without saying so.
_BARE_VOLUME = re.compile(
    r"(?<![\w.,])(?:(?P<ml>(?:1[5-9]|[2-9][0-9]|[12][0-9]{2})[0-9])|[1-3](?:[.,]5)?) *$"
)
_CHATTER = FILLERS | {"quero", "melhor", "mai", "barato", "barata", "ate", "tamanho", "preco"}


class UnclearSearch(InvalidInput):
    def __init__(self, code: Literal["too_long", "sizes", "no_product"]) -> None:
        super().__init__(f"search.unclear.{code}", longest=LONGEST_TITLE)
        self.code = code


@dataclass(frozen=True, slots=True)
class Wish:
    """One thing that is searched for.

    `per` asks for a ranking by unit price. `letter` is the P, M or G that `size` is only a guess at.
    """

    words: tuple[str, ...]
    kind: Kind | None
    size: Size | None
    quantity: int
    budget: Money | None
    per: str | None = None
    letter: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Wish":
        if len(text) > LONGEST_TITLE:
            raise UnclearSearch("too_long")
        measures, rest = find_measures(text)
        if len(measures) > 1 or None in measures:
            raise UnclearSearch("sizes")
        per, rest = _PER.search(rest), _PER.sub(" ", rest)
        budget, rest = _BUDGET.search(rest), _BUDGET.sub(" ", rest).strip()
        quantity, count = 1, 1
        many = _QUANTITY.fullmatch(rest)
        if many and not any(portion.match(rest) for portion in PORTIONS):
            first = many["rest"].split()[0]
            if many["times"] or leading_kind(many["rest"]) or many["count"] in NUMBERS or first.endswith("s"):
                quantity, rest = NUMBERS.get(many["count"]) or int(many["count"]), many["rest"]
        if pack := _PACK.search(rest):
            count, rest = int(pack["count"]), _PACK.sub(" ", rest)
        size = next((Size(one.amount * count, one.unit, count) for one in measures if one), None)
        kind, letter = kind_of(rest, weighed=size is not None and size.unit == "g"), None
        if kind and size is None:
            size, letter, rest = _size_without_a_unit(rest, kind)
        words = tuple(word for word in words_of(rest) if word not in _CHATTER)
        if not words:
            raise UnclearSearch("no_product")
        limit = Money.parse(budget["stated"] or budget["priced"] or budget["reais"]) if budget else None
        known = kind if kind and kind.course else None
        return cls(words, known, size, quantity, limit, per.lastgroup if per else None, letter)

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": list(self.words),
            "size": plain(self.size),
            "quantity": self.quantity,
            "budget_cents": self.budget.cents if self.budget else None,
            "per": self.per,
        }


def without_budget(text: str) -> str:
    """A search that has a budget, as she typed it but for that."""
    typed = tidy(text)
    budgets = list(_BUDGET.finditer(fold(typed)))
    if len(budgets) != 1 or len(typed) != len(fold(typed)):
        return typed
    return tidy(typed[: budgets[0].start()] + typed[budgets[0].end() :]).strip(",; ")


def letter_in(text: str) -> str | None:
    return next((MARMITA_LETTERS[word] for word in words_of(text) if word in MARMITA_LETTERS), None)


def _size_without_a_unit(text: str, kind: Kind) -> tuple[Size | None, str | None, str]:
    """The size of "pizza grande", "açaí 700" or "coca grande", its letter, and the words that are left."""
    rest = text
    for portion in PORTIONS:
        rest = portion.sub(" ", rest)
    rest = " ".join(word for word in words_of(rest) if word not in PIZZA_SLICES | MARMITA_LETTERS)
    if size := portion_of(text, kind):
        return size, None, rest
    if kind.course in ("scoop", "drink"):
        if bare := _BARE_VOLUME.search(text):
            amount = Fraction(bare[0].strip().replace(",", ".")) * (1 if bare["ml"] else 1000)
            return Size(amount, "ml"), None, text[: bare.start()]
        if letter := letter_in(text):
            return Size(Fraction((BOTTLES if kind.code == "soda" else CUPS)[letter]), "ml"), letter, rest
    return None, None, text
