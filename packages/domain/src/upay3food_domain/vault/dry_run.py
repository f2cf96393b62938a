"""What the relay would make of a request, asked with no card, no keys and no authorization."""

from upay3food_domain.cards.card import Card, check_digit
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import RelayRequest
from upay3food_domain.money import Money
from upay3food_domain.vault.admission import unknown_destination
from upay3food_domain.vault.refusal import InvalidCardFields, Refusal
from upay3food_domain.vault.substitution import CardForm


def would_refuse(
    profile: ProcessorProfile | None,
    request: RelayRequest,
    *,
    max_total: Money | None = None,
    cvc: str | None = None,
) -> Refusal | None:
    """Why substitution would refuse, or None. `cvc` is the placeholder's, where the caller knows it."""
    if profile is None:
        return unknown_destination(request)
    try:
        form = CardForm(request, profile)
        if not 12 <= (length := len(form.typed_number)) <= 19:
            return InvalidCardFields("vault.not_a_card_number")
        form.ensure_within(max_total)
        start = "1" * (length - 1)
        form.filled_with(Card(start + check_digit(start), 1, 2099, "111"), cvc)
    except Refusal as refusal:
        return refusal
    return None
