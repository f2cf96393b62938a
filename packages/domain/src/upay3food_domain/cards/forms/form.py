"""The one card form among a tab's fields, or why there is none."""

from collections.abc import Sequence

from upay3food_domain.cards.forms.fields import CardFormRefused, Field, Part
from upay3food_domain.cards.forms.recognising import Guess, guess, holds_a_whole_number
from upay3food_domain.cards.forms.words import meanings_of

_DATES = (Part.EXPIRY, Part.MONTH, Part.YEAR)
# In fields, counted from the card's number.
_REACH = 6
# What stands before the number is often the end of another form.
_LOOKING_BACK = 2.5


def find_form(fields: Sequence[Field]) -> dict[Part, Field]:
    """Each part's field, in the order of the page. It always has the number and a whole expiry."""
    if any(field.usable and _encrypts(field) for field in fields):
        raise CardFormRefused("encrypted_checkout", "card_form.encrypts")
    guesses = [guess(field) for field in fields if field.kind != "frame" and (field.usable or field.dormant)]
    place = _place_of_the_number(guesses)
    span = _span_of_the_form(guesses, place)
    around = sorted(
        ((at - place, each) for at, each in enumerate(guesses) if each and at in span),
        key=lambda found: (not found[1].sure, abs(found[0]) + (_LOOKING_BACK if found[0] < 0 else 0)),
    )
    if any(each.part in _DATES and each.field.usable for _, each in around):
        around = [(distance, each) for distance, each in around if each.field.usable]
    form: dict[Part, Field] = {}
    for distance, each in around:
        if _belongs(each, distance):
            form.setdefault(each.part, each.field)
    _settle_the_date(form, [each for distance, each in around if each.part is Part.EXPIRY and distance > 0])
    return dict(sorted(form.items(), key=lambda entry: entry[1].ref))


def _encrypts(field: Field) -> bool:
    said = f"{field.names} {field.marks}"
    return "encrypt" in said.lower() and bool(meanings_of(f"{said} {field.label}") & {"number", "cvc"})


def _place_of_the_number(guesses: Sequence[Guess | None]) -> int:
    """A number with no expiry or security code beside it is some other card's."""

    def has_company(place: int, number: Guess) -> bool:
        beside = filter(None, guesses[max(place - _REACH, 0) : place + _REACH + 1])
        return any(each.part in (*_DATES, Part.CVC) and (each.sure or number.sure) for each in beside)

    numbers = {
        place: each
        for place, each in enumerate(guesses)
        if each and each.part is Part.NUMBER and each.field.usable and has_company(place, each)
    }
    if not numbers:
        raise CardFormRefused("no_card_form", "card_form.none")
    best = max((each.sure, each.says_credit) for each in numbers.values())
    likeliest = [at for at, each in numbers.items() if (each.sure, each.says_credit) == best]
    whole = [at for at in likeliest if holds_a_whole_number(numbers[at].field)]
    if not whole:
        raise CardFormRefused("not_understood", "card_form.number_is_split")
    if len(whole) > 1:
        raise CardFormRefused("several_forms", "card_form.several_numbers")
    return whole[0]


def _span_of_the_form(guesses: Sequence[Guess | None], place: int) -> range:
    """What follows another card's number is that card's, but for a holder's name just before ours."""
    start, end = place - _REACH, place + _REACH + 1
    for at, each in enumerate(guesses):
        if each and each.sure and each.part is Part.NUMBER and each.field.usable and start <= at < end:
            is_after_a_name = (before := guesses[place - 1]) is not None and before.part is Part.NAME
            start, end = (place - is_after_a_name if at < place else start), (at if at > place else end)
    return range(start, end)


def _belongs(each: Guess, distance: int) -> bool:
    """The buyer's own name, CPF and postcode come before the card, and are not the holder's."""
    if each.part is Part.NUMBER:
        return distance == 0
    if each.part in (Part.CPF, Part.POSTCODE):
        return distance > 0
    if each.part is Part.NAME and not each.sure:
        return distance == 1
    return each.sure or distance > 0


def _settle_the_date(form: dict[Part, Field], expiries: list[Guess]) -> None:
    """Two fields under one caption are the month and the year."""
    halves = sorted(
        {each.field for each in expiries} | {form[part] for part in _DATES if part in form},
        key=lambda field: field.ref,
    )
    if Part.MONTH in form and Part.YEAR in form:
        form.pop(Part.EXPIRY, None)
    elif len(halves) == 2 and halves[1].ref - halves[0].ref == 1 and (halves[0].max_length or 2) <= 2:
        del form[Part.EXPIRY]
        form[Part.MONTH], form[Part.YEAR] = halves
    elif Part.EXPIRY in form:
        form.pop(Part.MONTH, None)
        form.pop(Part.YEAR, None)
    else:
        raise CardFormRefused("not_understood", "card_form.no_expiry")
