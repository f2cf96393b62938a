"""Every word is in a table, and a language or a site is one file."""

import json
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import upay3food_domain
from support.pages import checkout, quote_of, verdict
from upay3food_domain.reading.words.languages.en import WORDS as ENGLISH
from upay3food_domain.reading.words.lexicon import known_languages, spelling, words_of

# A subtotal, a delivery, a total, a delivery that waits, and the order button.
SAID = {
    "ar": ("المجموع الفرعي", "الشحن", "الإجمالي", "أدخل عنوان الشحن", "تأكيد الطلب"),
    "bg": ("Междинна сума", "Доставка", "Общо", "Ще бъде изчислена", "Завърши поръчката"),
    "cs": ("Mezisoučet", "Doprava", "Celkem", "Vypočítá se v dalším kroku", "Odeslat objednávku"),
    "da": ("Mellemsum", "Fragt", "I alt", "Beregnes i næste trin", "Gennemfør køb"),
    "de": ("Zwischensumme", "Versandkosten", "Gesamtsumme", "Lieferadresse eingeben", "Jetzt kaufen"),
    "el": ("Υποσύνολο", "Μεταφορικά", "ΣΥΝΟΛΟ", "Υπολογίζονται στο επόμενο βήμα", "Ολοκλήρωση παραγγελίας"),
    "es": ("Subtotal", "Gastos de envío", "Importe total", "Se calcula más tarde", "Realizar el pedido"),
    "fi": ("Välisumma", "Toimituskulut", "Yhteensä", "Lasketaan myöhemmin", "Vahvista tilaus"),
    "fr": ("Sous-total", "Frais de livraison", "Total TTC", "À déterminer", "Passer la commande"),
    "hu": ("Részösszeg", "Szállítási költség", "Összesen", "Később számoljuk", "Megrendelés elküldése"),
    "it": ("Subtotale", "Spedizione", "Totale", "Calcolata al passaggio successivo", "Effettua ordine"),
    "ja": ("小計", "送料", "合計", "次のステップで計算", "注文を確定する"),
    "nb": ("Delsum", "Frakt", "Totalt", "Beregnes i neste trinn", "Fullfør kjøp"),
    "nl": ("Subtotaal", "Verzendkosten", "Totaal", "Wordt nog berekend", "Bestelling plaatsen"),
    "pl": ("Wartość produktów", "Dostawa", "Do zapłaty", "Obliczana w następnym kroku", "Kupuję i płacę"),
    "ro": ("Subtotal", "Livrare", "Total de plată", "Calculată la pasul următor", "Plasează comanda"),
    "sk": ("Medzisúčet", "Doprava", "Spolu", "Vypočíta sa neskôr", "Odoslať objednávku"),
    "sv": ("Delsumma", "Frakt", "Att betala", "Beräknas i nästa steg", "Slutför köp"),
    "zh": ("小计", "运费", "合计", "下一步计算", "提交订单"),
}
TURKISH = ("Ara toplam", "Kargo", "Toplam", "Sonraki adımda hesaplanır", "Siparişi ver")


def page(said, lang, fee="5,00 €", total="40,00 €"):
    rows = [(said[0], "35,00 €"), (said[1], fee), (said[2], total)]
    return checkout(*rows, price="35,00 €", lang=lang, button=said[4])


@pytest.mark.parametrize("lang", SAID)
def test_a_summary_its_warning_and_its_button_are_read_in_each_language(lang):
    quote = quote_of(page(SAID[lang], lang))
    assert (quote["valid"], quote["delivery_fee_cents"], quote["total_cents"]) == (True, 500, 4000)
    assert verdict(page(SAID[lang], lang, SAID[lang][3], "35,00 €")) == ["amount_unknown"]
    assert words_of([lang])["<place_order|buy>"].fullmatch(spelling(SAID[lang][4]))


@pytest.mark.parametrize("lang", ["de", "es", "pl"])
def test_a_page_whose_lang_was_left_at_english_is_read_in_its_own_language(lang):
    assert quote_of(page(SAID[lang], "en"))["delivery_fee_cents"] == 500


@pytest.mark.parametrize("code", known_languages())
def test_a_table_has_only_known_entries_and_each_is_a_pattern_in_lower_case(code):
    table = import_module(f"upay3food_domain.reading.words.languages.{code}").WORDS
    assert set(table) <= set(ENGLISH)
    for name in set(table) - {"signs", "taxes"}:
        assert not words_of([code])[f"<{name}>"].match(""), name
        assert re.sub(r"\\.", "", table[name]) == re.sub(r"\\.", "", table[name]).lower(), name


def test_a_summary_in_a_language_with_no_table_gets_no_total():
    shared_words = ("Subtotal", "Kargo", "Total", "", "Siparişi ver")
    assert verdict(page(shared_words, "tr")) == ["unknown_language"]
    english = ("Subtotal", "Shipping", "Total", "", "Place order")
    assert verdict(page(english, "tr")) == ("itemised", "EUR", 4000)
    warned = page(english, "tr").replace("</section>", f"</section><p>Vergi {TURKISH[3]}</p>")
    assert verdict(warned) == ["unknown_language"]


READ = """
import datetime, json, sys
sys.path.insert(0, sys.argv[1])
from upay3food_domain import read_page
from upay3food_html import parse_saved_page
now = datetime.datetime.now(datetime.UTC)
reading = read_page(parse_saved_page(sys.stdin.buffer.read(), url=sys.argv[2], modified_at=now))
loaded = sorted(name.rpartition(".")[2] for name in sys.modules if ".words.languages." in name)
print(json.dumps([reading.context, reading.quote and reading.quote.proof, loaded]))
"""


@pytest.fixture
def copy(tmp_path):
    """The domain, somewhere that files can be added to it."""
    return shutil.copytree(Path(upay3food_domain.__file__).parent, tmp_path / "upay3food_domain")


def read_with(copy, markup, url="https://shop.example/"):
    command = [sys.executable, "-c", READ, str(copy.parent), url]
    return json.loads(subprocess.run(command, input=markup.encode(), capture_output=True, check=True).stdout)


def test_a_language_is_one_new_file_and_a_page_loads_only_its_own(copy):
    assert read_with(copy, page(TURKISH, "tr")) == ["UNKNOWN", None, ["en", "pt"]]
    words = {"subtotal": "ara toplam", "delivery": "kargo", "total": "toplam", "place_order": "siparişi ver"}
    (copy / "reading/words/languages/tr.py").write_text(f"WORDS = {words!r}", encoding="utf-8")
    assert read_with(copy, page(TURKISH, "tr")) == ["CHECKOUT", "itemised", ["en", "pt", "tr"]]


def test_a_sites_hints_are_one_new_file(copy):
    markup = checkout(("Subtotal", "$35.00"), ("Total", '<b class="x9">$38.00</b> $35.00'), button="")
    assert read_with(copy, markup, "https://lua.example/z/fim")[:2] == ["CART", "none"]
    (copy / "reading/words/sites/lua.py").write_text(
        "from upay3food_domain.reading.words.markup import Trait\n"
        "from upay3food_domain.reading.words.sites import Site\n"
        'SITE = Site(host="lua.example", paths=(("CHECKOUT", "^/z/fim"),), classes={"x9": Trait.STRUCK})\n'
    )
    assert read_with(copy, markup, "https://lua.example/z/fim")[:2] == ["CHECKOUT", "itemised"]
