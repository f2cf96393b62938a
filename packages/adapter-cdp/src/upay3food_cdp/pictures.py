"""A screenshot of a tab, small enough to send to the owner."""

import base64

from upay3food_cdp.protocol.connection import Connection, Params
from upay3food_domain.errors import BrowserError
from upay3food_domain.purchases.question import MAX_PICTURE_BYTES

_SECONDS = 10.0
_SCALES = (1, 0.6, 0.35)
_MOST_PIXELS = 8000


def picture_of(connection: Connection, session: str, *, whole: bool) -> bytes | None:
    """The whole page, or else the window. A long page is scaled down until the relay would take it."""
    try:
        page = connection.call("Page.getLayoutMetrics", None, session, _SECONDS) if whole else None
        for scale in _SCALES:
            shot: Params = {"format": "jpeg", "quality": 55}
            if (
                page
                and (size := page["cssContentSize"])["height"] > page["cssLayoutViewport"]["clientHeight"]
            ):
                clip = {"x": 0, "y": 0, "width": size["width"], "height": min(size["height"], _MOST_PIXELS)}
                shot |= {"captureBeyondViewport": True, "clip": clip | {"scale": scale}}
            picture = base64.b64decode(
                connection.call("Page.captureScreenshot", shot, session, _SECONDS)["data"]
            )
            if len(picture) <= MAX_PICTURE_BYTES:
                return picture
    except BrowserError:
        pass
    return None
