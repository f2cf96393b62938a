"""What the Django shops' servers share: `NAME_server.py seed|serve DATABASE PORT`.

These files run in each shop's own environment, as old as Python 3.8, and in its folder.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from types import SimpleNamespace

from arranging import arranging

MEMBER, PASSWORD = "member@example.com", "a test password"
ACTION, DATABASE, PORT = sys.argv[1:]


class NoMigrations:
    """Tables are then made straight from the models, in seconds and not minutes."""

    def __contains__(self, app: str) -> bool:
        return True

    def __getitem__(self, app: str) -> None:
        return None


def run(
    stock_settings: Mapping[str, object],
    seed: Callable[[], None],
    arrange: Callable[[SimpleNamespace], object],
    **own_settings: object,
) -> None:
    import django
    from django.conf import settings
    from django.core.management import call_command
    from django.core.servers import basehttp
    from django.core.wsgi import get_wsgi_application
    from whitenoise import WhiteNoise

    sys.addaudithook(_refuse_connections)
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATABASE, "OPTIONS": {"timeout": 60}}
    chosen = {
        **{name: value for name, value in stock_settings.items() if name.isupper()},
        "DEBUG": False,
        "SECRET_KEY": "for tests only",
        "ALLOWED_HOSTS": ["127.0.0.1"],
        "DATABASES": {"default": database},
        "MIGRATION_MODULES": NoMigrations(),
        "EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend",
        "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
        "LOGGING": {
            "version": 1,
            "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "root": {"handlers": ["errors"]},
        },
        **own_settings,
    }
    settings.configure(**chosen)
    django.setup()
    if ACTION == "seed":
        call_command("migrate", run_syncdb=True, verbosity=0)
        seed()
    else:
        application = WhiteNoise(get_wsgi_application(), settings.STATIC_ROOT, "static", autorefresh=True)
        basehttp.run("127.0.0.1", int(PORT), arranging(application, arrange), threading=True)


def _refuse_connections(event: str, arguments: tuple[object, ...]) -> None:
    """A shop on SQLite needs no connection, so any would be telemetry or an update check."""
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("this shop makes no outside calls")
