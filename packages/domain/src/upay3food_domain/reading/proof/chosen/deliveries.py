"""Whether an option is a way to deliver, and whether a row still stands for one that was given up."""

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.chosen.options import Option, heading_of
from upay3food_domain.reading.rows.asides import mills_at
from upay3food_domain.reading.rows.roles import REDUCTIONS, Role


def could_be_delivery(screen: Screen, option: Option, group: list[Option]) -> bool:
    """By its own words, or else by its group's heading. With neither, a checkbox is an extra."""
    if option.is_a_checkbox:
        return _names_delivery(screen, screen.key_of(*option.span)) is True
    own = _names_delivery(screen, screen.key_of(*option.span))
    headed = _names_delivery(screen, heading_of(screen, group))
    return bool(own or headed) or (own is None and headed is None)


def _names_delivery(screen: Screen, said: str) -> bool | None:
    """False for an extra, as "Tip your courier" and "Shipping protection" are. None if it names neither."""
    extra, delivery = (screen.words[kind].search(said) for kind in ("<extra>", "<delivery>"))
    if extra and delivery:
        return delivery.end() + 1 < extra.start()
    return bool(delivery) if extra or delivery else None


def charges_for_another(counted: Counted, group: list[Option]) -> bool:
    """A row still has the price of an option that was given up for a free one."""
    screen = counted.screen
    others = (at for one in group if not one.chosen for at in screen.amounts_in(*one.span))
    said = (heading_of(screen, group), *(screen.key_of(*one.span) for one in group))
    delivers = any(_names_delivery(screen, one) for one in said)
    apart = (Role.TAX, *REDUCTIONS) if delivers else (Role.TAX, Role.DELIVERY, *REDUCTIONS)
    charged = {row.value for row in counted.rows if row.value > 0 and row.role not in apart}
    return any(mills_at(screen, at) in charged for at in others)


def names_another(counted: Counted, group: list[Option]) -> bool:
    """The options show no prices, and the delivery's row has the name of one that is not chosen."""
    screen = counted.screen
    rows = (row for row in counted.rows if row.role is Role.DELIVERY and row.value)
    labels = " ".join(screen.pieces[at].key for row in rows for at in row.label)
    captions = {one: screen.key_of(*one.span).strip() for one in group}
    plain = screen.words[r"<delivery_step>\W*$"].match
    named = [one for one, said in captions.items() if len(said) > 3 and said in labels and not plain(said)]
    return bool(named) and not any(one.chosen for one in named)
