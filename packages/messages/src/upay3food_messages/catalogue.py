"""Finds a code's sentence in the user's language. `scripts/messages` compiles the `.po` files."""

import errno
import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from upay3food_domain.message import Message

FOLDER = os.path.join(os.path.dirname(__file__), "locale")  # noqa: PTH118, PTH120 - `--help` needs no pathlib

# In the order that gettext asks them. Windows sets none.
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
# The system words its errors in English. Where a common one is a message's `cause`, it is translated.
_SYSTEM_ERRORS = {
    os.strerror(errno.EACCES): "system_error.eacces",
    os.strerror(errno.EPERM): "system_error.eperm",
    os.strerror(errno.ENOENT): "system_error.enoent",
    os.strerror(errno.ENOTDIR): "system_error.enotdir",
    os.strerror(errno.EISDIR): "system_error.eisdir",
    os.strerror(errno.EEXIST): "system_error.eexist",
    os.strerror(errno.ENOSPC): "system_error.enospc",
    os.strerror(errno.EROFS): "system_error.erofs",
    os.strerror(errno.EADDRINUSE): "system_error.eaddrinuse",
    os.strerror(errno.ECONNREFUSED): "system_error.econnrefused",
}
_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    """`pt` or `en`: the one chosen with `in_language`, or else the locale's."""
    name = _chosen.get() or next(filter(None, map(os.environ.get, _VARIABLES)), None)
    name = name or locale.setlocale(locale.LC_CTYPE)
    return "pt" if name.lower().startswith(("pt", "portuguese")) else "en"


@contextmanager
def in_language(name: str) -> Iterator[None]:
    """For sentences whose reader is not the one who started this process."""
    before = _chosen.set(name)
    try:
        yield
    finally:
        _chosen.reset(before)


def say(code: str, /, **figures: object) -> str:
    """The code's sentence with its figures filled in. A figure named `count` chooses the plural form."""
    return str(Message(code, **figures))


def sentence_of(message: Message) -> str | None:
    """None for a code that the catalogue lacks, such as the sentence of somebody else's adapter."""
    code, count = message.code, message.figures.get("count")
    catalogue = _catalogue(language())
    template = catalogue.ngettext(code, code, count) if isinstance(count, int) else code
    if template == code:
        template = catalogue.gettext(code)
    if template == code:
        return None
    figures = dict(message.figures)
    if isinstance(cause := figures.get("cause"), str) and cause in _SYSTEM_ERRORS:
        figures["cause"] = catalogue.gettext(_SYSTEM_ERRORS[cause])
    return template.format(**figures)


@cache
def _catalogue(name: str) -> gettext.NullTranslations:
    return gettext.translation("upay3food", FOLDER, [name, "en"])
