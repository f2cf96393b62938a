"""Reading markup and fixtures as `upay3food read` does, and short ways to write an order."""

from datetime import UTC, datetime

from support.requirements import FIXTURES
from upay3food_domain.reading.reader import read_page
from upay3food_html import parse_saved_page

SAVED_AT = datetime(2026, 1, 31, 22, 30, tzinfo=UTC)


def page_of(markup, url=None):
    data = markup if isinstance(markup, bytes) else markup.encode()
    return parse_saved_page(data, url=url, modified_at=SAVED_AT)


def read(markup, url=None):
    return read_page(page_of(markup, url))


def fixture(name):
    return next(FIXTURES.rglob(f"{name}.html")).read_text(encoding="utf-8")


def quote_of(markup, url=None):
    """The quote as `read --json` prints it."""
    checked = read(markup, url).quote
    assert checked is not None, "no summary was found"
    return checked.to_dict()


def lines_of(quote):
    return [(item["title"], item["quantity"], item["line_total_cents"]) for item in quote["items"]]


def row(label, value):
    return f"<div><span>{label}</span> <span>{value}</span></div>"


ONE_ITEM = f"<ul><li>{row('2x Açaí 500ml', 'R$ 40,00')}</li></ul>"


def order(rows="", total="R$ 40,00", *, items=ONE_ITEM, subtotal="R$ 40,00", after=""):
    """A panel with items worth R$ 40,00, unless told otherwise."""
    return (
        f"<section>{items}<div>{row('Subtotal', subtotal)}{rows}{row('Total', total)}{after}</div></section>"
    )
