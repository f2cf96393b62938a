"""What the owner has set for the relay as a whole: the pause, her logins, the agent's key, her language."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Login:
    """One browser's login.

    Only the owner's key makes a token of its `id`. `seal` tells under which key it began.
    """

    id: str
    device: str
    began_at: datetime
    seal: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    """The owner's settings for the whole relay.

    `agent_keys` has the hash of each key that was replaced from her page, and last that of the newest.
    """

    is_paused: bool = False
    language: str = "en"
    logins: tuple[Login, ...] = ()
    agent_keys: tuple[str, ...] = field(default=(), repr=False)
