"""The keys in force: those given, else those of the last start, else new ones. Only hashes are kept."""

import json
import logging
import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from pathlib import Path

from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.vault.keys import RelayKeys, Role, checked_key, key_hash
from upay3food_messages import say

log = logging.getLogger("upay3food.relay")


def settle_keys(
    folder: Path, given: Mapping[Role, str | None], *, renew: bool
) -> tuple[RelayKeys, dict[Role, str]]:
    """Return the keys, and those among them that were made just now and that nobody has seen yet."""
    file = folder / "key-hashes.json"
    named = [role for role, key in given.items() if key is not None]
    if renew and len(named) == len(Role):
        raise InvalidInput("relay.keys_are_in_settings")
    if renew and named:
        log.warning(say("log.key_not_replaced", key=named[0].key_name))
    kept = {} if renew else _read(file)
    hashes = kept | {role: key_hash(checked_key(role, key)) for role, key in given.items() if key is not None}
    made = {role: f"{role}_{secrets.token_urlsafe(32)}" for role in Role if role not in hashes}
    hashes |= {role: key_hash(key) for role, key in made.items()}
    keys = RelayKeys(agent=hashes[Role.AGENT], owner=hashes[Role.OWNER])
    # A given key replaces the kept one for good, so that a key once rotated never comes back.
    if hashes != kept:
        _write(file, hashes)
    return keys, made


def _read(file: Path) -> dict[Role, str]:
    try:
        kept = json.loads(file.read_bytes())
        if all(re.fullmatch(r"[0-9a-f]{64}", kept[role]) for role in Role):
            return {role: kept[role] for role in Role}
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StorageError("relay.key_file_unreadable", file=file, cause=error.strerror) from None
    except (ValueError, LookupError, TypeError):
        pass
    raise StorageError("relay.key_file_damaged", file=file)


def _write(file: Path, hashes: Mapping[Role, str]) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            json.dump(hashes, draft)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(file)
    except OSError as error:
        raise StorageError("relay.key_file_unwritable", file=file, cause=error.strerror) from None
