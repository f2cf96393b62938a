"""From the visible text to pieces: the amounts, and the words around them."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, compress, count, repeat
from operator import attrgetter

from upay3food_domain.currencies import minor_digits
from upay3food_domain.reading.amounts.finding import Written
from upay3food_domain.reading.amounts.joining import Cluster, clusters_of
from upay3food_domain.reading.amounts.numbers import RAISED, decimal_mark, mills_of
from upay3food_domain.reading.amounts.screen import Amount, Piece, Screen
from upay3food_domain.reading.amounts.signs import Signs, signs_of
from upay3food_domain.reading.amounts.uncharged import mark_uncharged
from upay3food_domain.reading.text.visible import VisibleText
from upay3food_domain.reading.words.lexicon import Words, spelling
from upay3food_domain.reading.words.markup import Trait

_LONGEST_KEY = 300  # No label is longer, so no pattern needs to see more of a text.
_FREE = Amount(0, "", free=True)


def screen_of(text: VisibleText, words: Words) -> Screen:
    """Most of a page is words, so each run is first one piece, and only those with an amount are cut."""
    whole = _uncut(text, words)
    cut = {at: [whole.pieces[at]._replace(amount=_FREE)] for at in whole.saying(r"\n<free>[^\w\n]*\n")}
    clusters = list(clusters_of(whole))
    mark = decimal_mark(written.number for cluster in clusters for written in cluster.found if written.unit)
    for cluster in clusters:
        cut.update(_cut(whole, cluster, mark))
    pieces: list[Piece] = []
    sizes, done = [1] * len(whole.pieces), 0
    for at in sorted(cut):
        pieces += whole.pieces[done:at]
        pieces += cut[at]
        sizes[at], done = len(cut[at]), at + 1
    pieces += whole.pieces[done:]
    first, spans = [0, *accumulate(sizes)], whole.spans
    if sizes.count(1) < len(sizes):
        spans = {element: (first[a], first[b]) for element, (a, b) in spans.items() if first[a] < first[b]}
    keys = "\n".join(["", *map(attrgetter("key"), pieces), ""])
    priced = list(compress(count(), map(attrgetter("amount"), pieces)))
    units = frozenset(written.unit for cluster in clusters for written in cluster.found if written.unit)
    return mark_uncharged(Screen(text, words, whole.signs, pieces, spans, priced, first, keys, units))


def _uncut(text: VisibleText, words: Words) -> Screen:
    heads = [one[:_LONGEST_KEY] for one in text.texts]
    own = [one.lower() if one.isascii() else spelling(one) for one in heads]
    keys = "\n".join(["", *own, ""])
    fields = zip(text.texts, own, text.elements, text.traits, repeat(None))
    pieces = list(map(tuple.__new__, repeat(Piece), fields))
    signs = signs_of(words, text.origin.regions)
    return Screen(text, words, signs, pieces, text.spans, [], range(len(pieces) + 1), keys)


def _cut(whole: Screen, cluster: Cluster, mark: str | None) -> dict[int, list[Piece]]:
    """Each run's pieces. An amount belongs to the run in which it starts."""
    first, joined, starts, found = cluster
    if (
        len(starts) == 1
        and found[0][:2] == (0, len(joined))
        and (only := _amount(found[0], whole.signs, mark))
    ):
        return {first: [Piece._make((*whole.pieces[first][:4], only))]}
    amounts = {one.start: (one.end, amount) for one in found if (amount := _amount(one, whole.signs, mark))}
    stops = sorted([*starts, *amounts, len(joined)])
    cut: dict[int, list[Piece]] = {first + part: [] for part in range(len(starts))}
    start = 0
    while start < len(joined):
        end, amount = amounts.get(start) or (stops[bisect_right(stops, start)], None)
        part = bisect_right(starts, start) - 1
        text, key, element, traits, _ = whole.pieces[first + part]
        if own := joined[start:end].replace(RAISED, "," if amount else " ").strip():
            key = key if own == text else spelling(own[:_LONGEST_KEY])
            traits = traits if start == starts[part] else traits & ~Trait.NEW_LINE | Trait.SAME_NODE
            cut[first + part].append(Piece(own, key, element, traits, amount))
        start = end
    return cut


@lru_cache(maxsize=4096)
def _amount(written: Written, signs: Signs, mark: str | None) -> Amount | None:
    meant = signs.meanings(written.unit) if written.number[-4:-3] in (".", ",") else ()
    thousandths = bool(meant) and all(minor_digits(code) == 3 for code in meant)
    mills = mills_of(written.number, mark, thousandths=thousandths)
    return None if mills is None else Amount(mills, written.unit, written.sign)
