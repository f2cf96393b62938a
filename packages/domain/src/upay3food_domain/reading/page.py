"""A page as the reading rules see it, whichever adapter produced it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime


class Element:
    """One element. `hidden` and `struck` are facts that an adapter found; both cover the whole subtree.

    `hidden` means that the buyer cannot reach it by style or geometry. `inert` and `aria-hidden` stay in
    `attrs`, because whether they hide anything depends on the dialogs that are open.

    `box` bounds the seen text that the element itself holds: left, top, right and bottom, in pixels from the
    page's corner. Only a live capture has it.
    """

    __slots__ = ("attrs", "box", "children", "hidden", "parent", "struck", "tag")

    def __init__(
        self,
        tag: str,
        attrs: Mapping[str, str],
        parent: "Element | None" = None,
        hidden: bool = False,
        struck: bool = False,
    ) -> None:
        self.tag = tag
        self.attrs = attrs
        self.parent = parent
        self.hidden = hidden
        self.struck = struck
        self.box: tuple[int, int, int, int] | None = None
        self.children: list[Element | str] = []


@dataclass(frozen=True, slots=True)
class Page:
    """A page's tree, with its address and time.

    `measured` is true when a browser supplied `hidden` and `struck`, so that no hint has to.

    `tab` tells a watched tab from the others.
    """

    root: Element
    url: str | None
    observed_at: datetime
    measured: bool = False
    tab: str | None = None
