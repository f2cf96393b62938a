"""The relay and its owner's client, given the user's settings."""

from contextlib import AbstractContextManager
from typing import Any

from pydantic import SecretStr

import upay3food_relay
from upay3food.settings import Settings


def relay_server(
    settings: Settings, **options: Any
) -> "AbstractContextManager[upay3food_relay.RunningRelay]":
    return upay3food_relay.run_relay(
        folder=settings.home / "relay",
        api_key=_revealed(settings.relay_api_key),
        owner_key=_revealed(settings.relay_owner_key),
        database_url=_revealed(settings.database_url),
        notify=(_revealed(settings.relay_notify) or "").split(),
        **options,
    )


def owner_client(url: str, owner_key: str) -> "upay3food_relay.OwnerClient":
    return upay3food_relay.OwnerClient(url, owner_key=owner_key)


def _revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
