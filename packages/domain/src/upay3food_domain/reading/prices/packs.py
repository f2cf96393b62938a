"""How many of its measure a title sells: `6x350ml`, `269ml com 15un`, `2 copos de 300ml`."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.prices.kinds import leading_kind
from upay3food_domain.reading.prices.measures import MARK
from upay3food_domain.reading.prices.product_words import NUMBERS, OFFERS

_COUNT = r"(?<![0-9.,$])(?P<count>[0-9]{1,3})(?![0-9%]|[.,][0-9])"
_UNITS = r"(?:unidades?|unids?|unds?|unis?|uns?|u|units?|pcs?|pecas)\b\.?"
_VESSELS = (
    r"(?:(?:copo|copinho|pote|potinho|lata|latinha|garrafa|garrafinha|caixinha|pacote|sache|tigela|barra"
    r"|can|bottle)s|latoes|copoes|long ?necks?|gfs?|pcts?)\b"
)
_PACK = r"\b(?:pack|pach|pak|fardo|fardinho|fd|engradado|grade|display|kit|combo)"
_BOX = rf"(?:{_PACK}|\b(?:caixa|cx|balde))"
_NOTHING_NAMED = rf"(?= ?(?:$|[(){MARK},.|-]|de {MARK}|{_UNITS}|{_VESSELS}))"

_CERTAIN = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_COUNT} ?x {MARK}",
        rf"{MARK} \(?x ?{_COUNT}",
        rf"{MARK} \(?{_COUNT} ?x(?:\)|$)",
        rf"{_COUNT} ?{_VESSELS}",
        rf"{_COUNT} ?{_UNITS} (?:de|com|x) {MARK}",
        rf"{_COUNT}[ -]?pack\b",
        rf"\b(?:c|cx|fd|pct) ?/ ?{_COUNT}{_NOTHING_NAMED}",
        rf"(?!combo|kit){_BOX}\.? ?(?:com |de |c )?{_COUNT}{_NOTHING_NAMED}",
    )
)
# "Nuggets 300g 12 unidades" weighs 300 g in all, and "Bombom 20g 12 unidades" does not.
_LOOSE = (
    re.compile(rf"{_COUNT} ?{_UNITS}(?! de [a-z][^{MARK}]*$)"),
    re.compile(rf"\bcom {_COUNT}(?= ?(?:$|[){MARK}]))"),
)
_LEADING = re.compile(
    rf"(?:^\W*|\b(?:{'|'.join(OFFERS)}|balde|leve)\b[^{MARK}0-9]{{0,20}}?|[:!-] )"
    rf"{_COUNT}(?P<times> ?x)? (?P<rest>[a-z][^{MARK}]*){MARK}"
)
_SPELLED = re.compile(rf"\b(?:{'|'.join(NUMBERS)}|(?:meia |uma |1 )?duzia)\b")
_COUNT_UNSAID = re.compile(rf"{_PACK}\b|\b(?:dupla|trio|casal|casadinho)\b.*{MARK}|\bcada$")
_BARGAIN = re.compile(r"\b(?:em dobro|pague|ganhe|compre|[0-9] por [0-9]\b(?![.,]))")


def pack_count(marked: str, unit: str) -> int | None:
    """`marked` is a title with one measure marked. None when there are several and it is unclear how many."""
    text = _SPELLED.sub(lambda word: str(NUMBERS.get(word[0]) or (6 if "meia" in word[0] else 12)), marked)
    if _BARGAIN.search(text):
        return None
    counts: set[int | None] = {int(found["count"]) for rule in _CERTAIN for found in rule.finditer(text)}
    loose = {int(found["count"]) for rule in _LOOSE for found in rule.finditer(text)}
    if unit == "g" and loose - counts - {1} and not re.search(rf"{_PACK}\b|{MARK} \(?cada", text):
        return None
    counts = (counts | loose) or set(_leading_counts(text, unit))
    if not counts:
        return None if _COUNT_UNSAID.search(text) else 1
    return (counts.pop() or None) if len(counts) == 1 else None


def _leading_counts(text: str, unit: str) -> Iterator[int | None]:
    """In "2 açaís de 300ml" the number counts. In "3 Corações 500g" and "07 Açaí 300ml" it may not."""
    for found in _LEADING.finditer(text):
        count, rest = int(found["count"]), found["rest"]
        kind = leading_kind(rest)
        each = rest.endswith(" de ") or rest.split()[0].endswith("s")
        numbered = found["count"].startswith("0") or count > 24
        if count == 1 or found["times"] or (kind and (each or (unit == "ml" and not numbered))):
            yield count
        elif kind or not found[0].startswith(("-", ":", "!")):
            yield None
