"""The wiring: the only module of the relay that names concrete adapters."""

import secrets
import time
from datetime import UTC, datetime
from functools import partial
from random import SystemRandom

from dependency_injector import containers, providers

from upay3food_domain.purchases.approver import Processor, RelayInfo
from upay3food_domain.purchases.asking import Asking
from upay3food_domain.purchases.card_calls import CardCalls, note_late_answer
from upay3food_domain.purchases.deciding import Deciding
from upay3food_domain.purchases.pix_codes import PixCodes
from upay3food_domain.purchases.register import PurchaseRegister
from upay3food_domain.vault.single_use import Ruling, SingleUse
from upay3food_domain.vault.vault import Vault
from upay3food_relay.access import AccessControl
from upay3food_relay.agent_routes import agent_routes
from upay3food_relay.notifying import Notifier
from upay3food_relay.owner_routes import owner_routes
from upay3food_relay.page_address import PageAddress
from upay3food_relay.page_routes import page_routes
from upay3food_relay.processor_client import HttpProcessor
from upay3food_relay.routes import build_app, log_ruling
from upay3food_relay.waiting import PurchaseChanges
from upay3food_storage_sql import Database, SqlAuthorizationStore, SqlPurchaseStore


def _now() -> datetime:
    return datetime.now(UTC)


def _new_id() -> str:
    return secrets.token_hex(12)


def _answered_late(counter: PurchaseRegister, ruling: Ruling) -> None:
    log_ruling(ruling)
    note_late_answer(counter, ruling)


def _welcome(page: PageAddress, vault: Vault, holder: dict[str, str]) -> RelayInfo:
    return RelayInfo(
        page_url=page.url,
        page_hosts=page.hosts,
        placeholder=vault.placeholder,
        holder=holder,
        processors=tuple(Processor(each.origins, each.paths, each.extra_headers) for each in vault.profiles),
    )


class RelayContainer(containers.DeclarativeContainer):
    card = providers.Dependency[object]()
    keys = providers.Dependency[object]()
    profiles = providers.Dependency[object]()
    database_url = providers.Dependency(str)
    page = providers.Dependency(PageAddress)
    holder = providers.Dependency(dict)
    keep_bin = providers.Dependency(bool)
    notify_urls = providers.Dependency(tuple)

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
        keep_bin=keep_bin,
    )
    notifier = providers.Singleton(Notifier, notify_urls, page.provided.url)
    counter = providers.Singleton(
        PurchaseRegister,
        providers.Singleton(SqlPurchaseStore, database),
        clock,
        keys.provided.own_seal,
        notifier.provided.tell,
    )
    single_use = providers.Singleton(
        SingleUse,
        vault=vault,
        store=store,
        processor=processor,
        clock=clock,
        new_id=_new_id,
        sleep=time.sleep,
        on_late_answer=providers.Callable(partial, _answered_late, counter),
    )
    access = providers.Singleton(AccessControl, keys, page.provided.hosts, clock)
    changes = providers.Singleton(PurchaseChanges, counter.provided.revision)
    pix_codes = providers.Singleton(PixCodes, clock)
    asking = providers.Singleton(Asking, counter, pix_codes, _new_id)
    welcome = providers.Singleton(_welcome, page, vault, holder)
    app = providers.Singleton(
        build_app,
        access=access,
        vault=vault,
        card_calls=providers.Singleton(CardCalls, counter, vault, single_use, _new_id),
        holder=holder,
        clock=clock,
        more_routes=providers.List(
            providers.Callable(agent_routes, access, asking, welcome, changes),
            providers.Callable(
                owner_routes, access, providers.Singleton(Deciding, counter), pix_codes, changes
            ),
            providers.Callable(page_routes, access),
        ),
    )
