"""The script that judges presses in a page, with the words of every language."""

import json
from functools import cache

from upay3food_cdp.js_modules import joined
from upay3food_domain.checkout.press_words import press_words

# A module's constants are made as it loads, so it comes after those whose constants they use.
_MODULES = (
    "memo words elements page_text languages addresses captions order_words meaning fields headings"
    " buttons payment confirmation page_kind pressed folded_steps pickers options side_controls links"
    " step_lists sections bags steps commitments judge keys errors marked_options card_holder chosen"
    " destination chosen_payment recurring main"
)


@cache
def controls_script() -> str:
    """JavaScript that defines `upay3foodControls`, as `main.js` describes it."""
    # The words stay one string until a press needs them, so that a frame that is never pressed pays nothing.
    words = json.dumps(json.dumps(press_words(), ensure_ascii=False), ensure_ascii=False)
    return joined("upay3food_cdp.controls", _MODULES).replace('"__FROM_THE_LANGUAGE_TABLES__"', words)
