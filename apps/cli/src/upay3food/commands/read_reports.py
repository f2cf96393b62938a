"""The work of `upay3food read`: each page is read, recorded, compared and printed."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from upay3food.output import ANSWER_IS_NO, BAD_INPUT, complain, console, emit, show
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.reader import read_page
from upay3food_messages import say


@dataclass
class ReportPrinter:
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
            self.status = max(self.status, ANSWER_IS_NO)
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
        self.status = BAD_INPUT


def read_tabs(pages: Iterator[Page], reports: ReportPrinter) -> int:
    for page in pages:
        reports.add(page)
    if not reports.count and not reports.status:
        reports.skip(say("read.no_tabs"))
    return reports.status


def watch_tabs(pages: Iterator[Page], reports: ReportPrinter, release: Callable[[], None]) -> int:
    """Prints each new reading until a signal comes or the browser closes. `release` frees the database."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    last = None
    with suppress(KeyboardInterrupt):
        for page in pages:
            report = reports.book.consider(reading := read_page(page), record=reports.record, tab=page.tab)
            release()
            content = (
                reading.context,
                reading.merchant,
                reading.quote,
                reading.menu,
                reading.dish,
                reading.pix_code,
            )
            if content != last and not report.superseded:
                reports.print(report)
                last = content
    return 0


def with_progress(files: Sequence[str], *, as_json: bool) -> Iterator[str]:
    # Reports are printed above the bar, so with JSON on the same terminal there is no room for one.
    if len(files) == 1 or not sys.stderr.isatty() or (as_json and console().is_terminal):
        yield from files
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    screen = console() if console().is_terminal else console(stderr=True)
    columns = (say("read.progress"), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, redirect_stdout=False) as progress:
        yield from progress.track(files)
