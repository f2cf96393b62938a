"""Seeded changes to pages: one that contradicts a total must end it, and a harmless one must not."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

from upay3food_domain import read_page
from upay3food_domain.folding import tidy
from upay3food_domain.reading.analysis import analyse
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.text.visible import VisibleText

_ADDED = (Role.DELIVERY, Role.SERVICE, Role.EXTRA, Role.DISCOUNT)


@dataclass(frozen=True)
class Trial:
    page: str
    kind: str
    passed: bool


class Target:
    """A copy of a page. The reader says where its summary's rows are, and never what is right."""

    def __init__(self, page: Page, random: Random) -> None:
        self.page, self.random = replace(page, root=_copy(page.root, None)), random
        analysis = analyse(self.page)
        assert analysis.order is not None
        self.screen, self.summary = analysis.screen, analysis.order.summary
        total = self.summary.total
        assert total is not None
        self.total = total
        self.added = [
            row for row in self.summary.rows if row.role in _ADDED and row.value and not row.in_prose
        ]
        self.added = [row for row in self.added if row.start < total.start and len(row.values) == 1]
        self.sums = [self.summary.opening, total] if self.summary.opening else []

    def written(self, mills: int) -> str:
        """An amount in the total's own sign."""
        amount = self.screen.pieces[self.total.prices[0]].amount
        assert amount is not None
        whole = str(mills // 1000 + self.random.randint(2, 40))
        return f"{amount.unit} {whole}" if amount.unit else f"{whole}.00"

    def rewrite(self, row: Row, change: Callable[[str], str]) -> bool:
        """Put a changed text in the place of a row's prices, whichever nodes they were written in."""
        screen, done = self.screen, []
        for at in row.prices:
            run = bisect_right(screen.first_piece, at) - 1
            own = range(screen.first_piece[run], screen.first_piece[run + 1])
            texts = [
                change(screen.pieces[at].text) if index == at else screen.pieces[index].text for index in own
            ]
            done.append(_swap(screen.text, run, " ".join(texts)))
            # The runs that follow with no piece of their own were parts of this amount.
            for part in range(run + 1, bisect_right(screen.first_piece, at + 1) - 1):
                _swap(screen.text, part, "")
        return all(done)

    def insert(self, label: str, value: str, *, after_total: bool, tag: str | None = None) -> None:
        """A row like the total's, beside it."""
        model = self.total.element
        shares = len(self.screen.amounts_in(*self.screen.spans[model])) > len(self.total.prices) + 1
        ends = (self.total.end - 1, self.total.start)
        anchor = self.screen.branch(ends[not after_total], model) if shares else model
        parent = anchor.parent if anchor is not model or not shares else model
        assert parent is not None
        row = Element(
            tag or (model.tag if not shares else "div"), {} if tag or shares else model.attrs, parent
        )
        row.children = [_holding("span", label, row), _holding("span", value, row)]
        place = parent.children.index(anchor) if anchor is not parent else len(parent.children) - 1
        parent.children.insert(place + after_total, row)


def _change_an_amount(target: Target) -> bool:
    rows = [row for row in (*target.sums, *target.added) if len(row.values) == 1]
    if not target.sums:
        return False
    more = target.random.randint(1, 8)

    def changed(text: str) -> str:
        # Both ends change: off by just its round coupon, a summary could be true in another way.
        return re.sub(
            r"(?<![\d.,])\d|\d(?![\d.,])", lambda digit: str((int(digit[0]) + more - 1) % 9 + 1), text
        )

    return target.rewrite(target.random.choice(rows), changed)


def _add_a_row(target: Target) -> bool:
    label = target.random.choice(
        ["Gift wrap", "Service fee", "Embalagem", "Zzyzx", "Shipping", "Cupom", "Taxa extra"]
    )
    target.insert(label, target.written(0), after_total=False)
    # A coupon that happens to be what the items were lowered by is a true row.
    lowered = label == "Cupom" and any(
        piece.amount and not piece.charged_amount for piece in target.screen.pieces
    )
    return bool(target.sums) and not lowered and target.sums[0].start < target.total.start


def _add_a_larger_sum(target: Target) -> bool:
    label = target.random.choice(
        ["Total a pagar", "Amount due", "Total", "Novo total", "Zzyzx", "With interest"]
    )
    target.insert(label, target.written(target.total.value), after_total=True)
    return True


def _put_another_amount_on_the_button(target: Target) -> bool:
    label = target.random.choice(["Place order", "Pagar", "Pay now", "Fazer pedido", "Zzyzx"])
    target.insert(label, target.written(target.total.value), after_total=True, tag="button")
    return True


def _make_a_row_pending(target: Target) -> bool:
    waiting = target.random.choice(["A calcular", "TBD", "--", "Calculated at next step"])
    fees = [
        row
        for row in target.summary.rows
        if row.role is Role.DELIVERY and not row.in_prose and len(row.label) == 1
    ]
    if fees:
        return target.rewrite(target.random.choice(fees), lambda _: waiting)
    target.insert("Shipping", waiting, after_total=False)
    return True


def _swap_the_currency(target: Target) -> bool:
    row = target.random.choice([*target.sums, *target.added] or [target.total])
    amount = target.screen.pieces[row.prices[0]].amount
    other = target.random.choice(["₹", "₩", "CHF ", "Ƶ"])
    if amount is None or amount.unit in ("", other.strip(), "INR", "KRW"):
        return False
    return target.rewrite(row, lambda text: other + text.replace(amount.unit, "").strip())


def _choose_an_uncounted_option(target: Target) -> bool:
    """Its price is above the total, or a share that no row has, so that no figure can be it by chance."""
    caption = target.random.choice(["Express", "Gift wrap", "Gorjeta", "Zzyzx"])
    named = f"{target.total.value // 1000 + 2} euros" if target.total.value < 9_000_000 else "(+87.3%)"
    price = target.random.choice([target.written(target.total.value), "(+87.3%)", named])
    kind, state = target.random.choice(
        [
            ("radio", "checked"),
            ("checkbox", "checked"),
            ("switch", "aria-checked"),
            ("button", "aria-pressed"),
        ]
    )
    _add_an_option(target, f"{caption} {price}", kind, {state: "true"})
    return bool(target.total.value)


def _offer_an_option(target: Target) -> bool:
    _add_an_option(target, f"Gift wrap {target.written(target.total.value)}", "checkbox", {})
    return True


def _add_an_option(target: Target, text: str, kind: str, state: dict[str, str]) -> None:
    root = target.page.root
    if kind in ("radio", "checkbox"):
        option = _holding("label", text, root)
        option.children.insert(0, Element("input", {"type": kind, "name": "added", **state}, option))
    else:
        option = _holding("div", text, root)
        option.attrs = {"role": kind, **state}
    root.children.insert(0, option)


def _wrap(target: Target) -> bool:
    element = target.random.choice([target.summary.element, *(row.element for row in target.summary.rows)])
    if element.parent is None or element.tag in ("tr", "td", "tbody", "tfoot", "li"):
        return False
    wrapper = Element("div", {}, element.parent)
    wrapper.children = [element]
    element.parent.children[element.parent.children.index(element)] = wrapper
    element.parent = wrapper
    return True


def _add_class_names(target: Target) -> bool:
    name = f"css-{target.random.getrandbits(24):x}"
    for element in target.screen.spans:
        if "class" in element.attrs:
            element.attrs = {**element.attrs, "class": f"{element.attrs['class']} {name}"}
    return True


def _add_spacing(target: Target) -> bool:
    space = target.random.choice(["\n    ", "\xa0", "  ", "\t"])
    for element in target.screen.spans:
        element.children = [f"{space}{c}{space}" if isinstance(c, str) else c for c in element.children]
    return True


def _add_a_banner(target: Target) -> bool:
    text = target.random.choice(
        ["Free shipping on orders over {}", "Ganhe {} em pontos", "New lamps from {}"]
    )
    root = target.page.root
    root.children.insert(0, _holding("header", text.format(target.written(target.total.value)), root))
    return True


CONTRADICTING = (
    _change_an_amount,
    _add_a_row,
    _add_a_larger_sum,
    _put_another_amount_on_the_button,
    _make_a_row_pending,
    _swap_the_currency,
    _choose_an_uncounted_option,
)
HARMLESS = (_wrap, _add_class_names, _add_spacing, _add_a_banner, _offer_an_option)


def mutated(pages: Mapping[str, Page], trials: int, seed: int) -> Iterator[Trial]:
    """`pages` are ones for which a total is offered."""
    random, names = Random(seed), sorted(pages)
    originals = {name: read_page(page).quote for name, page in pages.items()}
    while trials:
        name, mutation = random.choice(names), random.choice((*CONTRADICTING, *CONTRADICTING, *HARMLESS))
        target, before = Target(pages[name], random), originals[name]
        if before and mutation(target):
            after = read_page(target.page).quote
            same = after is not None and (after.offered, after.proof) == (before.offered, before.proof)
            survived = after is not None and after.offered == before.offered
            yield Trial(
                name,
                mutation.__name__.strip("_").replace("_", " "),
                same if mutation in HARMLESS else not survived,
            )
            trials -= 1


def _copy(element: Element, parent: Element | None) -> Element:
    copy = Element(element.tag, element.attrs, parent, element.hidden, element.struck)
    copy.children = [child if isinstance(child, str) else _copy(child, copy) for child in element.children]
    return copy


def _holding(tag: str, text: str, parent: Element) -> Element:
    element = Element(tag, {}, parent)
    element.children = [text]
    return element


def _swap(seen: VisibleText, run: int, text: str) -> bool:
    children = seen.elements[run].children
    own = [
        at for at, child in enumerate(children) if isinstance(child, str) and tidy(child) == seen.texts[run]
    ]
    for at in own[:1]:
        children[at] = text
    return bool(own)
