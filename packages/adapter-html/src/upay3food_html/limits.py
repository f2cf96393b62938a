"""The limits on a page. They act before the parse, whose own time has no bound."""

import re
from collections import Counter
from itertools import accumulate

from upay3food_domain.errors import UnreadablePage

MAX_BYTES = 16 * 1024 * 1024
MAX_ELEMENTS = 200_000
MAX_DEPTH = 512
MAX_ATTRIBUTES = 256

# Within these, no markup can keep the parser busy for a second, so the tree's builder is check enough.
_FEW_TAGS = 2_000
_FEW_MARKS = 20_000
# Every tag and every attribute follows one of these marks, so there are no more of them than marks.
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b"< \t\n\r\f/\"'"))
_TOO_FEW_TO_NEST_SLOWLY = 10_000
_END_OF_PAGE = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)

_RAW_TEXT = "script|style|textarea|title|noscript|iframe|xmp|noembed|noframes"
_RAW_TEXT_OPENING = "[sStTnNiIxX][cCtTeEiIoOfFmM]"
_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_ATTRIBUTES = rf"(?:{_ATTRIBUTE}){{0,{MAX_ATTRIBUTES}}}+\s*+"
# As browsers write them. This matches most tags, several times faster than the general form.
_TIDY_ATTRIBUTES = r"""(?: [a-z-]++="[^"]*+"){0,32}+(?=>)"""
# A tag's name, and what ends it: `>`, `/>`, nothing in a file cut short, or one attribute too many.
_TAG = re.compile(
    rf"<(?:(?!(?={_RAW_TEXT_OPENING})(?i:{_RAW_TEXT})[\s/>])(/?[a-zA-Z][^\s/>]*+)"
    rf"(?:(?=>)|{_TIDY_ATTRIBUTES}|{_ATTRIBUTES})(>|/++>|.?)"
    rf"|!--(?:[^-]++|-(?!->))*+(-->)?"
    rf"|((?i:{_RAW_TEXT})){_ATTRIBUTES}(?:/>|>(?:[^<]++|<(?!/(?i:\4)))*+|(.?)))",
    re.DOTALL | re.ASCII,
)
_VOID = "area base br col embed hr img input keygen link meta param source track wbr"
_NOT_NESTING = {"", "html", "head", "body", *_VOID.split(), *_RAW_TEXT.split("|")}
_INLINE = "a b em font i label small span strong u"
# A tag whose end is optional, and the open tags through which it closes the last one of its kind.
_CLOSES_THROUGH = {
    name: frozenset(f"{_INLINE} {through}".split())
    for names, through in (
        ("p option rt rp caption colgroup", ""),
        ("optgroup", "option"),
        ("li", "div p"),
        ("dt dd", "div p dt dd"),
        ("td th tr thead tbody tfoot", "div p center td th tr"),
    )
    for name in names.split()
}
_FURTHEST_IMPLIED_END = 8
_SHAPES = frozenset(
    {"svg", "g", "path", "use", "circle", "rect", "line", "polygon", "polyline", "ellipse", "stop", "image"}
)
# The parser opens these again after a parent that closed around them.
_FORMATTING = frozenset(
    {"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}
)


def too_large() -> UnreadablePage:
    return UnreadablePage("the page is over the limit of 16 MB; save it as HTML only, without its images")


def too_many_elements() -> UnreadablePage:
    return UnreadablePage(
        "the page is over the limit of 200,000 elements; save the bag or checkout page alone"
    )


def too_deep() -> UnreadablePage:
    return UnreadablePage(
        "the page is nested deeper than the limit of 512 levels; save it again from the browser"
    )


def cut_short() -> UnreadablePage:
    return UnreadablePage("the file is truncated, so part of the page is missing; save the page again")


def check_markup(markup: str, utf8: bytes) -> None:
    """Refuse markup that is past a limit or stops midway. The tree's builder then counts exactly."""
    has_end = _END_OF_PAGE.search(markup[-64:]) is not None
    marks = utf8.translate(None, _ALL_BUT_MARKS)
    brackets = marks.count(b"<")
    if has_end and brackets <= _FEW_TAGS and len(marks) <= _FEW_MARKS:
        return
    if brackets > 2 * MAX_ELEMENTS:
        _check_tag_count(markup)
    tags = _TAG.findall(markup)
    steps: dict[tuple[str, ...], int] = {}
    balance: Counter[str] = Counter()
    elements = 0
    for tag, times in Counter(tags).items():
        name, ending = tag[0].lower(), tag[1] or tag[4]
        if ending and not ending.endswith(">"):
            raise UnreadablePage(
                f"a tag is over the limit of {MAX_ATTRIBUTES} attributes; save the page again"
            )
        if name and not ending:
            raise cut_short()
        elements += times if tag[3] or name[:1].isalpha() else 0
        steps[tag] = _step(name, ending)
        balance[name.lstrip("/")] += steps[tag] * times
    if elements > MAX_ELEMENTS:
        raise too_many_elements()
    # Where every tag is closed, a running count is the depth. Anything else takes the slower walk.
    orderly = not any(balance.values()) and (
        elements <= _TOO_FEW_TO_NEST_SLOWLY or max(accumulate(map(steps.__getitem__, tags))) <= MAX_DEPTH
    )
    left_open = 0 if orderly else _walk(tags, steps, elements)
    if not has_end:
        _check_ending(markup, tags, left_open)


def _check_tag_count(markup: str) -> None:
    opened = 0
    for seen, tag in enumerate(_TAG.finditer(markup)):
        opened += bool(tag[4] or (tag[1] and tag[1][0] != "/"))
        if opened > MAX_ELEMENTS or seen > 3 * MAX_ELEMENTS:
            raise too_many_elements()


def _step(name: str, ending: str) -> int:
    if name.lstrip("/") in _NOT_NESTING or (ending != ">" and name in _SHAPES):
        return 0
    return -1 if name[0] == "/" else 1


def _walk(tags: list[tuple[str, ...]], steps: dict[tuple[str, ...], int], elements: int) -> int:
    """Nest the tags roughly as a browser does, and return how many that need an end tag stay open."""
    stack: list[str] = []
    open_now: Counter[str] = Counter()
    reopened: Counter[str] = Counter()
    reopening = 0
    for tag in tags:
        step, name = steps[tag], tag[0].lower().lstrip("/")
        elements += reopening
        if step and open_now[name] and (step < 0 or _is_ended_by_its_like(name, stack)):
            while (closed := stack.pop()) != name:
                open_now[closed] -= 1
                reopened[closed] += 1
                reopening += closed in _FORMATTING and reopened[closed] > 32 and reopening < MAX_DEPTH
            open_now[name] -= 1
        if step > 0 and not (name in ("a", "form", "button") and open_now[name]):
            stack.append(name)
            open_now[name] += 1
            if len(stack) > MAX_DEPTH:
                raise too_deep()
    if elements > 5 * MAX_ELEMENTS:
        raise too_many_elements()
    return sum(name not in _CLOSES_THROUGH for name in stack)


def _is_ended_by_its_like(name: str, stack: list[str]) -> bool:
    through = _CLOSES_THROUGH.get(name)
    for inner in reversed(stack[-_FURTHEST_IMPLIED_END:]) if through else ():
        if inner == name:
            return True
        if through and inner not in through:
            break
    return False


def _check_ending(markup: str, tags: list[tuple[str, ...]], left_open: int) -> None:
    """`</html>` may be left out, so its absence alone proves nothing."""
    names = {tag[0].lower() for tag in set(tags)}
    if not names.isdisjoint(("/html", "/body")):
        return
    last = tags[-1] if tags else ("",) * 5
    in_raw_text = bool(last[3]) or (bool(tags) and not any(last))
    in_head = "head" in names and names <= {
        "html",
        "head",
        "/head",
        "meta",
        "link",
        "base",
        "/title",
        "/style",
        "/script",
        "",
    }
    is_document = not names.isdisjoint(("html", "body"))
    ending = markup[-64:].rstrip()
    if (
        in_raw_text
        or in_head
        or ending.endswith(("<", "</"))
        or (left_open and (is_document or not ending.endswith(">")))
    ):
        raise cut_short()
