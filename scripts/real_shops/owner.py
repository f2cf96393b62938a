"""The owner, who gives every question the same answer until a scenario changes it."""

from enum import Enum, auto

from upay3food_domain.money import Money
from upay3food_relay import OwnerClient, RelayError

from .command import OWNER_KEY, Event

_OVER_A_LIMIT = 409


class Answer(Enum):
    NONE = auto()
    DENY = auto()
    APPROVE = auto()


class Owner:
    """`total` is what she types when a question has none."""

    def __init__(self, relay_url: str, total: Money) -> None:
        self.client = OwnerClient(relay_url, owner_key=OWNER_KEY)
        self.answer = Answer.NONE
        self.questions: dict[str, Event] = {}
        self.approvals = self.denials = self.over_the_limit = 0
        self._total = total

    def hear(self, event: Event) -> None:
        if event["event"] != "approval_needed" or event["purchase_id"] in self.questions:
            return
        self.questions[event["purchase_id"]] = event
        if self.answer is Answer.APPROVE:
            self.approve(event)
        elif self.answer is Answer.DENY:
            self.client.deny(event["purchase_id"])
            self.denials += 1

    def approve(self, question: Event) -> None:
        try:
            if question["total_cents"] is None:
                self.client.approve(question["purchase_id"], total=self._total)
            else:
                self.client.approve(question["purchase_id"])
        except RelayError as error:
            if error.status != _OVER_A_LIMIT:
                raise
            self.over_the_limit += 1
        else:
            self.approvals += 1
