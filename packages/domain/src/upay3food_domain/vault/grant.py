"""What the owner gets for authorizing, to hand to the agent."""

from dataclasses import dataclass
from typing import Any

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.vault.authorization import Authorization


@dataclass(frozen=True, slots=True)
class Grant:
    """A new authorization. This is the only time that its placeholder is known to the owner's side."""

    authorization: Authorization
    profile: ProcessorProfile
    placeholder: Card

    def to_dict(self) -> dict[str, Any]:
        """All that an agent needs in order to pay."""
        return {
            **self.authorization.to_dict(self.authorization.created_at),
            "forward_headers": list(self.profile.forward_headers),
            "placeholder": self.placeholder.to_dict(),
        }
