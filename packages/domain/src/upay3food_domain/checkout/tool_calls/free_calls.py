"""Decides by a tool's name which calls need no approval. A word that is not listed here locks the tool."""

import re

from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolCall


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SEARCHES = _words("search list browse")
_READS = _SEARCHES | _words("get view show read fetch find lookup track")
_EDITS = _words("create add update edit change set select apply remove delete clear empty cancel")
_CARTS = _words("cart basket bag checkout")
_CART_PARTS = _CARTS | _words("item items voucher coupon address")
_FILLERS = _words("my the current active food shopping details summary contents by id")
_CHOICES = _words(
    "to from in of for line quantity option options note notes code delivery shipping fulfillment payment "
    "method methods discount promo saved product"
)
_READABLE_THINGS = _words(
    "user profile addresses offer offers recommendations merchant merchants restaurant restaurants store "
    "stores shop shops menu catalog products category categories vouchers coupons order orders status "
    "history info price prices hours reviews slots available"
)
_COMMITS = _words("submit place pay buy purchase complete confirm finalize finish charge subscribe reorder")
_CONJUNCTIONS = _words("and then or with")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_]")


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def is_free(tool: Tool, call: ToolCall) -> bool:
    """Whether the call only reads, or edits a cart. An argument such as `submit: true` locks any call."""
    switches = (word for name, value in call.arguments.items() if value is True for word in words_of(name))
    return (only_reads(tool) or _edits_a_cart(tool)) and _COMMITS.isdisjoint(switches)


def only_reads(tool: Tool) -> bool:
    """Whether the tool only reads. A name that suggests ordering overrides the shop's read-only mark."""
    verb, *rest = words_of(tool.name) or [""]
    if verb in _COMMITS or (not _CONJUNCTIONS.isdisjoint(rest) and not {*_COMMITS, "order"}.isdisjoint(rest)):
        return False
    is_a_search = verb in _SEARCHES and (_CONJUNCTIONS | _COMMITS).isdisjoint(rest)
    is_known = verb in _READS and set(rest) <= _CART_PARTS | _FILLERS | _CHOICES | _READABLE_THINGS
    return tool.read_only or is_a_search or is_known


def reads_the_cart(tool: Tool) -> bool:
    named = [word for word in words_of(tool.name) if word not in _FILLERS]
    return only_reads(tool) and bool(named) and named[-1] in _CARTS and _SEARCHES.isdisjoint(named)


def carts_named_by(name: str) -> frozenset[str]:
    return _CARTS.intersection(words_of(name))


def _edits_a_cart(tool: Tool) -> bool:
    """Whether the tool edits a cart.

    Setting a payment method does, but creating a payment may be a charge.
    """
    verb, *rest = words_of(tool.name) or [""]
    may_pay = verb in ("create", "add", "apply") and "payment" in rest
    is_known = verb in _EDITS and set(rest) <= _CART_PARTS | _FILLERS | _CHOICES
    return is_known and not may_pay and not _CART_PARTS.isdisjoint(rest)
