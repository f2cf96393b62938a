"""English, or Portuguese once a command that is translated has found a Portuguese locale."""

import locale
import os
from contextvars import ContextVar

# In the order that gettext asks them.
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_portuguese = ContextVar("portuguese", default=False)


def speak_the_users_language() -> None:
    name = next(filter(None, map(os.environ.get, _VARIABLES)), None) or locale.setlocale(locale.LC_CTYPE)
    _portuguese.set(name.lower().startswith(("pt", "portuguese")))


def say(english: str, portuguese: str) -> str:
    return portuguese if _portuguese.get() else english
