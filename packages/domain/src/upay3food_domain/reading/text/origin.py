"""Where a page says that it is from: its address, its language, and the countries that these name."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from upay3food_domain.currencies import currency_of_region, region_of_language
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.languages import LANGUAGES_OF_REGION

_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?(?![a-z0-9])")
_LOCALE_IN_PATH = re.compile(r"/([a-z]{2})(?:[-_]([a-z]{2}))?(?=/|$)")
_TEMPLATES_DEFAULT = ("en", "us")
_NO_LANGUAGE = ("und", "mul", "zxx")


@dataclass(frozen=True, slots=True)
class Origin:
    """A page's address, language and regions.

    `host` is empty where there is no address. `language` is the page's `lang`, without its region.
    """

    host: str
    path: str
    query: str
    language: str | None
    regions: tuple[str, ...]
    """The countries named by `lang`, by a locale in the path, and by the host."""
    languages: tuple[str, ...]
    """The languages that the page may use."""

    @property
    def likely_region(self) -> str | None:
        """A language alone names a country only for a sign that no wider evidence settles."""
        return region_of_language(self.language) if self.language else None


def origin_of(page: Page) -> Origin:
    host, path, query = _address(page.url)
    tag = _TAG.match(page.root.attrs.get("lang", "").strip().lower())
    language = tag[1] if tag and tag[1] not in _NO_LANGUAGE else None
    # `en-US` is what a shop's template says until someone changes it.
    named = [tag[2]] if tag and tag[2] and tag.groups() != _TEMPLATES_DEFAULT else []
    in_path = _LOCALE_IN_PATH.findall(path)[:2]
    named += [region for _, region in in_path if region]
    *rest, domain = host.split(".")
    if len(domain) == 2 and (domain not in markup.OPEN_DOMAINS or rest[-1:] == ["com"]):
        named.append(markup.REGION_OF_DOMAIN.get(domain, domain))
    # One code alone in a path, or before the host, may be a language's as well as a country's.
    lone = [code for code, region in in_path if not region] + [code for code in rest[:1] if len(code) == 2]
    if not named:
        named = [code for code in lone if not region_of_language(code) or code != language][:1]
    regions = tuple(dict.fromkeys(region.upper() for region in named if currency_of_region(region)))
    spoken = (code for region in regions for code in LANGUAGES_OF_REGION.get(region, (region.lower(),)))
    languages = (*([language] if language else ()), *(code for code, _ in in_path), *spoken)
    return Origin(host, path, query, language, regions, languages)


def _address(url: str | None) -> tuple[str, str, str]:
    try:
        parts = urlsplit(url or "")
        host = (parts.hostname or "").removeprefix("www.")
    except ValueError:
        return "", "", ""
    route = parts.fragment if parts.fragment.startswith("/") else ""
    return (host, unquote(parts.path).lower() + route, "?" + parts.query) if host else ("", "", "")
