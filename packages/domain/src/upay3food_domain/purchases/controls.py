"""What the owner has set for the relay as a whole: the pause, her logins, the agent's key, her language."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from upay3food_domain.plain import Fields


@dataclass(frozen=True, slots=True)
class Login:
    """Only the owner's key makes a token of its `id`. `seal` tells under which key it began."""

    id: str
    device: str
    began_at: datetime
    seal: str = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"began_at": self.began_at.isoformat()}


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    """`agent_keys` has the hash of each key that was replaced from her page, and last that of the newest."""

    is_paused: bool = False
    language: str = "en"
    logins: tuple[Login, ...] = ()
    agent_keys: tuple[str, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"logins": [login.to_dict() for login in self.logins]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Controls":
        fields = Fields(data)
        return cls(
            is_paused=fields.flag("is_paused"),
            language=fields.text("language"),
            logins=tuple(
                Login(each.text("id"), each.text("device"), each.time("began_at"), each.text("seal"))
                for each in fields.each("logins")
            ),
            agent_keys=fields.texts("agent_keys"),
        )
