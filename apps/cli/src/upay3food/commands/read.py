"""`upay3food read`: saved pages or open tabs, proved, recorded and compared."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

import click

from upay3food.commands.price_book import tell_of_damage, users_container
from upay3food.commands.saved_pages import page_opener
from upay3food.output import complain, console, emit, json_option, show
from upay3food_domain.errors import InvalidInput, UnreadablePage
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.reader import read_page

_ANSWER_IS_NO, _UNREADABLE = 1, 2


def _moment(_: click.Context, __: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter("write it like 2026-01-31T19:30 or 2026-01-31T19:30-03:00.") from None


def _address(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    url = text.strip() if "://" in text else f"https://{text.strip()}"
    with suppress(ValueError):
        if urlsplit(url).hostname:
            return url
    raise click.BadParameter("write it like https://www.ifood.com.br/pedido/finalizar.")


@click.command("read")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--url", callback=_address, metavar="URL", help="The page's address, if the file lacks it.")
@click.option("--observed-at", callback=_moment, metavar="ISO", help="When the page was seen.")
@click.option("--render", is_flag=True, help="Measure what is visible in a browser, scripts and network off.")
@click.option("--cdp", metavar="URL", help="Read the open tabs of the browser at this address.")
@click.option("--watch", is_flag=True, help="With --cdp, go on reading tabs as they change.")
@click.option("--no-record", is_flag=True, help="Compare, but store nothing.")
@click.option("--debug", is_flag=True, help="Show the signals, the summaries and each field's element.")
@json_option
def command(
    files: tuple[str, ...],
    url: str | None,
    observed_at: datetime | None,
    render: bool,
    cdp: str | None,
    watch: bool,
    no_record: bool,
    debug: bool,
    as_json: bool,
) -> int:
    """Prove the total of saved pages (.html or .mhtml; - is standard input), record it and compare it."""
    if cdp and (files or url or observed_at or render):
        raise click.UsageError(
            "--cdp reads open tabs, so it takes no file, --url, --observed-at or --render."
        )
    if not cdp and (watch or not files):
        raise click.UsageError(
            "--watch needs --cdp URL." if watch else "Name a saved page, or give --cdp URL."
        )
    with users_container() as container, ExitStack() as afterwards:
        afterwards.callback(tell_of_damage, container)
        reports = _ReportPrinter(container.price_book(), record=not no_record, debug=debug, as_json=as_json)
        if cdp:
            with closing(container.open_pages(cdp, watch=watch, on_unreadable=reports.skip)) as pages:
                return (
                    _watch_tabs(pages, reports, container.database().rest)
                    if watch
                    else _read_tabs(pages, reports)
                )
        with page_opener(container, url=url, observed_at=observed_at, render=render) as open_page:
            for name in _with_progress(files, as_json=as_json):
                try:
                    reports.add(open_page(name), file=name, imported=observed_at is None)
                except (UnreadablePage, InvalidInput) as error:
                    reports.skip(f"{name}: {error}")
        return reports.status


@dataclass
class _ReportPrinter:
    """Prints each page's report, and keeps the worst exit status."""

    book: PriceBook
    record: bool
    debug: bool
    as_json: bool
    status: int = 0
    count: int = 0

    def add(self, page: Page, *, file: str | None = None, imported: bool = False) -> None:
        self.print(self.book.consider(read_page(page), record=self.record, imported=imported), file)

    def print(self, report: PageReport, file: str | None = None) -> None:
        reading = report.reading
        if (reading.quote and not reading.quote.valid) or (report.pix and not report.pix.passed):
            self.status = max(self.status, _ANSWER_IS_NO)
        if self.as_json:
            explanation = {"debug": reading.explanation.to_dict()} if self.debug else {}
            emit({**report.to_dict(), "file": file, **explanation})
        else:
            from upay3food.showing.page import page as view

            show([""] * bool(self.count))
            show(view(file or reading.source, report, debug=self.debug))
        self.count += 1

    def skip(self, cause: object) -> None:
        complain(str(cause))
        self.status = _UNREADABLE


def _read_tabs(pages: Iterator[Page], reports: _ReportPrinter) -> int:
    for page in pages:
        reports.add(page)
    if not reports.count and not reports.status:
        reports.skip("the browser has no web page open; open the shop in it and read again")
    return reports.status


def _watch_tabs(pages: Iterator[Page], reports: _ReportPrinter, rest: Callable[[], None]) -> int:
    """Until a signal, or until the browser closes. A change that alters no reading prints nothing."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    last = None
    with suppress(KeyboardInterrupt):
        for page in pages:
            report = reports.book.consider(reading := read_page(page), record=reports.record, tab=page.tab)
            rest()
            said = (
                reading.context,
                reading.merchant,
                reading.quote,
                reading.menu,
                reading.dish,
                reading.pix_code,
            )
            if said != last and not report.superseded:
                reports.print(report)
                last = said
    return 0


def _with_progress(files: Sequence[str], *, as_json: bool) -> Iterator[str]:
    # Reports are printed above the bar, so with JSON on the same terminal there is no room for one.
    if len(files) == 1 or not sys.stderr.isatty() or (as_json and console().is_terminal):
        yield from files
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    screen = console() if console().is_terminal else console(stderr=True)
    columns = ("Reading", BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as progress:
        yield from progress.track(files)
