"""The agent's key and the owner's. The relay keeps only their keyed hashes."""

import hmac
import re
from dataclasses import dataclass
from enum import StrEnum

from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message


class Role(StrEnum):
    """The agent may relay. The owner may authorize, cancel and list. Neither may do the other's work."""

    AGENT = "agent"
    OWNER = "owner"

    @property
    def key_name(self) -> Message:
        return Message(f"relay.key_of.{self}")


def checked_key(role: Role, typed: str) -> str:
    """A key without the white space that a file or a paste leaves around it."""
    if not re.fullmatch(r"[!-~]{1,512}", key := typed.strip()):
        raise InvalidInput("relay.bad_key", key=role.key_name)
    return key


def key_hash(key: str) -> str:
    return _keyed_hash(key, "upay3food relay key")


@dataclass(frozen=True, slots=True, repr=False)
class RelayKeys:
    """The `key_hash` of each key.

    The owner's also keys every hash in the database, and is never in it. So instances that share their keys
    can share a database, and the database alone confirms no guess.
    """

    agent: str
    owner: str

    def __post_init__(self) -> None:
        if self.agent == self.owner:
            raise InvalidInput("relay.same_keys")

    def role_of(self, key: str) -> Role | None:
        presented = key_hash(key)
        is_agent = hmac.compare_digest(presented, self.agent)
        is_owner = hmac.compare_digest(presented, self.owner)
        return Role.AGENT if is_agent else Role.OWNER if is_owner else None

    @property
    def own_seal(self) -> str:
        """It changes with either key."""
        return self.seal("agent", self.agent)

    def seal(self, *values: str) -> str:
        """A hash that only the holder of these keys can make or check."""
        return _keyed_hash(self.owner, "\0".join(values))


def _keyed_hash(key: str, message: str) -> str:
    return hmac.new(key.encode("utf-8", "replace"), message.encode("utf-8", "replace"), "sha256").hexdigest()
