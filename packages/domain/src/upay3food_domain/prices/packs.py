"""How many of its measure a title sells: `6x350ml`, `269ml com 15un`, `2 copos de 300ml`."""

import re
from collections.abc import Iterator

from upay3food_domain.prices.kinds import kind_of, leading_kind
from upay3food_domain.prices.measures import MARK, Measure
from upay3food_domain.prices.product_words import NUMBERS, OFFERS

_COUNT = r"(?<![0-9.,$])(?P<count>[0-9]{1,3})(?![0-9%]|[.,][0-9])"
_CRATE = r"(?P<count>6|8|12|15|18|24)(?![.,]?[0-9]|%)"
_UNITS = r"(?:unidades?|unids?|unds?|unis?|uns?|u|units?|pcs?|pecas)\b\.?"
_VESSELS = (
    r"(?:(?:copo|copinho|pote|potinho|lata|latinha|garrafa|garrafinha|caixinha|pacote|sache|tigela|barra"
    r"|can|bottle)s|latoes|copoes|long ?necks?|gfs?|pcts?)\b"
)
_PACK = r"\b(?:pack|pach|pak|fardo|fardinho|fd|engradado|display)"
_BUNDLE = rf"(?:{_PACK}|\bkit(?! ?-?kat)|\bcombo)\b"
# "c/ 12" counts the product, and "c/ 3 adicionais" counts something else.
_NOTHING_NAMED = rf"(?= ?(?:$|[(){MARK},.|-]|de {MARK}|{_UNITS}|{_VESSELS}))"


def _rules(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern) for pattern in patterns)


_CERTAIN = _rules(
    rf"{_COUNT} ?x {MARK}",
    rf"{MARK} \(?x ?{_COUNT}",
    rf"{MARK} \(?{_COUNT} ?x(?:\)|$)",
    rf"{_COUNT} ?{_VESSELS}",
    rf"{_COUNT} ?{_UNITS} (?:de|com|x) {MARK}",
    rf"{_COUNT}[ -]?pack\b",
    rf"{_PACK}\.? ?(?:com |de |c ?/? ?)?{_COUNT}",
    rf"\b(?:c|cx|fd|pct) ?/ ?{_COUNT}{_NOTHING_NAMED}",
    rf"\b(?:caixa|cx|balde)\.? ?(?:com |de |c )?{_COUNT}{_NOTHING_NAMED}",
)
_OF_DRINKS = _rules(rf"\b(?:c ?/ ?|com ){_CRATE}(?! anos)", rf"\b{_CRATE}x1\b")
# "Nuggets 300g 12 unidades" weighs 300 g in all, and "Bombom 20g 12 unidades" does not.
_LOOSE = _rules(rf"{_COUNT} ?{_UNITS}(?! de [a-z][^{MARK}]*$)", rf"\bcom {_COUNT}(?= ?(?:$|[){MARK}]))")
_LEADING = re.compile(
    rf"(?:(?P<first>^\W*|\b(?:{'|'.join(OFFERS)}|balde|caixa|leve)\W+(?:com |c/ ?|de )?)|[:!-] |\bcombo \w+ )"
    rf"{_COUNT}(?P<times> ?x)? (?P<rest>[a-z][^{MARK}]*){MARK}"
)
_SPELLED = re.compile(rf"\b(?:{'|'.join(NUMBERS)}|(?:meia |uma |1 )?duzia(?: de)?)\b")
_COUNT_UNSAID = re.compile(
    rf"{_BUNDLE}|\b(?:dupla|trio|cento|casal|casadinho)\b.*{MARK}|\bcada\)?$|\bleve [0-9]|{MARK} \({_CRATE}\)"
)
_BARGAIN = re.compile(r"\b(?:em dobro|pague [0-9]|ganhe|compre|[0-9] por [0-9]\b(?![.,]))")
# Beyond both of these, the weight is more likely the bag's than each sweet's.
_HEAVY_PIECE, _MANY_PIECES = 250, 20


def pack_count(marked: str, measure: Measure) -> int | None:
    """`marked` is a title with its measure marked. None when there are several and it is unclear how many."""
    text = _SPELLED.sub(lambda word: str(NUMBERS.get(word[0]) or (6 if "meia" in word[0] else 12)), marked)
    if _BARGAIN.search(text):
        return None
    weighed = measure.unit == "g"
    counts, loose = _counts(_CERTAIN, text), _counts(_LOOSE, text)
    if (crates := _counts(_OF_DRINKS, text)) and (kind := kind_of(text, weighed=weighed)):
        counts |= crates if kind.course == "drink" else set()
    if weighed and loose - counts - {1} and not re.search(rf"{_BUNDLE}|{MARK} \(?cada", text):
        return None
    counts = (counts | loose) or set(_leading_counts(text, weighed))
    if not counts:
        return None if _COUNT_UNSAID.search(text) else 1
    if len(counts) > 1 or not (count := counts.pop()):
        return None
    return None if weighed and measure.amount >= _HEAVY_PIECE and count >= _MANY_PIECES else count


def _counts(rules: tuple[re.Pattern[str], ...], text: str) -> set[int | None]:
    return {int(found["count"]) for rule in rules for found in rule.finditer(text)}


def _leading_counts(text: str, weighed: bool) -> Iterator[int | None]:
    """In "2 açaís de 300ml" the number counts. In "3 Corações 500g" and "07 Açaí 300ml" it may not."""
    for found in _LEADING.finditer(text):
        count, rest = int(found["count"]), found["rest"]
        kind = leading_kind(rest)
        plural, each = rest.split()[0].endswith("s"), rest.endswith(" de ")
        numbered = found["count"].startswith("0") or count > 24
        counted = (plural or each or not (weighed or numbered)) if kind else (plural and each)
        if count == 1 or found["times"] or counted:
            yield count
        elif kind or found["first"] is not None:
            yield None
