"""Saved pages from files and standard input, parsed as they are or measured in a browser."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from upay3food.container import Container
from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page


@contextmanager
def page_opener(
    container: Container, *, url: str | None, observed_at: datetime | None, render: bool
) -> Iterator[Callable[[str], Page]]:
    """Yield a function from a file's name, or `-`, to its page. One browser renders them all."""
    with ExitStack() as stack:
        renderer = stack.enter_context(container.renderer()) if render else None

        def open_page(name: str) -> Page:
            # One byte past the limit is enough for the parser to refuse the file.
            data, modified_at = _contents(name, container.largest_file() + 1)
            given = {"url": url, "observed_at": observed_at, "modified_at": modified_at}
            if renderer is None:
                return container.saved_page(data, **given)
            saved = container.page_to_render(data, **given)
            # A page saved as "complete" keeps its stylesheets in a folder beside it.
            folder = None if name == "-" else Path(name).parent
            return renderer.render(saved.content, saved.suffix, saved.url, saved.observed_at, folder=folder)

        yield open_page


def _contents(name: str, most: int) -> tuple[bytes, datetime]:
    if name == "-":
        return sys.stdin.buffer.read(most), datetime.now(UTC)
    path = Path(name)
    if path.is_dir():
        raise UnreadablePage("read.is_folder", pattern=path / "*.html")
    try:
        with path.open("rb") as file:
            return file.read(most), datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except FileNotFoundError:
        raise UnreadablePage("read.no_such_file") from None
    except OSError as error:
        raise UnreadablePage("read.unreadable_file", cause=error.strerror) from None
