"""What the buyer asks `best` for: "2 açaís de 500ml até R$ 45"."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.prices.kinds import Kind, kind_of, leading_kind, words_of
from upay3food_domain.prices.measures import MARK, find_measures
from upay3food_domain.prices.product_words import (
    ANY_DRINK,
    FILLERS,
    KINDS,
    MARMITA_LETTERS,
    NUMBERS,
    PIZZA_SLICES,
)
from upay3food_domain.prices.products import portion_of, product_of
from upay3food_domain.prices.result import plain
from upay3food_domain.prices.sizes import LONGEST_TITLE, Size
from upay3food_domain.reading.page_reading import MenuItem

_SYMBOL = r"(?:r\$|us\$|[$€£])"
_NUMBER = r"[0-9](?:[0-9.,]*[0-9])?"
_AT_MOST = r"(?:\b(?:por ate|ate|no maximo|maximo|max|por menos de|menos de|abaixo de|por|under|up to)|<=?)"
_BUDGET = re.compile(
    rf"{_AT_MOST} ?(?P<stated>{_SYMBOL}? ?{_NUMBER})"
    r"(?![.,]?[0-9]| ?(?:fatia|pedaco|sabor|pessoa))(?: ?reais)?"
    rf"|(?P<priced>{_SYMBOL} ?{_NUMBER})|(?P<reais>{_NUMBER}) ?reais"
)
_QUANTITY = re.compile(rf"(?P<count>[1-9][0-9]?|{'|'.join(NUMBERS)})(?P<times> ?x)? (?P<rest>[a-z].*)")
_SLICES = re.compile(r"[0-9]+ ?(?:fatias?|pedacos?|slices?)")
_PACK = re.compile(rf"(?P<count>[1-9][0-9]?) ?x {MARK}")
_CHATTER = FILLERS | {"quero", "melhor", "mai", "barato", "barata", "ate", "tamanho"}
_EXAMPLE = 'try: "açaí 500ml até R$ 25"'


@dataclass(frozen=True, slots=True)
class Wish:
    words: tuple[str, ...]
    kind: Kind | None
    size: Size | None
    quantity: int
    budget: Money | None

    @classmethod
    def parse(cls, text: str) -> "Wish":
        if len(text) > LONGEST_TITLE:
            raise InvalidInput(f"the search is longer than {LONGEST_TITLE} characters; {_EXAMPLE}")
        measures, rest = find_measures(text)
        if len(measures) > 1 or None in measures:
            raise InvalidInput(f"the search needs one clear size, or none; {_EXAMPLE}")
        budget = _BUDGET.search(rest)
        rest = _BUDGET.sub(" ", rest).strip()
        quantity, count = 1, 1
        if (many := _QUANTITY.fullmatch(rest)) and (many["times"] or leading_kind(many["rest"])):
            quantity, rest = NUMBERS.get(many["count"]) or int(many["count"]), many["rest"]
        if pack := _PACK.search(rest):
            count, rest = int(pack["count"]), _PACK.sub(" ", rest)
        size = next((Size(one.amount * count, one.unit, count) for one in measures if one), None)
        kind = kind_of(rest, weighed=size is not None and size.unit == "g")
        skipped = _CHATTER
        if kind and size is None and (size := portion_of(rest, kind)):
            rest, skipped = _SLICES.sub(" ", rest), skipped.union(PIZZA_SLICES, MARMITA_LETTERS)
        words = tuple(word for word in words_of(rest) if word not in skipped)
        if not words:
            raise InvalidInput(f"the search names no product; {_EXAMPLE}")
        limit = Money.parse(budget["stated"] or budget["priced"] or budget["reais"]) if budget else None
        return cls(words, kind if kind and kind.course else None, size, quantity, limit)

    def closeness(self, item: MenuItem) -> int:
        """2 for the thing itself, 1 for a combo with it or a flavour of it, 0 for anything else."""
        product = product_of(item.title, item.section)
        title = words_of(item.title)
        said = {*title, *map("".join, pairwise(title)), *_names_of(product.kind)}
        if not said.issuperset(self.words):
            return int(said.union(words_of(item.section or "")).issuperset(self.words))
        if product.form == "combo":
            return 2 if "combo" in self.words else 1
        return 2 if self.kind in (None, product.kind) else 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": list(self.words),
            "size": plain(self.size),
            "quantity": self.quantity,
            "budget_cents": self.budget.cents if self.budget else None,
        }


def _names_of(kind: Kind | None) -> set[str]:
    """A Coca-Cola answers to "refrigerante" and to "bebida"."""
    if kind is None or kind.course is None:
        return set()
    return {*words_of(KINDS[kind.code].names), *(ANY_DRINK if kind.course == "drink" else ())}
