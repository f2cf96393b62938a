"""The wiring: the only module of the relay that names concrete adapters."""

import secrets
import time
from datetime import UTC, datetime
from random import SystemRandom

from dependency_injector import containers, providers

from upay3food_domain.purchases.approver import Processor, RelayInfo
from upay3food_domain.purchases.asking import Asking
from upay3food_domain.purchases.authorizing import Authorizing
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.purchases.controlling import Controlling
from upay3food_domain.purchases.deciding import Deciding
from upay3food_domain.purchases.register import PurchaseRegister
from upay3food_domain.purchases.viewing import Viewing
from upay3food_domain.vault.vault import Vault
from upay3food_relay.access import AccessControl
from upay3food_relay.agent_routes import agent_routes
from upay3food_relay.card_sender import CardSender
from upay3food_relay.control_routes import control_routes
from upay3food_relay.notifying import Notifier
from upay3food_relay.owner_routes import owner_routes
from upay3food_relay.page_address import PageAddress
from upay3food_relay.page_routes import page_routes
from upay3food_relay.processor_client import HttpProcessor
from upay3food_relay.routes import build_app
from upay3food_relay.waiting import PurchaseChanges
from upay3food_storage_sql import Database, SqlPurchaseStore


def _now() -> datetime:
    return datetime.now(UTC)


def _new_id() -> str:
    return secrets.token_hex(12)


def _relay_info(page: PageAddress, vault: Vault, holder: dict[str, str]) -> RelayInfo:
    return RelayInfo(
        page_url=page.url,
        page_hosts=page.hosts,
        placeholder=vault.placeholder,
        holder=holder,
        processors=tuple(
            Processor(each.origins, each.paths, each.extra_headers) for each in vault.profiles.values()
        ),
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
    processor = providers.Singleton(HttpProcessor)
    vault = providers.Singleton(
        Vault,
        card=card,
        keys=keys,
        profiles=profiles,
        clock=clock,
        random=providers.Singleton(SystemRandom),
        keep_bin=keep_bin,
    )
    notifier = providers.Singleton(Notifier, notify_urls, page.provided.url)
    register = providers.Singleton(
        PurchaseRegister,
        providers.Singleton(SqlPurchaseStore, database),
        clock,
        keys,
        notifier.provided.tell,
    )
    card_calls = providers.Singleton(CardCalls, register, vault)
    card_sender = providers.Singleton(
        CardSender,
        calls=card_calls,
        vault=vault,
        processor=processor,
        clock=clock,
        new_id=_new_id,
        sleep=time.sleep,
    )
    controlling = providers.Singleton(Controlling, register, _new_id)
    deciding = providers.Singleton(Deciding, register)
    viewing = providers.Singleton(Viewing, register)
    access = providers.Singleton(AccessControl, keys, page.provided.hosts, controlling)
    changes = providers.Singleton(PurchaseChanges, register.provided.revision)
    asking = providers.Singleton(Asking, register, _new_id)
    relay_info = providers.Singleton(_relay_info, page, vault, holder)
    app = providers.Singleton(
        build_app,
        access=access,
        authorizing=providers.Singleton(Authorizing, register, vault, _new_id),
        card_calls=card_calls,
        card_sender=card_sender,
        holder=holder,
        more_routes=providers.List(
            providers.Callable(agent_routes, access, asking, relay_info, changes),
            providers.Callable(owner_routes, access, deciding, viewing, changes, clock),
            providers.Callable(control_routes, access, controlling, deciding, viewing),
            providers.Callable(page_routes, access),
        ),
    )
