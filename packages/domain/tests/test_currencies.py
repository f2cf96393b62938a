import runpy

import pytest

from support.requirements import REPOSITORY
from upay3food_domain.currencies import (
    CODES,
    NAMES,
    SIGNS,
    currency_of_region,
    minor_digits,
    region_of_language,
)


def test_the_tables_are_what_the_script_makes():
    script = runpy.run_path(str(REPOSITORY / "scripts/currency_tables.py"))
    for file, source in script["modules"]().items():
        assert (script["FOLDER"] / file).read_text(encoding="utf-8") == source


def test_lately_retired_currencies_are_known_and_old_ones_and_metals_are_not():
    assert {"BRL", "BGN", "HRK"} <= CODES
    assert not {"DEM", "BRZ", "XAU", "XXX"} & CODES


@pytest.mark.parametrize(
    ("codes", "digits"), [("BRL HUF COP IDR TWD XYZ", 2), ("JPY CLP ISK KRW", 0), ("KWD TND", 3)]
)
def test_minor_digits(codes, digits):
    assert set(map(minor_digits, codes.split())) == {digits}


def test_a_sign_lists_all_that_it_may_mean():
    assert [SIGNS[sign] for sign in ("R$", "E£", "ج.م.", "$ US")] == [{"BRL"}, {"EGP"}, {"EGP"}, {"USD"}]
    assert SIGNS["¥"] == {"CNY", "JPY"}
    assert {"USD", "CAD", "MXN", "CLP"} < SIGNS["$"]
    assert set().union(*SIGNS.values()) <= CODES


def test_names_are_in_english_and_portuguese():
    assert {NAMES[name] for name in ("canadian dollar", "canadian dollars", "dólares canadenses")} == {"CAD"}


@pytest.mark.parametrize(
    ("language", "region"),
    [
        ("pt", "BR"),
        ("pt-PT", "PT"),
        ("en_gb", "GB"),
        ("zh-Hant", "TW"),
        ("zh-Hant-HK", "HK"),
        ("nb", "NO"),
        ("es-419", None),
        ("", None),
    ],
)
def test_the_region_of_a_language(language, region):
    assert region_of_language(language) == region


def test_the_currency_of_a_region():
    assert list(map(currency_of_region, ["br", "BG", "NA", "EC", "AQ"])) == ["BRL", "EUR", "NAD", "USD", None]
