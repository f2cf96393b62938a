"""The wiring: the only module of the relay that names concrete adapters."""

import secrets
import time
from datetime import UTC, datetime
from random import SystemRandom

from dependency_injector import containers, providers

from upay3food_domain.paying.vault.single_use import SingleUse
from upay3food_domain.paying.vault.vault import Vault
from upay3food_relay.processor_client import HttpProcessor
from upay3food_relay.routes import build_app, log_ruling
from upay3food_storage_sql import Database, SqlAuthorizationStore


def _now() -> datetime:
    return datetime.now(UTC)


def _new_id() -> str:
    return secrets.token_hex(12)


class RelayContainer(containers.DeclarativeContainer):
    card = providers.Dependency[object]()
    keys = providers.Dependency[object]()
    profiles = providers.Dependency[object]()
    database_url = providers.Dependency(str)

    clock = providers.Object(_now)
    database = providers.Singleton(Database, database_url)
    store = providers.Singleton(SqlAuthorizationStore, database)
    processor = providers.Singleton(HttpProcessor)
    vault = providers.Singleton(
        Vault,
        card=card,
        keys=keys,
        profiles=profiles,
        store=store,
        clock=clock,
        new_id=_new_id,
        random=providers.Singleton(SystemRandom),
    )
    single_use = providers.Singleton(
        SingleUse,
        vault=vault,
        store=store,
        processor=processor,
        clock=clock,
        new_id=_new_id,
        sleep=time.sleep,
        on_late_answer=log_ruling,
    )
    app = providers.Singleton(build_app, keys=keys, vault=vault, single_use=single_use, clock=clock)
