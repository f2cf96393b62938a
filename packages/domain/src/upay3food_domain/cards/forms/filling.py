"""Typing a placeholder into a tab's card form, and reading it back. Nothing is submitted."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused, Field, FormTab, Part
from upay3food_domain.cards.forms.form import find_form
from upay3food_domain.folding import fold

_OF_THE_HOLDER = (Part.NAME, Part.CPF, Part.POSTCODE)
_LONG_YEAR = re.compile(r"(?i)([yajr])\1{3}|20\d\d")


@dataclass(frozen=True, slots=True)
class FilledCard:
    """What was typed into a card form.

    `left_empty` are the holder's details that the form asks for, and that its owner did not give.
    """

    filled: tuple[Part, ...]
    left_empty: tuple[Part, ...]


def tab_with_a_form(tabs: Sequence[FormTab]) -> FormTab:
    found, refusal = [], CardFormRefused("no_card_form", "card_form.in_no_tab")
    for tab in tabs:
        try:
            find_form(tab.fields())
            found.append(tab)
        except CardFormRefused as other:
            refusal = refusal if other.reason == "no_card_form" else other
    if len(found) > 1:
        raise CardFormRefused("several_forms", "card_form.in_several_tabs")
    if not found:
        raise refusal
    return found[0]


def fill_card(tab: FormTab, card: Card, holder: Mapping[str, str]) -> FilledCard:
    """The holder's details go only into fields that are empty. Raises CardFormRefused."""
    form = find_form(tab.fields())
    wanted = {part: field for part, field in form.items() if part not in _OF_THE_HOLDER or field.empty}
    spellings = {part: _spellings(part, field, card, holder) for part, field in wanted.items()}
    left_empty = tuple(part for part in wanted if not spellings[part])
    if lacking := [part for part in left_empty if part not in _OF_THE_HOLDER]:
        raise CardFormRefused("not_understood", "card_form.not_in_list", part=lacking[0].message)
    typed = {part: _enter(tab, part, wanted[part], texts) for part, texts in spellings.items() if texts}
    # A form may clear one field when another changes.
    for part, text in typed.items():
        if not _reads_as(tab.value_of(form[part]), text):
            raise _not_kept(part)
    return FilledCard(tuple(typed), left_empty)


def _enter(tab: FormTab, part: Part, field: Field, spellings: list[str]) -> str:
    for by_key in (False, True):
        for text in spellings:
            tab.enter(field, text, by_key=by_key)
            if _reads_as(tab.value_of(field), text):
                return text
    if field.kind == "text":
        tab.enter(field, "")
    raise _not_kept(part)


def _reads_as(shown: str, typed: str) -> bool:
    """Formatters add spaces and slashes, and change case."""
    return re.sub(r"[\W_]", "", fold(shown)) == re.sub(r"[\W_]", "", fold(typed))


def _not_kept(part: Part) -> CardFormRefused:
    return CardFormRefused("not_kept", "card_form.not_kept", part=part.message)


def _spellings(part: Part, field: Field, card: Card, holder: Mapping[str, str]) -> list[str]:
    """What to type, the likeliest first."""
    if field.kind == "list":
        return _option(field, card.month if part is Part.MONTH else card.year)
    month, long, short = f"{card.month:02d}", str(card.year), str(card.year)[2:]
    asks_long = _LONG_YEAR.search(f"{field.placeholder} {field.label}") is not None
    years = [long, short] if asks_long or (part is Part.YEAR and field.max_length == 4) else [short, long]
    texts = {
        Part.NUMBER: [card.number],
        Part.CVC: [card.cvc],
        Part.MONTH: [month],
        Part.YEAR: years,
        Part.EXPIRY: [f"{month}{slash}{year}" for year in years for slash in ("/", "")],
    }
    return texts.get(part) or ([holder[part]] if part in holder else [])


def _option(field: Field, wanted: int) -> list[str]:
    """The text counts before the value, since some lists number their months from 0."""
    spelt = re.compile(rf"(?:0|20)?{wanted % 100}(?!\d)")
    by_text = [value for value, text in field.options if spelt.match(text.strip())]
    if by_text or len(field.options) not in (12, 13) or wanted > 12:
        return by_text[:1] or [value for value, _ in field.options if spelt.fullmatch(value)][:1]
    return [field.options[-12:][wanted - 1][0]]
