"""When a request may go to the relay, given what went before. The card goes at most once because of this."""

import hmac
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import assert_never

from upay3food_domain.cards.wire import (
    NoAnswer,
    NotSent,
    RefusalReason,
    Refused,
    Relayed,
    RelayOutcome,
    Unknown,
)
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, LedgerEntry
from upay3food_domain.sent import CardSent


class InjectionState(StrEnum):
    """Whether a placeholder's card has gone, going by all its attempts."""

    OPEN = "open"
    IN_FLIGHT = "in_flight"
    RELAYED = "relayed"
    UNANSWERED = "unanswered"
    UNKNOWN = "unknown"


class Move(Enum):
    """What to do with a request that carries the placeholder."""

    SEND = auto()
    SHARE = auto()
    """Take the answer of the call in flight, or wait for it if another process made that call."""
    WAIT = auto()
    FAIL = auto()


_MOVES = {
    # state: (the same key again, another key)
    InjectionState.OPEN: (Move.SEND, Move.SEND),
    InjectionState.IN_FLIGHT: (Move.SHARE, Move.WAIT),
    InjectionState.RELAYED: (Move.SEND, Move.SEND),
    InjectionState.UNANSWERED: (Move.SEND, Move.FAIL),
    InjectionState.UNKNOWN: (Move.FAIL, Move.FAIL),
}

_DOUBTS = frozenset({AttemptStatus.UNANSWERED, AttemptStatus.UNKNOWN})
_GONE = frozenset(
    {AttemptStatus.RELAYED, AttemptStatus.ALREADY_RELAYED, AttemptStatus.SETTLED, AttemptStatus.RESOLVED_PAID}
)
_GONE |= {AttemptStatus.ORDERED, AttemptStatus.NOT_SEEN}
# An injection is in the first of these states that any of its attempts puts it in.
_STATES = (
    (InjectionState.UNKNOWN, frozenset({AttemptStatus.UNKNOWN})),
    (InjectionState.IN_FLIGHT, frozenset({AttemptStatus.IN_FLIGHT})),
    (InjectionState.UNANSWERED, frozenset({AttemptStatus.UNANSWERED})),
    (InjectionState.RELAYED, _GONE),
)


def keyed_hash(secret: bytes, idempotency_key: str) -> str:
    """What the ledger keeps of a key. Without the secret it confirms no guess at the body."""
    return hmac.new(secret, idempotency_key.encode(), "sha256").hexdigest()


def card_sent(entry: LedgerEntry) -> CardSent:
    standings = {attempt.standing for attempt in entry.attempts}
    if standings & _GONE:
        return CardSent.YES
    return CardSent.MAYBE if standings & {*_DOUBTS, AttemptStatus.IN_FLIGHT} else CardSent.NO


def state_of(entry: LedgerEntry, now: datetime) -> InjectionState:
    return _state_and_keys(entry, now)[0]


def next_move(entry: LedgerEntry, key_hash: str, now: datetime) -> Move:
    state, keys = _state_and_keys(entry, now)
    same_key, another_key = _MOVES[state]
    return same_key if keys == {key_hash} else another_key


def was_relayed(entry: LedgerEntry, key_hash: str) -> bool:
    return any(a.key_hash == key_hash and a.standing is AttemptStatus.RELAYED for a in entry.attempts)


def is_in_doubt(attempt: Attempt) -> bool:
    return attempt.standing in _DOUBTS


def as_of(entry: LedgerEntry, now: datetime) -> LedgerEntry:
    """A flight whose lease has run out, as after a crash, was sent and not answered."""
    lapsed = [a for a in entry.attempts if a.standing is AttemptStatus.IN_FLIGHT and a.lease_until <= now]
    return _with(entry, (replace(attempt, standing=AttemptStatus.UNANSWERED) for attempt in lapsed))


def claimed(entry: LedgerEntry, attempt: Attempt, now: datetime) -> LedgerEntry:
    """The entry with this attempt in flight, or unchanged if the table does not let it go."""
    if next_move(entry, attempt.key_hash, now) is not Move.SEND:
        return entry
    return replace(entry, attempts=(*as_of(entry, now).attempts, attempt))


def renewed(entry: LedgerEntry, attempt_id: str, lease_until: datetime) -> LedgerEntry:
    own = [a for a in entry.attempts if a.id == attempt_id and a.standing is AttemptStatus.IN_FLIGHT]
    return _with(entry, (replace(attempt, lease_until=lease_until) for attempt in own))


def answered(entry: LedgerEntry, attempt_id: str, outcome: RelayOutcome) -> LedgerEntry:
    """Record an outcome, however late. It speaks only for its own call, unless the card has gone."""
    own = next((attempt for attempt in entry.attempts if attempt.id == attempt_id), None)
    standing = _standing_after(outcome)
    if own is None or (own.standing in _GONE and standing is not AttemptStatus.RELAYED):
        return entry
    if isinstance(outcome, NoAnswer) and own.standing is not AttemptStatus.IN_FLIGHT:
        # Giving up on a call races with its answer, and must not erase it.
        return entry
    doubts = [a for a in entry.attempts if a.standing in _DOUBTS and a.key_hash == own.key_hash]
    settled = [replace(doubt, standing=AttemptStatus.SETTLED) for doubt in doubts if standing in _GONE]
    refusal = outcome.reason if isinstance(outcome, Refused) else None
    return _with(entry, [*settled, replace(own, standing=standing, refusal=refusal)])


def resolved(entry: LedgerEntry, *, paid: bool, now: datetime) -> LedgerEntry:
    """Settle every doubt on the word of a person who has checked with the shop."""
    entry = as_of(entry, now)
    doubts = [attempt for attempt in entry.attempts if attempt.standing in {*_DOUBTS, AttemptStatus.NOT_SEEN}]
    if not entry.attempts:
        raise InvalidInput("ledger.no_such_payment")
    if any(attempt.standing is AttemptStatus.IN_FLIGHT for attempt in entry.attempts):
        raise InvalidInput("ledger.still_in_flight")
    if not doubts:
        if card_sent(entry) is CardSent.YES:
            raise InvalidInput("ledger.known_to_have_gone")
        raise InvalidInput("ledger.known_not_sent")
    standing = AttemptStatus.RESOLVED_PAID if paid else AttemptStatus.RESOLVED_NOT_PAID
    return _with(entry, (replace(doubt, standing=standing) for doubt in doubts))


def leaves_doubt(outcome: RelayOutcome) -> bool:
    return _standing_after(outcome) in _DOUBTS


def sent_nothing(outcome: RelayOutcome) -> bool:
    """Whether the outcome speaks only for its own call, which released no card."""
    return _standing_after(outcome) in (AttemptStatus.NOT_SENT, AttemptStatus.REFUSED)


def _standing_after(outcome: RelayOutcome) -> AttemptStatus:
    match outcome:
        case Relayed():
            return AttemptStatus.RELAYED
        case Refused(RefusalReason.ALREADY_RELAYED):
            return AttemptStatus.ALREADY_RELAYED
        case Refused(RefusalReason.RELAY_IN_PROGRESS | RefusalReason.RELAYING_UNDER_OTHER_KEY) | NoAnswer():
            return AttemptStatus.UNANSWERED
        case Refused():
            return AttemptStatus.REFUSED
        case Unknown():
            return AttemptStatus.UNKNOWN
        case NotSent():
            return AttemptStatus.NOT_SENT
        case _:
            assert_never(outcome)


def _state_and_keys(entry: LedgerEntry, now: datetime) -> tuple[InjectionState, set[str]]:
    attempts = as_of(entry, now).attempts
    for state, standings in _STATES:
        if keys := {attempt.key_hash for attempt in attempts if attempt.standing in standings}:
            return state, keys
    return InjectionState.OPEN, set()


def _with(entry: LedgerEntry, changed: Iterable[Attempt]) -> LedgerEntry:
    by_id = {attempt.id: attempt for attempt in changed}
    return replace(entry, attempts=tuple(by_id.get(attempt.id, attempt) for attempt in entry.attempts))
