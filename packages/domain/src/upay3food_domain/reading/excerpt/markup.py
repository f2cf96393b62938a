"""The summaries and item lines of a page as a small HTML file, which reads to the same figures."""

import re
from html import escape

from upay3food_domain.reading.analysis import PageAnalysis, analyse
from upay3food_domain.reading.excerpt.redaction import Redaction, redact
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.text.class_names import class_traits
from upay3food_domain.reading.text.elements import ancestry
from upay3food_domain.reading.words import sites
from upay3food_domain.reading.words.markup import Trait

_REMINDER = "Personal details were removed automatically. Read this file and check it before you share it."
_SAFE_NAME = re.compile(r"[A-Za-z_][\w:-]{0,79}")
_KEPT_TAG = re.compile(
    "[abipsu]|abbr|article|aside|bdi|button|caption|d[dlt]|del|em|fieldset|footer|h[1-6]|header|ins|label|li"
    "|main|nav|[ou]l|section|small|span|strong|su[bp]|table|tbody|t[dhr]|tfoot|thead"
)


def order_excerpt(page: Page, *, keep_titles: bool = False) -> str:
    """Any text may have been read as a title, the buyer's note included, so titles go unless asked for."""
    analysis = analyse(page)
    body = (
        _Writer(analysis, measured=page.measured, keep_titles=keep_titles).write(page.root)
        if analysis.order
        else ""
    )
    language = page.root.attrs.get("lang", "")
    lang = f' lang="{language}"' if _SAFE_NAME.fullmatch(language) else ""
    quote = analysis.order and analysis.order.quote
    known = quote and "currency" not in quote.assumed and quote.currency
    stated = f'<meta itemprop="priceCurrency" content="{known}">' if known else ""
    return (
        f'<!DOCTYPE html>\n<!-- {_REMINDER} -->\n<html{lang}><head><meta charset="utf-8">'
        f"<title>Order excerpt</title>{_canonical(analysis)}{stated}</head>\n<body>{body}\n</body></html>\n"
    )


def _canonical(analysis: PageAnalysis) -> str:
    """A shop's path is public. Any other may hold an order's id or a token, and keeps only its hint."""
    address = analysis.screen.text.origin
    shop, site = sites.shop_in(address.path), sites.site_at(address.host)
    path = shop[0] if shop else analysis.hint[1].removeprefix("url:") if analysis.hint else ""
    path = "/0" + path if site and path and not address.path.startswith(path) else path
    return f'<link rel="canonical" href="{escape(f"https://{address.host}{path}")}">' if address.host else ""


class _Writer:
    def __init__(self, analysis: PageAnalysis, *, measured: bool, keep_titles: bool) -> None:
        self._screen, self._measured = analysis.screen, measured
        self._redaction = Redaction(analysis, keep_titles=keep_titles)
        kept = (analysis.screen.pieces[at].element for at in self._redaction.kept)
        self._elements = {outer for element in kept for outer in ancestry(element)}

    def write(self, element: Element) -> str:
        screen = self._screen
        at, end = screen.spans[element]
        parts: list[str] = []
        while at < end:
            child = screen.branch(at, element)
            if child is element:
                parts.append(self._piece(at) if at in self._redaction.kept else "")
                at += 1
            else:
                parts.append(self.write(child) if child in self._elements else "")
                at = screen.spans[child][1]
        inner = "".join(parts)
        if element.tag in ("html", "body", "input", "select", "textarea"):
            return inner
        tag = element.tag if _KEPT_TAG.fullmatch(element.tag) else "div"
        return f"\n<{tag}{self._attributes(element)}>{inner}</{tag}>"

    def _attributes(self, element: Element) -> str:
        """Class names that would hide or strike in a plain file go: the browser has judged them."""
        classes = element.attrs.get("class", "")
        names = [name for name in classes.split() if _SAFE_NAME.fullmatch(name) and redact(name) == name]
        if self._measured and _styles(" ".join(names)):
            names = [one for one in names if one != "fade" and not _styles(one)]
        role = "dialog" if element.tag == "dialog" else element.attrs.get("role", "")
        attributes = {"class": " ".join(names), "role": role if _SAFE_NAME.fullmatch(role) else ""}
        for state in (
            "aria-checked",
            "aria-selected",
            "aria-pressed",
            "aria-current",
            "aria-busy",
            "aria-disabled",
        ):
            attributes[state] = "true" if element.attrs.get(state) == "true" else ""
        attributes["data-state"] = "on" if element.attrs.get("data-state") in ("on", "active") else ""
        attributes["disabled"] = "disabled" if "disabled" in element.attrs else ""
        if element.struck or class_traits(classes, measured=True) & Trait.STRUCK:
            attributes["style"] = "text-decoration: line-through"
        return "".join(f' {name}="{value}"' for name, value in attributes.items() if value)

    def _piece(self, at: int) -> str:
        piece = self._screen.pieces[at]
        if piece.traits & Trait.RADIO:
            return f'<input type="radio"{" checked" if piece.traits & Trait.CHOSEN else ""}>'
        if piece.traits & Trait.COUNTER:
            return f'<input value="{piece.text}">' if at in self._redaction.read else ""
        text = escape(self._redaction.text(at), quote=False)
        if piece.element.tag == "input":
            return f"<button>{text}</button>"
        if piece.traits & (Trait.SAME_NODE | Trait.NEW_LINE):
            return (" " if piece.traits & Trait.SAME_NODE else "<br>") + text
        return "<wbr>" * (at > 0 and self._screen.pieces[at - 1].element is piece.element) + text


def _styles(classes: str) -> int:
    return class_traits(classes, measured=False) & (Trait.HIDDEN | Trait.STRUCK | Trait.FORMER)
