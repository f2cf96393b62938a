"""The ledger's table, row by row."""

from datetime import UTC, datetime

import pytest

from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, Unknown
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.card_rules import Move
from upay3food_domain.ledger.changes import LEASE
from upay3food_domain.ledger.entries import Attempt, LedgerEntry

NOW = datetime(2026, 3, 1, tzinfo=UTC)
SEND, SHARE, WAIT, FAIL = Move.SEND, Move.SHARE, Move.WAIT, Move.FAIL
RELAYED, EXPIRED, USED = Relayed(200), Refused("injection_expired"), Refused("already_relayed")
BUSY = Refused("relay_in_progress")


def after(*outcomes):
    """The entry after calls with one key. None leaves a call in flight."""
    entry = LedgerEntry("inj_1")
    for n, outcome in enumerate(outcomes):
        call = Attempt(
            id=str(n), key_hash="same", started_at=NOW, lease_until=NOW + LEASE, merchant="m", destination="d"
        )
        entry = card_rules.claimed(entry, call, NOW)
        assert call in entry.attempts
        entry = card_rules.answered(entry, call.id, outcome) if outcome else entry
    return entry


def row(entry, now=NOW):
    return *(card_rules.next_move(entry, key, now) for key in ("same", "other")), card_rules.card_sent(entry)


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ([], (SEND, SEND, "no")),
        ([EXPIRED], (SEND, SEND, "no")),
        ([Refused("a_new_reason")], (SEND, SEND, "no")),
        ([NotSent()], (SEND, SEND, "no")),
        ([None], (SHARE, WAIT, "maybe")),
        ([RELAYED], (SEND, SEND, "yes")),
        ([USED], (SEND, SEND, "yes")),
        ([NoAnswer()], (SEND, FAIL, "maybe")),
        ([BUSY], (SEND, FAIL, "maybe")),
        ([Refused("relaying_under_other_key")], (SEND, FAIL, "maybe")),
        ([Unknown()], (FAIL, FAIL, "maybe")),
        # Doubt outlives a refusal and a failed connection, and ends only when the card is known to have gone.
        ([NoAnswer(), EXPIRED], (SEND, FAIL, "maybe")),
        ([NoAnswer(), NotSent()], (SEND, FAIL, "maybe")),
        ([NoAnswer(), RELAYED], (SEND, SEND, "yes")),
        ([NoAnswer(), USED], (SEND, SEND, "yes")),
        # A card that has gone stays gone, and a later doubt still blocks.
        ([RELAYED, EXPIRED], (SEND, SEND, "yes")),
        ([RELAYED, NoAnswer()], (SEND, FAIL, "yes")),
        ([RELAYED, Unknown()], (FAIL, FAIL, "yes")),
    ],
)
def test_the_table(outcomes, expected):
    assert row(after(*outcomes)) == expected


def test_a_flight_whose_lease_ran_out_was_sent_with_no_answer_unless_it_was_renewed():
    assert row(after(None), NOW + LEASE) == (SEND, FAIL, "maybe")
    assert row(card_rules.renewed(after(None), "0", NOW + 2 * LEASE), NOW + LEASE) == (SHARE, WAIT, "maybe")


@pytest.mark.parametrize("doubt", [Unknown(), NoAnswer(), None])
def test_a_person_settles_a_doubt_either_way(doubt):
    assert row(card_rules.resolved(after(doubt), paid=True, now=NOW + LEASE)) == (SEND, SEND, "yes")
    assert row(card_rules.resolved(after(doubt), paid=False, now=NOW + LEASE)) == (SEND, SEND, "no")


def test_not_paid_cannot_unsend_a_card_and_a_late_answer_corrects_it():
    assert row(card_rules.resolved(after(RELAYED, Unknown()), paid=False, now=NOW)) == (SEND, SEND, "yes")
    mistaken = card_rules.resolved(after(None), paid=False, now=NOW + LEASE)
    assert card_rules.card_sent(card_rules.answered(mistaken, "0", RELAYED)) == "yes"


@pytest.mark.parametrize("answer", [Unknown(), EXPIRED, RELAYED])
def test_giving_up_on_a_call_does_not_erase_the_answer_that_has_just_come(answer):
    assert card_rules.answered(after(answer), "0", NoAnswer()) == after(answer)


@pytest.mark.parametrize("outcomes", [[], [None], [RELAYED], [EXPIRED]])
def test_only_a_doubt_can_be_resolved(outcomes):
    with pytest.raises(InvalidInput):
        card_rules.resolved(after(*outcomes), paid=False, now=NOW)
