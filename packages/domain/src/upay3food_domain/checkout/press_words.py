"""The words by which a page tells a free press from a locked one. `languages/en.py` explains each entry."""

from typing import TypedDict

from upay3food_domain.reading.words.javascript import for_javascript, lettered_signs
from upay3food_domain.reading.words.languages import ALWAYS, LANGUAGES_OF_REGION
from upay3food_domain.reading.words.lexicon import LETTER, bare, known_languages, table_of

_ENTRIES = (
    "order_verb order_noun finish about_order place_order buy invitation at_once sign_up",
    "revise remove adding add harmless side_topic code cookie_notice conjunction with plain extra undecided",
    "onward keep details_step payment_step review_step last_step step_count leave_bag bag_exit",
    "subtotal total final_total delivery bag_heading checkout_heading way_to_pay wallet card_ending",
    "address_field card_field contact_field search_field quantity holder_field postcode_field",
    "place_field secret_field deliver_to minutes free terms accepting recurring renewal by_instalments",
    "confirmed confirmed_heading error taken in_doubt",
    "cart_path checkout_path order_path confirmation_path",
    "product_path menu_path search_path catalogue_path help_path",
)


class PressWords(TypedDict):
    """The words by which a page's script tells free controls from locked ones.

    `tables` holds JavaScript patterns over lower-case text without accents, by language and entry.
    """

    tables: dict[str, dict[str, str]]
    always: tuple[str, ...]
    regions: dict[str, tuple[str, ...]]
    letter: str
    signs: str


def press_words() -> PressWords:
    return {
        "tables": {code: _patterns(code) for code in known_languages()},
        "always": ALWAYS,
        "regions": {region.lower(): codes for region, codes in LANGUAGES_OF_REGION.items()},
        "letter": LETTER,
        "signs": lettered_signs(),
    }


def _patterns(code: str) -> dict[str, str]:
    table = table_of(code)
    names = (name for group in _ENTRIES for name in group.split())
    return {name: for_javascript(bare(table[name])) for name in names if name in table}
