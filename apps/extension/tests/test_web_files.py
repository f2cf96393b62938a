"""What can be known of the extension from its files alone."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

import upay3food_extension
from upay3food_domain.prices.pix_check import AmountCheck
from upay3food_domain.reading import gate
from upay3food_domain.reading.page_reading import PageContext

WEB = Path(upay3food_extension.__file__).with_name("web")
MANIFEST = json.loads((WEB / "manifest.json").read_bytes())
SCRIPTS = "\n".join(file.read_text(encoding="utf-8") for file in WEB.rglob("*.js"))
PAGES = "\n".join(file.read_text(encoding="utf-8") for file in WEB.rglob("*.html"))


def messages(language):
    entries = json.loads((WEB / "_locales" / language / "messages.json").read_bytes())
    return {key: entry["message"] for key, entry in entries.items()}


def test_both_languages_have_the_same_sentences_with_the_same_figures():
    def figures(language):
        return {key: sorted(re.findall(r"(?<!\$)\$\d", text)) for key, text in messages(language).items()}

    assert figures("pt_BR") == figures("en")


def test_every_code_of_the_domain_has_a_sentence():
    first_cells = re.findall(r"^\| (`.*?) \|", gate.__doc__, re.MULTILINE)
    reasons = re.findall(r"`(\w+)`", " ".join(first_cells))
    assert "total_mismatch" in reasons
    wanted = {f"reason_{code}" for code in reasons} | {f"pix_{code}" for code in get_args(AmountCheck)}
    wanted |= {f"{family}_{context}" for family in ("context", "empty", "next") for context in PageContext}
    assert wanted - set(messages("en")) == set()


def test_every_sentence_is_used_and_every_page_s_words_exist():
    named = set(re.findall(r'data-(?:text|label|placeholder)="(\w+)"', PAGES))
    assert named - set(messages("en")) == set()
    used = named | set(re.findall(r'"(\w+)"', SCRIPTS)) | {"description"}
    assert {key for key in messages("en") if key.split("_")[0].removesuffix("One") not in used} == set()


def test_it_asks_at_install_for_ifood_alone_and_for_no_permission_it_does_not_use():
    (content_script,) = MANIFEST["content_scripts"]
    assert content_script["matches"] == MANIFEST["host_permissions"] == ["https://www.ifood.com.br/*"]
    needing_none = {"action", "i18n", "permissions", "runtime", "tabs"}
    used = set(re.findall(r"\bchrome\.([a-zA-Z0-9]+)\.", SCRIPTS)) - needing_none
    assert "connectNative" in SCRIPTS
    assert set(MANIFEST["permissions"]) == used | {"activeTab", "nativeMessaging", "unlimitedStorage"}


@pytest.mark.parametrize(
    "name", ["innerHTML", "insertAdjacentHTML", "document.cookie", "localStorage", "sessionStorage"]
)
def test_no_script_writes_markup_or_reads_a_page_s_storage(name):
    assert name not in SCRIPTS


def test_the_extension_and_its_package_have_one_version():
    assert MANIFEST["version"] == upay3food_extension.__version__
