"""The Pix code that a page shows to be copied."""

import re

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.text.controls import PIX_OPENING, own_text

_CODE = re.compile(r"000201.{20,600}6304[0-9A-Fa-f]{4}|00020101\S.*")


def pix_code(screen: Screen) -> str | None:
    for at in screen.saying(PIX_OPENING):
        # The payee's name may hold runs of spaces that the checksum covers, so the text is taken untidied.
        piece = screen.pieces[at]
        for text in (own_text(piece.element), piece.element.attrs.get("value", ""), piece.text):
            if found := _CODE.search(re.sub(r"\s*[\r\n]\s*", "", text[:2000])):
                return found[0].strip()
    return None
