"""What class names stand for. On a plain file they also stand in for the stylesheet that it lacks."""

from functools import lru_cache

from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.sites import known_sites

_KNOWN = {name: traits for site in known_sites() for name, traits in site.classes.items()}
_OPEN_ONLY_WITH = {name: opened for site in known_sites() for name, opened in site.open_only_with.items()}
_CLOSING = frozenset(name for site in known_sites() for name in site.closing_classes)
_HIDING = markup.HIDING_CLASSES | markup.NARROW_ONLY_CLASSES
_ABOUT_HIDING = _CLOSING.union(_HIDING, markup.CLOSED_UNLESS_SHOWN, _OPEN_ONLY_WITH)
_TELLING = _ABOUT_HIDING.union(_KNOWN)


@lru_cache(maxsize=4096)
def class_traits(classes: str, *, measured: bool) -> int:
    """A site's own names count on a measured page too: a saved page may lack its styles."""
    names = classes.split()
    if _TELLING.isdisjoint(names) and (measured or not markup.ABOUT_A_PRICE.search(classes.lower())):
        return 0
    traits = 0
    for name in _KNOWN.keys() & names:
        traits |= _KNOWN[name]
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
    closable = names & markup.CLOSED_UNLESS_SHOWN
    is_panel = closable - {"fade"} or (closable and names & markup.FADING_PANELS)
    return bool(
        (names & _HIDING and not markup.SHOWN_WHEN_WIDE.search(classes))
        or (is_panel and not names & markup.SHOWING_CLASSES)
        or any(name in names and opened not in names for name, opened in _OPEN_ONLY_WITH.items())
        or names & _CLOSING
    )
