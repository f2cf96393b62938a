"""`upay3food read`: reads saved pages or open tabs, then proves, records and compares their totals."""

from contextlib import ExitStack, closing, suppress
from datetime import datetime
from urllib.parse import urlsplit

import click

from upay3food.commands.database import open_container, warn_of_damage
from upay3food.output import json_option
from upay3food_domain.errors import InvalidInput, UnreadablePage
from upay3food_messages import say


def _parse_time(_: click.Context, __: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise click.BadParameter(say("usage.time")) from None


def _parse_url(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    url = text.strip() if "://" in text else f"https://{text.strip()}"
    with suppress(ValueError):
        if urlsplit(url).hostname:
            return url
    raise click.BadParameter(say("usage.page_url"))


@click.command("read", help=say("help.read"))
@click.argument("files", nargs=-1, metavar=f"[{say('metavar.file')}]...")
@click.option("--url", callback=_parse_url, metavar="URL", help=say("help.read.url"))
@click.option(
    "--observed-at", callback=_parse_time, metavar=say("metavar.time"), help=say("help.read.observed_at")
)
@click.option("--render", is_flag=True, help=say("help.read.render"))
@click.option("--cdp", metavar="URL", help=say("help.read.cdp"))
@click.option("--watch", is_flag=True, help=say("help.read.watch"))
@click.option("--no-record", is_flag=True, help=say("help.read.no_record"))
@click.option("--debug", is_flag=True, help=say("help.read.debug"))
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
    if cdp and (files or url or observed_at or render):
        raise click.UsageError(say("usage.read.cdp_alone"))
    if not cdp and (watch or not files):
        raise click.UsageError(say("usage.read.watch_needs_cdp") if watch else say("usage.read.no_page"))
    from upay3food.commands.read_reports import ReportPrinter, read_tabs, watch_tabs, with_progress
    from upay3food.commands.saved_pages import page_opener

    with open_container() as container, ExitStack() as stack:
        stack.callback(warn_of_damage, container)
        reports = ReportPrinter(container.price_book(), record=not no_record, debug=debug, as_json=as_json)
        if cdp:
            pages = stack.enter_context(
                closing(container.open_pages(cdp, watch=watch, on_unreadable=reports.skip))
            )
            return (
                watch_tabs(pages, reports, container.database().release)
                if watch
                else read_tabs(pages, reports)
            )
        open_page = stack.enter_context(
            page_opener(container, url=url, observed_at=observed_at, render=render)
        )
        for name in with_progress(files, as_json=as_json):
            try:
                reports.add(open_page(name), file=name, imported=observed_at is None)
            except (UnreadablePage, InvalidInput) as error:
                reports.skip(f"{name}: {error}")
        return reports.status
