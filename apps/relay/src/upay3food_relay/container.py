"""The wiring: the only module of the relay that names concrete adapters."""

import secrets
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import SystemRandom
from urllib.parse import quote

from dependency_injector import containers, providers

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.holder import holder_of
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.clock import Clock
from upay3food_domain.purchases.agent_actions import AgentActions
from upay3food_domain.purchases.approver import ProcessorAddresses, RelayInfo
from upay3food_domain.purchases.authorizations import Authorizations
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.purchases.owner_controls import OwnerControls
from upay3food_domain.purchases.owner_decisions import OwnerDecisions
from upay3food_domain.purchases.owner_queries import OwnerQueries
from upay3food_domain.purchases.register import PurchaseRegister
from upay3food_domain.vault.keys import Role
from upay3food_domain.vault.vault import Vault
from upay3food_files.profiles import load_profiles
from upay3food_files.purchase_table import purchase_table
from upay3food_relay.access import AccessControl
from upay3food_relay.agent_routes import agent_routes
from upay3food_relay.card_input import card_from
from upay3food_relay.card_sender import CardSender
from upay3food_relay.control_routes import control_routes
from upay3food_relay.key_file import settle_keys
from upay3food_relay.listening import Listener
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


def _current_card(given: Mapping[str, object] | None, clock: Clock) -> Card | None:
    if given is None:
        return None
    card = card_from(given)
    card.ensure_current(clock().date())
    return card


def _holder(card: Mapping[str, object] | None) -> dict[str, str]:
    return holder_of(card or {})


def _profiles(folder: Path, destinations: Iterable[tuple[str, str]]) -> list[ProcessorProfile]:
    return load_profiles(folder / "profiles.toml", destinations)


def _database(url: str | None, folder: Path) -> Database:
    return Database(url or f"sqlite:///{quote(str(folder.absolute()))}/relay.sqlite3")


def _relay_info(page: PageAddress, vault: Vault, holder: dict[str, str]) -> RelayInfo:
    return RelayInfo(
        page_url=page.url,
        page_hosts=page.hosts,
        placeholder=vault.placeholder,
        holder=holder,
        processors=tuple(
            ProcessorAddresses(each.origins, each.paths, each.extra_headers)
            for each in vault.profiles.values()
        ),
    )


class RelayContainer(containers.DeclarativeContainer):
    """Builds every part of a relay from `options`, which are the arguments of `run_relay`."""

    options = providers.Configuration()

    clock = providers.Object(_now)
    card = providers.Singleton(_current_card, options.card, clock)
    holder = providers.Singleton(_holder, options.card)
    profiles = providers.Singleton(_profiles, options.folder, options.allow_destinations)
    settled_keys = providers.Singleton(
        settle_keys,
        options.folder,
        providers.Dict({Role.AGENT: options.api_key, Role.OWNER: options.owner_key}),
        renew=options.new_keys,
    )
    keys = settled_keys.provided[0]
    listener = providers.Singleton(Listener, options.host, options.port, options.tls_cert, options.tls_key)
    page = providers.Singleton(PageAddress.of, listener.provided.url, options.public_url)
    database = providers.Singleton(_database, options.database_url, options.folder)
    processor = providers.Singleton(HttpProcessor)
    vault = providers.Singleton(
        Vault,
        card=card,
        keys=keys,
        profiles=profiles,
        clock=clock,
        random=providers.Singleton(SystemRandom),
        keep_bin=options.keep_bin,
    )
    notifier = providers.Singleton(Notifier, options.notify, page.provided.url)
    register = providers.Singleton(
        PurchaseRegister,
        providers.Singleton(SqlPurchaseStore, database),
        clock,
        keys,
        notifier.provided.notify,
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
    controls = providers.Singleton(OwnerControls, register, _new_id)
    decisions = providers.Singleton(OwnerDecisions, register)
    queries = providers.Singleton(OwnerQueries, register)
    access = providers.Singleton(AccessControl, keys, page.provided.hosts, controls)
    changes = providers.Singleton(PurchaseChanges, register.provided.revision)
    agent = providers.Singleton(AgentActions, register, _new_id)
    relay_info = providers.Singleton(_relay_info, page, vault, holder)
    app = providers.Singleton(
        build_app,
        access=access,
        authorizations=providers.Singleton(Authorizations, register, vault, _new_id),
        card_calls=card_calls,
        card_sender=card_sender,
        holder=holder,
        more_routes=providers.List(
            providers.Callable(agent_routes, access, agent, relay_info, changes),
            providers.Callable(owner_routes, access, decisions, queries, changes, clock, purchase_table),
            providers.Callable(control_routes, access, controls, decisions, queries),
            providers.Callable(page_routes, access),
        ),
    )
