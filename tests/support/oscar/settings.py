"""The least that Django and Oscar must be told."""

from types import SimpleNamespace

import django
import oscar
from django.conf import settings
from oscar import defaults

from support.oscar.goods import GOODS


class NoMigrations:
    """Tables are then made straight from the models, in a fraction of the time."""

    def __contains__(self, app):
        return True

    def __getitem__(self, app):
        return None


class NoThumbnails:
    def generate_thumbnail(self, source, **options):
        return SimpleNamespace(url="/static/oscar/img/image_not_found.jpg")


def own_scripts_only(respond):
    """The stock layout asks a CDN for jQuery, and loads Oscar's own copy when that is refused."""

    def middleware(request):
        response = respond(request)
        response["Content-Security-Policy"] = "script-src 'self' 'unsafe-inline' 'unsafe-eval'"
        return response

    return middleware


def configure(language, database, urls):
    processors = [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.apps.search.context_processors.search_form",
        "oscar.apps.checkout.context_processors.checkout",
        "oscar.core.context_processors.metadata",
    ]
    own = {
        "SECRET_KEY": "for tests only",
        "ALLOWED_HOSTS": ["127.0.0.1", ".localhost"],
        "ROOT_URLCONF": urls,
        "SITE_ID": 1,
        "STATIC_URL": "/static/",
        "MEDIA_URL": "/media/",
        "MEDIA_ROOT": f"{database}-media",
        "LANGUAGE_CODE": language,
        "LANGUAGES": [(language, language)],
        "INSTALLED_APPS": oscar.INSTALLED_APPS,
        "MIGRATION_MODULES": NoMigrations(),
        "DATABASES": {
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": database,
                "ATOMIC_REQUESTS": True,
                "OPTIONS": {
                    "transaction_mode": "IMMEDIATE",
                    "timeout": 60,
                    "init_command": "PRAGMA synchronous=OFF",
                },
            }
        },
        "MIDDLEWARE": [
            f"{__name__}.own_scripts_only",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
        ],
        "TEMPLATES": [
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": processors},
            }
        ],
        "AUTHENTICATION_BACKENDS": ["oscar.apps.customer.auth_backends.EmailBackend"],
        "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
        "EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend",
        "HAYSTACK_CONNECTIONS": {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}},
        "LOGGING": {
            "version": 1,
            "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
            "root": {"handlers": ["errors"]},
        },
        # Cookies know no ports, and one browser may visit both shops.
        "SESSION_COOKIE_NAME": f"session-{language}",
        "OSCAR_BASKET_COOKIE_OPEN": f"basket-{language}",
        "OSCAR_ALLOW_ANON_CHECKOUT": True,
        "OSCAR_DEFAULT_CURRENCY": GOODS[language].currency,
        "OSCAR_THUMBNAILER": f"{__name__}.NoThumbnails",
    }
    settings.configure(**{name: value for name, value in vars(defaults).items() if name.isupper()} | own)
    django.setup()
