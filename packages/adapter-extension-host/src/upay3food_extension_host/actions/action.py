from abc import abstractmethod
from typing import Any

from upay3food_extension_host.desk import Desk
from upay3food_extension_host.messages import Message

Result = dict[str, Any]


class Action(Message):
    """A request's own fields, and what the host does about it. Every action is safe to repeat."""

    @abstractmethod
    def perform(self, desk: Desk) -> Result: ...
