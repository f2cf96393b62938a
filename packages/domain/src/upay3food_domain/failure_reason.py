"""Why a press or a request did not go."""

from enum import StrEnum
from typing import TypeAlias

from upay3food_domain.message import Message

Detail: TypeAlias = Message | str
"""What adds to a reason: a message, or a bare name such as an exception's."""


class FailureReason(StrEnum):
    """Every reason for which the guard stops a press or a request. A relay's refusals are not among them.

    The catalogue explains each one, as `failure.<reason>`.
    """

    PLACEHOLDER_IN_HEADER = "placeholder_in_header"
    UNSUPPORTED_ENCODING = "unsupported_encoding"
    UNREADABLE_BODY = "unreadable_body"
    ENCRYPTED_CHECKOUT = "encrypted_checkout"
    PAGE_ORIGIN = "page_origin"
    MERCHANT_MISMATCH = "merchant_mismatch"
    PAGE_UNREADABLE = "page_unreadable"
    QUOTE_INVALID = "quote_invalid"
    TOTAL_CHANGED = "total_changed"
    PAGE_STALE = "page_stale"
    PAUSED = "paused"
    DRY_RUN = "dry_run"
    LEDGER_UNAVAILABLE = "ledger_unavailable"
    RELAY_UNREACHABLE = "relay_unreachable"
    TRANSPORT = "transport"
    TIMEOUT = "timeout"
    UNKNOWN = "unknown"
    PLACEHOLDER_IN_RESPONSE = "placeholder_in_response"
    FULFIL_FAILED = "fulfil_failed"
    NOT_APPROVED = "not_approved"
    ALREADY_ORDERED = "already_ordered"
    ORDER_REJECTED = "order_rejected"
    ORDER_NOT_SENT = "order_not_sent"
    SHOP_UNREACHABLE = "shop_unreachable"
    DETACHED = "detached"
    INTERNAL_ERROR = "internal_error"
