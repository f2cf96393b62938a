"""A chosen option whose price the total does not hold."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.chosen.deliveries import (
    charges_for_another,
    could_be_delivery,
    names_another,
)
from upay3food_domain.reading.proof.chosen.options import Option
from upay3food_domain.reading.proof.chosen.prices import Price, prices_in
from upay3food_domain.reading.proof.finality import Doubt
from upay3food_domain.reading.rows.asides import mills_at
from upay3food_domain.reading.rows.roles import REDUCTIONS, Role
from upay3food_domain.reading.rows.signals import Signals
from upay3food_domain.reading.text.elements import count
from upay3food_domain.reading.words.markup import Trait

_PLAN = r"(?<![\d.,])(\d{1,2}) ?<instalments>\W*$"
_ROUNDING = 10  # Each instalment may be rounded up by a cent, in thousandths.
_MOST_INSTALMENTS = 24
_MOST_WITNESSES = 8


def uncounted_choices(counted: Counted, groups: list[list[Option]], signals: Signals) -> Iterator[Doubt]:
    screen = counted.screen
    missing: list[tuple[Option, list[Price]]] = []
    asked: list[Price] = []
    for group in groups:
        chosen = [(option, _prices_of(screen, option)) for option in group if option.chosen]
        if _is_of_a_product_on_offer(counted, chosen[0][0], signals):
            continue
        for option, _ in chosen:
            yield "payment_interest", _dearer_plan(screen, option, counted.total)
        asked += chosen[0][1][-1:]
        if not any(_is_counted(counted, option, prices, group) for option, prices in chosen):
            missing.append(chosen[0])
    missing += _sharing_one_row(counted, groups)
    # Two parcels, or a delivery and its time slot, may share one row.
    together = Price(sum(price.mills for price in asked))
    if len(asked) > 1 and together.mills in (row.value for row in counted.rows if row.value):
        missing = [(option, prices) for option, prices in missing if any(price.rate for price in prices)]
    for option, prices in missing:
        # A box with no control is known as a choice only beside the others of its row.
        kin = (one for group in groups if option in group for one in group if not one.chosen)
        others = [one.span[1] - 1 for one in kin if not screen.pieces[one.span[0]].traits & Trait.OPTION]
        yield _reason(counted, option, prices), [*others[:1], *range(*option.span)][:_MOST_WITNESSES]


def _prices_of(screen: Screen, option: Option) -> list[Price]:
    """An extra, such as an insurance, may show only its instalments."""
    if (prices := prices_in(screen, option.span)) or not option.is_a_checkbox:
        return prices
    said = screen.words["<by_instalments>"].sub("", screen.key_of(*option.span))
    is_an_extra = screen.words["<extra>"].match(said.strip())
    return [Price(times * mills) for _, times, mills in _plans(screen, option) if is_an_extra]


def _plans(screen: Screen, option: Option) -> Iterator[tuple[int, int, int]]:
    """Where each "12x $3.90" is, with its count and its amount."""
    for at in screen.amounts_in(*option.span):
        plan, amount = screen.words[_PLAN].search(screen.key_of(at - 1, at)), screen.pieces[at].charged_amount
        if plan and amount:
            yield at, int(plan[1]), amount.mills


def _sharing_one_row(counted: Counted, groups: list[list[Option]]) -> list[tuple[Option, list[Price]]]:
    """Two ticked extras at one price need it twice."""
    screen, by_price = counted.screen, dict[Price, dict[str, Option]]()
    for box in (one for group in groups for one in group if one.is_a_checkbox):
        for price in prices_in(screen, box.span)[-1:]:
            by_price.setdefault(Price(price.mills), {})[screen.key_of(*box.span)] = box
    values = [*(row.value for row in counted.rows), *(item.mills for item in counted.items)]
    short = (
        (price, boxes) for price, boxes in by_price.items() if 0 < values.count(price.mills) < len(boxes)
    )
    return [(box, [price]) for price, boxes in short if price.mills for box in boxes.values()]


def _is_counted(counted: Counted, option: Option, prices: list[Price], group: list[Option]) -> bool:
    screen = counted.screen
    words, said = screen.words, screen.key_of(*option.span)
    may_be_delivery = could_be_delivery(screen, option, group)
    if not any(price.mills or price.rate for price in prices):
        is_free = prices or words["<free|pickup>"].search(said)
        return not (charges_for_another(counted, group) if is_free else names_another(counted, group))
    if counted.holds(_own_prices(screen, prices, group), option.span, may_be_delivery=may_be_delivery):
        return True
    if _is_about_another_time(screen, said, prices):
        return True
    amounts = [price.mills for price in prices if not price.rate and not price.added]
    if (
        words["<limit>"].search(said)
        and not option.is_a_checkbox
        and min(amounts, default=0) >= counted.total
    ):
        return True
    if words["<credit>"].search(said):  # Only a part of a balance may be needed.
        spent = (abs(row.value) for row in counted.rows if row.role in REDUCTIONS and row.value)
        return any(value <= max(amounts, default=0) for value in spent)
    if words["<by_instalments|wallet>"].search(said) and any(_divides(one, counted.total) for one in amounts):
        return True
    # A price beside "Free" is the former one, whose stroke may be in a missing stylesheet.
    waived = any(row.role is Role.DELIVERY and not row.value for row in counted.rows)
    return waived and may_be_delivery and 0 in amounts


def _own_prices(screen: Screen, prices: list[Price], group: list[Option]) -> list[Price]:
    """After its own price, an option may quote that of another, to compare them."""
    first, *later = (one for one in prices if one.mills or one.rate)
    others = {
        mills_at(screen, at) for other in group if not other.chosen for at in screen.amounts_in(*other.span)
    }
    return [first, *(one for one in later if one.added or one.rate or one.mills not in others)]


def _is_about_another_time(screen: Screen, said: str, prices: list[Price]) -> bool:
    """A discount for joining a mailing list, or terms that say what a cancellation costs."""
    words = screen.words
    for_joining = words["<mailing>"].search(said) and words["<discount|coupon|saving|after_aside>"].search(
        said
    )
    of_terms = words["<terms>"].search(said) and words["<only_if>"].search(said)
    renews = words["<renewal|afterwards>"].search(said) and words["<recurring|subscription>"].search(said)
    return bool(for_joining or of_terms or renews) and not any(price.added for price in prices)


def _is_of_a_product_on_offer(counted: Counted, option: Option, signals: Signals) -> bool:
    """A product's page may show the bag too. Its size belongs to "Add to cart", and to no order yet."""
    adds = signals.at("add")
    if not adds or signals.at("place_order", "next_step"):
        return False
    boxes = (span for _, span in counted.screen.outward(option.control) if count(adds, *span))
    return any(not start <= counted.summary.start < end for start, end in boxes)


def _dearer_plan(screen: Screen, option: Option, total: int) -> list[int]:
    for at, times, mills in _plans(screen, option):
        if times * (mills - _ROUNDING) > total:
            return [at - 1, at]
    for at in screen.amounts_in(*option.span):
        before, amount = screen.key_of(at - 1, at), screen.pieces[at].charged_amount
        later = screen.words["<recurring|renewal>"].search(screen.key_of(at - 1, at + 2))
        if (
            amount
            and amount.mills > total
            and screen.words["<total|final_total>"].search(before)
            and not later
        ):
            return [at - 1, at]
    return []


def _divides(mills: int, total: int) -> bool:
    times = round(total / mills) if mills else 0
    return 1 < times <= _MOST_INSTALMENTS and abs(times * mills - total) <= times * _ROUNDING


def _reason(counted: Counted, option: Option, prices: list[Price]) -> str:
    words, said = counted.screen.words, counted.screen.key_of(*option.span)
    raises = words["<fee>"].search(said) or any(price.added for price in prices)
    return (
        "payment_fee"
        if raises and words["<payment|way_to_pay|wallet>"].search(said)
        else "choice_not_counted"
    )
