"""What one field asks for, by its `autocomplete`, label, placeholder or name."""

import re
from dataclasses import dataclass

from upay3food_domain.cards.forms.fields import Field, Part
from upay3food_domain.cards.forms.words import meanings_of, words_of

_AUTOCOMPLETE = {
    "cc-number": {"number"},
    "cc-exp": {"expiry", "month", "year"},
    "cc-exp-month": {"expiry", "month"},
    "cc-exp-year": {"expiry", "year"},
    "cc-csc": {"cvc"},
    "cc-name": {"name"},
    "postal-code": {"postcode"},
}
# A name often holds its neighbour's, as `cardNumberCvv` and `CPF do titular` do: the earlier one here wins.
_PLAIN = {"cvc": Part.CVC, "expiry": Part.EXPIRY, "cpf": Part.CPF, "postcode": Part.POSTCODE}
_PLAIN |= {"name": Part.NAME, "number": Part.NUMBER}
_FOUR_GROUPS = re.compile(r"[\dxX•*_]{4}(?:[ -][\dxX•*_]{4}){3}")
_SHORTEST_NUMBER = 13


@dataclass(frozen=True, slots=True)
class Guess:
    """One that is not `sure` holds only beside a card's other fields."""

    field: Field
    part: Part
    sure: bool
    says_credit: bool


def guess(field: Field) -> Guess | None:
    tokens = field.autocomplete.lower().split()
    declared = frozenset(meaning for token in tokens for meaning in _AUTOCOMPLETE.get(token, ()))
    label, placeholder, names = map(meanings_of, (field.label, field.placeholder, _own_names(field)))
    own = [declared, placeholder, label, names]
    around = [meanings_of(field.frame), meanings_of(field.marks)]
    nearby = meanings_of(field.nearby)
    around.append(frozenset() if field.label else nearby)
    all_said = nearby.union(*own)
    if any("other" in meanings for meanings in own):
        return None
    said = [part for meanings in own if (part := _part_in(meanings))]
    # The number goes only where nothing speaks of another part.
    part = next((part for part in said if part is not Part.NUMBER), said[0] if said else None)
    part = part or next(filter(None, (_part_in(each) for each in around if "other" not in each)), None)
    sure = part is not None
    part = part or _hinted(field, around[-1].union(*own))
    if (
        part is Part.NUMBER
        and "other" in nearby
        and not (declared or "credit" in label | placeholder | names)
    ):
        return None
    if part is Part.POSTCODE and not (declared or "billing" in all_said or field.frame):
        return None
    if part is Part.EXPIRY:
        part = _part_of_date(field, [declared, placeholder, names, label, *around])
    elif field.kind == "list":
        return None
    return Guess(field, part, sure, "credit" in all_said) if part else None


def holds_a_whole_number(field: Field) -> bool:
    return field.max_length is None or field.max_length >= _SHORTEST_NUMBER


def _own_names(field: Field) -> str:
    """A framework makes the id `id_card_number` of the name `card_number`, which is no identity card's."""
    names = field.names.split()
    return " ".join(name for name in names if not (name[:3] in ("id_", "id-") and name[3:] in names))


def _part_in(meanings: frozenset[str]) -> Part | None:
    return next((part for meaning, part in _PLAIN.items() if meaning in meanings), None)


def _hinted(field: Field, meanings: frozenset[str]) -> Part | None:
    if meanings & {"month", "year"} or field.kind == "list":
        return Part.EXPIRY
    plainly = {words_of(text) for text in (field.label, field.placeholder, *field.names.split())}
    if "number" in plainly or _FOUR_GROUPS.fullmatch(field.placeholder.strip()):
        return Part.NUMBER
    return Part.NAME if "person" in meanings else None


def _part_of_date(field: Field, sources: list[frozenset[str]]) -> Part | None:
    if field.kind == "list":
        return _part_of_list(field)
    named = next(filter(None, (meanings & {"month", "year"} for meanings in sources)), frozenset())
    return Part(*named) if len(named) == 1 else Part.EXPIRY


def _part_of_list(field: Field) -> Part | None:
    """A list shows what it is: twelve months, or years in a row. A short one needs a plain name."""
    texts = [text.strip() for _, text in field.options]
    years = [int(found[1]) for text in texts if (found := re.fullmatch(r"(?:20)?([1-9]\d)\D?", text))]
    if len(years) >= 5 and len(years) >= len(texts) - 1:
        return Part.YEAR
    numbers = {int(each) for option in field.options for each in option if re.fullmatch(r"\d\d?", each)}
    named = meanings_of(f"{field.label} {field.names} {texts[:1]}")
    if len(texts) in (12, 13) and ("month" in named or numbers >= set(range(1, 13))):
        return Part.MONTH
    halves = named & {"month", "year"}
    return Part(*halves) if "expiry" in named and len(halves) == 1 else None
