"""A plan to pay later has a total of its own, which is not asked while the plan is only on offer."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import Span, between
from upay3food_domain.reading.words.markup import Trait

_PLAN = "<by_instalments|instalments|pay_later>"
_NEAR = 10
_MOST_PIECES_OF_A_PANEL = 24


def is_a_plan_on_offer(screen: Screen, other: Summary, summary: Summary) -> bool:
    return not other.opening and (
        _is_under_an_unchosen_way(screen, other, summary) or _is_advertised(screen, other, summary)
    )


def _is_under_an_unchosen_way(screen: Screen, other: Summary, summary: Summary) -> bool:
    radios = [at for at, _ in screen.options if screen.pieces[at].element.attrs.get("type") == "radio"]
    above = between(radios, other.start - _NEAR, other.start)
    if not above or above[-1] < summary.start < other.start:
        return False
    radio = screen.pieces[above[-1]]
    name = radio.element.attrs.get("name")
    kin = (screen.pieces[at] for at in radios if screen.pieces[at].element.attrs.get("name") == name)
    if radio.traits & Trait.CHOSEN or not any(one.traits & Trait.CHOSEN for one in kin):
        return False
    # The option's own caption does not count: the order's total may follow the last option too.
    panel = (one.key for one in screen.pieces[above[-1] + 2 : other.end] if not one.traits & Trait.UNCHOSEN)
    return any(map(screen.words[_PLAN].search, panel))


def _is_advertised(screen: Screen, other: Summary, summary: Summary) -> bool:
    """Its panel calls it an example or offers it, or it is a lender's and another way to pay is chosen."""
    words = screen.words
    boxes = (span for _, span in screen.outward(other.element) if _is_apart(span, summary))
    start, end = max(boxes, key=lambda span: span[1] - span[0], default=(0, 0))
    panel, said = screen.pieces[start:end], screen.key_of(start, end)
    chosen = " ".join(one.key for one in screen.pieces if one.traits & Trait.CHOSEN)
    lenders = set(words["<wallet>"].findall(said))
    if not words[_PLAN].search(said) or any(one.traits & Trait.CHOSEN for one in panel):
        return False
    if words["<by_instalments|pay_later>"].search(chosen) or any(name in chosen for name in lenders):
        return False
    captions = (one.key for one in panel if one.traits & Trait.ACTION)
    ways = (one.key for one in screen.pieces if one.traits & Trait.CHOSEN)
    offered = any(map(words[r"\W*<undecided|learn>"].match, captions))
    passed_over = offered or any(map(words["<way_to_pay|wallet>"].search, ways))
    return bool(
        words["<example>"].search(said) or (passed_over and (lenders or words["<pay_later>"].search(said)))
    )


def _is_apart(span: Span, summary: Summary) -> bool:
    return span[1] - span[0] <= _MOST_PIECES_OF_A_PANEL and (
        span[1] <= summary.start or span[0] >= summary.end
    )
