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


def checkout(
    *rows, lang="en", items="2 × Notebook", price="$35.00", before="", after="", button="Place order"
):
    """A small shop's last step. Each row is markup, or a label and its value."""
    summary = "".join(one if isinstance(one, str) else row(*one) for one in rows)
    lines = f"<ul><li>{row(items, price)}</li></ul>" if items else ""
    caption = button if button.startswith("<") else button and f"<button>{button}</button>"
    panel = f"<aside>{lines}<section>{summary}</section>{after}{caption}</aside>"
    return f'<html lang="{lang}"><body><main>{before}{panel}</main></body></html>'


def verdict(markup, url=None):
    """The grade and the total that is offered, or else the reasons."""
    checked = read(markup, url).quote
    if checked.offered is None:
        return [reason.code for reason in checked.reasons]
    return checked.proof.value, checked.offered.currency, checked.offered.cents
