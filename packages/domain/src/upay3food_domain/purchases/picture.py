"""The picture of a checkout that goes with a question."""

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.question import MAX_PICTURE_BYTES

_PICTURE_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def picture_type(picture: bytes) -> str:
    """The media type of a checkout's picture. No other kind is kept, as an SVG can hold a script."""
    if len(picture) > MAX_PICTURE_BYTES:
        raise InvalidInput("question.picture_too_large", kilobytes=MAX_PICTURE_BYTES // 1000)
    for start, media_type in _PICTURE_TYPES.items():
        if picture.startswith(start):
            return media_type
    raise InvalidInput("question.bad_picture")
