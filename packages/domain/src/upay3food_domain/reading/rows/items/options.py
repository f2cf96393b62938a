"""What was chosen for an item: "Size: M", its complements, a ticked extra. Never what the buyer wrote."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.items.quantities import split_title
from upay3food_domain.reading.rows.items.titles import first_title, is_caption
from upay3food_domain.reading.rows.labels import is_filler
from upay3food_domain.reading.rows.roles import Role, role_of
from upay3food_domain.reading.text.elements import hinted_within
from upay3food_domain.reading.words.lexicon import spelling
from upay3food_domain.reading.words.markup import Trait

_UNREAD = Trait.UNCHOSEN | Trait.STRUCK | Trait.PRIVATE | Trait.DECOY | Trait.COUNTER
_LABELLED = re.compile(r"([^:：]+?) ?[:：](?!(?<=[0-9].)[0-9]{2}) ?(.*)")
_PERSONAL_LABEL = "<personal|contact_field|address_field|deliver_to>"
# These change from one step of a checkout to the next while the item stays the same.
_OTHER_LABEL = r"<quantity|unit_price|availability|not_delivery>|(?:\w+ )?<column>$"
_PERSONAL_VALUE = re.compile(r"@|\d(?:[-. ]?\d){4}|[!?]")
_SHORT_LIST = re.compile(r"[^/]{1,24}(?: / [^/]{1,24}){1,3}")
_MOST_WORDS = 8
_MOST_OPTIONS = 20
_LONGEST = 160


def options_of(screen: Screen, item: Item) -> tuple[str, ...]:
    said = (text.strip(" +-–•·,;(")[:_LONGEST] for text in _options(screen, item))
    return tuple(dict.fromkeys(text for text in said if text and text != item.title))[:_MOST_OPTIONS]


def _options(screen: Screen, item: Item) -> Iterator[str]:
    line, pieces = item.line, screen.pieces
    priced = {first_title(screen, range(other.start, other.end)) for other in line.complements}
    spans = (range(one.start, one.end) for one in (line, *line.complements))
    own = sorted({at for span in spans for at in span}.difference(item.used))
    texts = [at for at in own if _is_read(screen, at, item)]
    done = 0
    for at in texts:
        if at < done:
            continue
        label, value, done = _labelled(screen, at, texts)
        if label and screen.words[_PERSONAL_LABEL].search(spelling(label)):
            # A note may run over several lines of its box.
            end = screen.spans[screen.around(at, done)][1]
            done = end if end - at < line.end - line.start - 1 else done
        elif screen.words["<availability>"].search(spelling(value)):
            continue
        elif label:
            yield from [f"{label}: {value}"] * (_names_an_option(screen, label) and _is_the_shops(value))
        elif _is_the_shops(value) and (at in priced or _is_marked(screen, at, item)):
            count = (
                pieces[at - 1].text if at - 1 in own and pieces[at - 1].text.rstrip("x× ").isdigit() else ""
            )
            yield f"{count} {value}"


def _is_read(screen: Screen, at: int, item: Item) -> bool:
    text, _, element, traits, amount = screen.pieces[at]
    pressed = traits & Trait.BUTTON and not traits & Trait.CHOSEN
    unread = amount or traits & _UNREAD or pressed or hinted_within(element, item.line.element, "note")
    return not unread and any(map(str.isalnum, text))


def _labelled(screen: Screen, at: int, texts: list[int]) -> tuple[str, str, int]:
    """A label, which may be empty, its value, and the piece after both."""
    text, key, element, _, _ = screen.pieces[at]
    found = _LABELLED.fullmatch(text)
    if found and found[2]:
        return found[1], found[2], at + 1
    after = at + 1 + (screen.key_of(at + 1, at + 2) == ":")
    is_a_label = (
        found or after > at + 1 or element.tag == "dt" or screen.words["<variant|personal>"].fullmatch(key)
    )
    if not is_a_label:
        return "", text, at + 1
    value = screen.pieces[after].text.lstrip(": ") if after in texts else ""
    return found[1] if found else text, value, after + bool(value)


def _names_an_option(screen: Screen, label: str) -> bool:
    key = spelling(label)
    return role_of(screen.words, key) in (None, Role.EXTRA) and not screen.words[_OTHER_LABEL].search(key)


def _is_the_shops(value: str) -> bool:
    """A few words, or a list of such. A sentence or a long number may be the buyer's own."""
    short = all(len(part.split()) <= _MOST_WORDS for part in value.split(","))
    return bool(value) and short and not _PERSONAL_VALUE.search(value)


def _is_marked(screen: Screen, at: int, item: Item) -> bool:
    """Plain words under a title may be a description or a note, so an option needs a mark of its own."""
    words, (text, key, element, traits, _) = screen.words, screen.pieces[at]
    if is_caption(words, key) or (is_filler(words, key) and len(key) > 1 and not key.isdigit()):
        return False
    if (
        role_of(words, key) not in (None, Role.EXTRA)
        or words["<not_delivery|personal>"].search(key)
        or traits & Trait.LINK
    ):
        return False
    by_class = any(hinted_within(element, item.line.element, hint) for hint in ("complement", "variant"))
    if key.isdigit():
        return bool(traits & Trait.CHOSEN)
    counted = split_title(words, text)[1] or words[r"\d+ ?[x×]$"].match(screen.key_of(at - 1, at))
    by_shape = text[0] == "+" or (counted and at > item.used[0]) or _SHORT_LIST.fullmatch(text)
    return bool(traits & (Trait.COMPLEMENT | Trait.CHOSEN) or by_class or by_shape)
