from abc import abstractmethod
from typing import Any

from upay3food_extension_host.messages import Message
from upay3food_extension_host.services import HostServices

Result = dict[str, Any]


class Action(Message):
    """A request's own fields, and what the host does about it. Every action is safe to repeat."""

    @abstractmethod
    def perform(self, services: HostServices) -> Result: ...
