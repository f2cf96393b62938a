"""The limits on a page. The tree's builders hold them exactly."""

from upay3food_domain.errors import UnreadablePage

MAX_BYTES = 16 * 1024 * 1024
MAX_ELEMENTS = 200_000
MAX_DEPTH = 512


def too_large() -> UnreadablePage:
    return UnreadablePage("the page is over the limit of 16 MB; save it as HTML only, without its images")


def too_many_elements() -> UnreadablePage:
    return UnreadablePage(
        "the page is over the limit of 200,000 elements; save the bag or checkout page alone"
    )


def too_deep() -> UnreadablePage:
    return UnreadablePage(
        "the page is nested deeper than the limit of 512 levels; save it again from the browser"
    )
