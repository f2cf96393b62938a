"""What class names stand for. On a plain file they also stand in for the stylesheet that it lacks."""

from functools import lru_cache

from upay3food_domain.reading.words import markup, sites
from upay3food_domain.reading.words.markup import Trait

_KNOWN = frozenset(sites.CLASSES)
_ABOUT_HIDING = frozenset(
    (
        *markup.HIDING_CLASSES,
        *markup.NARROW_ONLY_CLASSES,
        *markup.CLOSED_UNLESS_SHOWN,
        *sites.OPEN_ONLY_WITH,
        *sites.CLOSING_CLASSES,
    )
)


@lru_cache(maxsize=4096)
def class_traits(classes: str, *, measured: bool) -> int:
    names = classes.split()
    traits = 0
    for name in _KNOWN.intersection(names):
        traits |= sites.CLASSES[name]
    if not sites.STRUCK_CLASSES.isdisjoint(names):  # Also when measured: a saved page may lack its styles.
        traits |= Trait.STRUCK
    if measured:
        return traits
    if not _ABOUT_HIDING.isdisjoint(names) and _hides(classes, set(names)):
        traits |= Trait.HIDDEN
    if markup.ABOUT_A_PRICE.search(lowered := classes.lower()):
        if markup.STRIKING_CLASS.search(lowered):
            traits |= Trait.STRUCK
        elif markup.FORMER_PRICE_CLASS.search(lowered):
            traits |= Trait.FORMER
    return traits


def _hides(classes: str, names: set[str]) -> bool:
    """Where a layout has a narrow and a wide form, the wide one is read."""
    if names & (markup.HIDING_CLASSES | markup.NARROW_ONLY_CLASSES) and not markup.SHOWN_WHEN_WIDE.search(
        classes
    ):
        return True
    closable = names & markup.CLOSED_UNLESS_SHOWN
    if (
        closable
        and (closable != {"fade"} or names & markup.FADING_PANELS)
        and not names & markup.SHOWING_CLASSES
    ):
        return True
    closed = any(name in names and opened not in names for name, opened in sites.OPEN_ONLY_WITH.items())
    return closed or bool(names & sites.CLOSING_CLASSES)
