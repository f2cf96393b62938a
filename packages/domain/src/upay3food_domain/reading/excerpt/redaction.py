"""What of a page's text may be shared: amounts, quantities, and the words that the tables know."""

import re
from collections.abc import Iterable

from upay3food_domain.folding import fold
from upay3food_domain.reading.analysis import PageAnalysis
from upay3food_domain.reading.rows.items.complements import COMPLEMENT_TEXT
from upay3food_domain.reading.rows.items.items import Item
from upay3food_domain.reading.rows.items.quantities import split_title
from upay3food_domain.reading.rows.items.titles import is_caption, text_of, whole_title
from upay3food_domain.reading.rows.labels import is_filler
from upay3food_domain.reading.rows.roles import SCANNER
from upay3food_domain.reading.words.markup import Trait

REMOVED = "[removed]"
_NO_TITLE = "REMOVED-0"  # Shaped like a stock code, so that it is not taken for the title after it.
_BESIDE_THE_ROLES = (
    "<pending|free|nothing|picker|undecided|not_delivery|estimator|delivery_step|before_aside|after_aside|after_terms"
    "|estimated|from_price|instalments|suggestions|place_order|next_step|leave_bag|checkout_heading|bag_heading>"
)
_AS_LETTERS = str.maketrans("0123456789", "ABCDEFGHIJ")
# What may follow a caption, as in "Remover (Obs: …)" and "Qtd: 1 | Para: …".
_REMARK = re.compile(r"(?<=.[(,|•·/])(?=.*[^\W\d]{3}).+")
# An e-mail; a CPF, a postcode, a phone, a card or an order's number, however its digits are grouped.
_PERSONAL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+|\+?\(?\d(?:[-./ ()]{0,2}\d){6,}|\d{5,}")


def redact(text: str) -> str:
    return _PERSONAL.sub(REMOVED, text)


class Redaction:
    """Decides what an excerpt shows of each piece.

    `kept` are the pieces that the quote rests on, and `read` those of them that it repeats as they are.
    """

    def __init__(self, analysis: PageAnalysis, *, keep_titles: bool) -> None:
        assert analysis.order is not None
        self._screen, order = analysis.screen, analysis.order
        summaries = (order.summary, *order.others)
        self._in_line = {at for item in order.items for at in range(item.line.start, item.line.end)}
        self._before_title = {at for item in order.items for at in range(item.line.start, item.used[0])}
        rows = [row for summary in summaries for row in (*summary.rows, *summary.below)]
        spans = [(one.start, one.end) for one in summaries]
        spans += [(row.start, min(row.end + row.in_prose, len(analysis.screen.pieces))) for row in rows]
        self.kept = self._in_line.union(
            order.other_evidence, analysis.buttons, *(range(*span) for span in spans)
        )
        self.read = {at for item in order.items for at in item.used}
        self._titles = {} if keep_titles else self._stand_ins(order.items)
        # What is left of a shop's name would be read as its name.
        names = analysis.screen.marked(Trait.SHOP_NAME | Trait.BAG_SHOP_NAME)
        self.kept -= {at for name in names for at in range(*analysis.screen.spans[name])} - self.read
        self.kept -= set(analysis.signals.at("order_at")) - self.read

    def text(self, at: int) -> str:
        words, (text, key, _, traits, amount) = self._screen.words, self._screen.pieces[at]
        if traits & Trait.PRIVATE:
            return REMOVED
        if amount or at in self._titles:
            return text if amount else self._titles[at]
        if at in self.read and not is_caption(words, key):
            return redact(text)
        if is_caption(words, key):
            return redact(_REMARK.sub(lambda said: self._known_words(said[0], fold(said[0])), text))
        if is_filler(words, key):
            return re.sub(r"\d+(?![\d.,]*%)", "0", text)
        if at in self._in_line or traits & Trait.COMPLEMENT:
            if words[COMPLEMENT_TEXT].match(key):
                return f"+ {REMOVED}"
            return _NO_TITLE if at in self._before_title else REMOVED
        return self._known_words(text, key)

    def _stand_ins(self, items: Iterable[Item]) -> dict[int, str]:
        """A made-up name for each title, with any quantity written into it. Equal titles stay equal."""
        screen, names, found = self._screen, dict[str, str](), dict[int, str]()
        for item in items:
            pieces = whole_title(screen, item.used[0], item.line.end)
            whole = text_of(screen, pieces)
            title, _ = split_title(screen.words, whole)
            name = names.setdefault(title, "Lorem " + str(len(names)).translate(_AS_LETTERS))
            found |= dict.fromkeys(pieces, "") | {pieces[0]: whole.replace(title, name) if title else name}
        return found

    def _known_words(self, text: str, key: str) -> str:
        """Names, addresses, cards and coupon codes are among the words that go."""
        words = self._screen.words
        found = [word for word in words[SCANNER].finditer(key) if word.lastgroup not in ("other", "number")]
        found += words[_BESIDE_THE_ROLES].finditer(key)
        found += re.finditer(r"\d{1,2}(?:[.,]\d+)? ?%|\(\d{1,2}\b", key)
        known = {at for word in found for at in range(*word.span())}
        shown = text if len(text) == len(key) else key

        def kept(word: re.Match[str]) -> str:
            return word[0] if known.issuperset(range(*word.span())) else "\0"

        return re.sub(r"\0(?:[^\w()]*\0)*", REMOVED.strip("[]"), re.sub(r"[^\W_]+", kept, shown))
