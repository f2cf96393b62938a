"""From the visible text to pieces: the amounts, and the words around them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, repeat

from upay3food_domain.currencies import minor_digits
from upay3food_domain.reading.amounts.finding import Written, written_in
from upay3food_domain.reading.amounts.joining import joint
from upay3food_domain.reading.amounts.liveness import with_liveness
from upay3food_domain.reading.amounts.numbers import RAISED, decimal_mark, mills_of
from upay3food_domain.reading.amounts.screen import Amount, Piece, Screen
from upay3food_domain.reading.amounts.signs import SYMBOLS, Signs, signs_of
from upay3food_domain.reading.text.visible import VisibleText
from upay3food_domain.reading.words.lexicon import Words, spelling
from upay3food_domain.reading.words.markup import Trait

_LONGEST_KEY = 300  # No label is longer, so no pattern needs to see more of a text.
_MOST_PARTS = 24
_FREE = Amount(0, "", free=True)
_DIGIT_OR_SYMBOL = re.compile(f"[0-9{SYMBOLS}]")
_Cluster = tuple[int, str, list[int], list[Written]]
"""Runs that were joined: the first one's index, their text, where each starts in it, and its amounts."""


def screen_of(text: VisibleText, words: Words) -> Screen:
    signs = signs_of(words, text.origin.regions)
    texts, elements, traits = zip(*text.runs, strict=True) if text.runs else ((), (), ())
    shown = "\n".join([one[:_LONGEST_KEY] for one in texts])
    keys = spelling(shown).split("\n")
    free = set(words[r"\n(<free>[^\w\n]*)(?=\n)"].findall("\n".join(["", *keys, ""])))
    amounts = [_FREE if key in free else None for key in keys]
    # Most of a page is words, so its pieces are made in bulk, and only those with an amount are then cut.
    whole = list(map(tuple.__new__, repeat(Piece), zip(texts, keys, elements, traits, amounts, strict=False)))
    clusters = list(_clusters(text, signs))
    mark = decimal_mark(written.number for *_, found in clusters for written in found if written.unit)
    pieces: list[Piece] = []
    sizes, done = [1] * len(texts), 0
    for cluster in clusters:
        pieces += whole[done : cluster[0]]
        for done, own in enumerate(_cut(whole, cluster, signs, mark), cluster[0] + 1):
            sizes[done - 1] = len(own)
            pieces += own
    pieces += whole[done:]
    first, spans = [0, *accumulate(sizes)], text.spans
    if sizes.count(1) < len(sizes):
        spans = {element: (first[a], first[b]) for element, (a, b) in spans.items() if first[a] < first[b]}
    priced = [at for at, piece in enumerate(pieces) if piece[4]]
    joined = "\n".join(["", *[piece[1] for piece in pieces], ""])
    return with_liveness(Screen(text, words, signs, pieces, spans, priced, first, joined))


@lru_cache(maxsize=128)
def _may_hold_money(signs: Signs) -> re.Pattern[str]:
    """A symbol, cents, a local sign, or a short text that is mostly a number."""
    local = "|".join(sorted(map(re.escape, signs.local)))
    return re.compile(
        rf"[{SYMBOLS}]|[0-9](?:[.,][0-9-][0-9]?(?![0-9])| ?(?:{local}))|^(?:{local})"
        r"|^\W{0,3}(?:[^\W\d]{1,4} ?)?[0-9][0-9 .,]*+(?:\D{1,4})?$"
    )


def _clusters(text: VisibleText, signs: Signs) -> Iterator[_Cluster]:
    runs, telling, likely = text.runs, _DIGIT_OR_SYMBOL.search, _may_hold_money(signs).search
    done = 0
    for seed in [at for at, run in enumerate(runs) if telling(run[0]) and likely(run[0])]:
        if seed < done:
            continue
        start = seed
        while start > max(done, seed - 3) and joint(text, start, runs[start - 1].text, signs) is not None:
            start -= 1
        joined, starts, done = runs[start].text, [0], start + 1
        while done < min(len(runs), start + _MOST_PARTS):
            if (between := joint(text, done, joined, signs)) is None:
                break
            starts.append(len(joined) + len(between))
            joined, done = joined + between + runs[done].text, done + 1
        if not runs[start].traits & Trait.COUNTER and (found := list(written_in(joined, signs))):
            yield start, joined, starts, found


def _cut(whole: list[Piece], cluster: _Cluster, signs: Signs, mark: str | None) -> Iterator[list[Piece]]:
    """Each run's pieces. An amount belongs to the run in which it starts."""
    first, joined, starts, found = cluster
    amounts = [(written, amount) for written in found if (amount := _amount(written, signs, mark))]
    if len(starts) == len(amounts) == 1 and amounts[0][0][:2] == (0, len(joined)):
        yield [Piece(*whole[first][:4], amounts[0][1])]
        return
    done = place = 0
    for at, (start, end) in enumerate(zip(starts, [*starts[1:], len(joined)], strict=True), first):
        run, own = whole[at], []
        traits = run.traits | (Trait.SAME_NODE if done > start else 0)
        done = max(done, start)
        while done < end:
            written, amount = amounts[place] if place < len(amounts) else (None, None)
            if written is None or written.start > done:
                stop, amount = min(end, written.start if written else end), None
            else:
                stop, place = written.end, place + 1
            if part := joined[done:stop].replace(RAISED, "," if amount else " ").strip():
                key = run.key if part == run.text else spelling(part[:_LONGEST_KEY])
                own.append(Piece(part, key, run.element, traits, amount))
                traits = traits & ~Trait.NEW_LINE | Trait.SAME_NODE
            done = stop
        yield own


def _amount(written: Written, signs: Signs, mark: str | None) -> Amount | None:
    meant = signs.meanings(written.unit) if written.number[-4:-3] in (".", ",") else ()
    mills = mills_of(
        written.number, mark, thousandths=bool(meant) and all(minor_digits(c) == 3 for c in meant)
    )
    return None if mills is None else Amount(mills, written.unit, written.sign)
