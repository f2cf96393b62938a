"""The owner's verbs for the relay as a whole. Each is one transaction, so it holds at every instance."""

import hmac
from dataclasses import replace
from datetime import timedelta

from upay3food_domain.clock import NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.controls import Login
from upay3food_domain.purchases.register import PurchaseRegister, Transaction
from upay3food_domain.vault.keys import RelayKeys, Role, key_hash

LOGIN_LASTS = timedelta(days=30)
LANGUAGES = ("en", "pt-BR")
_MAX_LOGINS = 50
_MAX_DEVICE = 60


class OwnerControls:
    """The owner's operations on the pause, the logins and the keys."""

    def __init__(self, register: PurchaseRegister, new_id: NewId) -> None:
        self._register, self._new_id = register, new_id

    def set_paused(self, is_paused: bool) -> bool:
        """Whether buying is now paused, for any cause. A claim takes the same lock, so none slips by."""
        with self._register.writing() as transaction:
            transaction.book.set_controls(replace(transaction.controls, is_paused=is_paused))
            return is_paused or bool(transaction.unresolved_orders())

    def is_paused(self) -> bool:
        with self._register.reading() as transaction:
            return transaction.controls.is_paused

    def set_language(self, language: str) -> None:
        with self._register.writing() as transaction:
            transaction.book.set_controls(replace(transaction.controls, language=_checked(language)))

    def keys(self) -> RelayKeys:
        with self._register.reading() as transaction:
            return transaction.keys

    def replace_agent_key(self) -> str:
        """The new key, which is not kept. The old one ends, and every unused approval with it."""
        key = f"{Role.AGENT}_{self._new_id()}{self._new_id()}"
        with self._register.writing() as transaction:
            hashes = dict.fromkeys((*transaction.controls.agent_keys, transaction.keys.agent, key_hash(key)))
            transaction.book.set_controls(replace(transaction.controls, agent_keys=tuple(hashes)))
        self._register.sweep()
        return key

    def log_in(
        self,
        device: str = "",
        language: str | None = None,
        utc_offset_minutes: int = 0,
        time_zone: str | None = None,
    ) -> str:
        """A token. Her day follows this device's clock, unless one has been set already."""
        with self._register.writing() as transaction:
            controls, rules = transaction.controls, transaction.rules
            login = Login(
                self._new_id(), device[:_MAX_DEVICE], transaction.now, transaction.keys.seal("login")
            )
            logins = (*_in_force(transaction), login)[-_MAX_LOGINS:]
            language = _checked(language or controls.language)
            transaction.book.set_controls(replace(controls, logins=logins, language=language))
            if not rules.time_zone and (time_zone or not rules.utc_offset_minutes):
                transaction.book.set_rules(
                    replace(rules, utc_offset_minutes=utc_offset_minutes, time_zone=time_zone)
                )
            return _token(transaction, login)

    def is_logged_in(self, token: str) -> bool:
        with self._register.reading() as transaction:
            named = (login for login in _in_force(transaction) if token.startswith(f"{login.id}."))
            return any(
                hmac.compare_digest(token.encode(), _token(transaction, each).encode()) for each in named
            )

    def logins(self) -> list[Login]:
        with self._register.reading() as transaction:
            return _in_force(transaction)

    def end_logins(self, only: str | None = None) -> int:
        """All of them, or `only` the one with that id. It gives how many have ended."""
        with self._register.writing() as transaction:
            before = _in_force(transaction)
            left = tuple(login for login in before if only not in (None, login.id))
            transaction.book.set_controls(replace(transaction.controls, logins=left))
        return len(before) - len(left)


def _in_force(transaction: Transaction) -> list[Login]:
    seal, since = transaction.keys.seal("login"), transaction.now - LOGIN_LASTS
    return [login for login in transaction.controls.logins if login.seal == seal and login.began_at > since]


def _token(transaction: Transaction, login: Login) -> str:
    return f"{login.id}.{transaction.keys.seal('login', login.id)}"


def _checked(language: str) -> str:
    if language not in LANGUAGES:
        raise InvalidInput("relay.bad_language", known=", ".join(LANGUAGES))
    return language
