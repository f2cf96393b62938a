import itertools
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, strategies as st

from support.card_requests import CARD, NUMBER
from support.requirements import REPOSITORY
from support.vault import TOKEN, VaultRig
from upay3food_domain.cards.wire import NoAnswer, NotSent, RefusalReason, Refused, Relayed, Unknown
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.money import Money
from upay3food_domain.purchases.authorizations import TooLateToCancel
from upay3food_domain.purchases.purchase import LEASE
from upay3food_files.profiles import BUILTIN_PROFILES


class Crash(BaseException):
    pass


def crash():
    raise Crash


@pytest.fixture
def rig():
    rig = VaultRig()
    rig.authorize()
    return rig


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"injection_ref": "inj_other"}, "unknown_injection"),
        ({"transaction_id": "txn_other"}, "unknown_injection"),
        ({"profile_id": "stripe"}, "payment_not_authorized"),
        ({"page_origin": "https://shop.example.evil.example"}, "merchant_mismatch"),
        ({"page_origin": "http://shop.example"}, "merchant_mismatch"),
        ({"method": "PUT"}, "destination_not_allowed"),
        ({"body": "{}"}, "card_fields_invalid"),
    ],
)
def test_a_refusal_does_not_use_the_authorization_up(rig, change, reason):
    assert rig.send(replace(rig.request(), **change)) == Refused(reason)
    assert rig.received == []
    assert rig.send() == TOKEN


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"agent": "new"}, "key_rotated"),
        ({"owner": "new"}, "key_rotated"),
        ({"card": {**CARD, "number": "4242424242424242"}}, "card_removed"),
        ({"profiles": [BUILTIN_PROFILES["stripe"]]}, "destination_not_allowed"),
    ],
)
def test_an_authorization_survives_only_a_restart_that_changes_nothing(rig, change, reason):
    rig.restart(**change)
    assert rig.send() == Refused(reason)
    rig.restart()
    assert rig.send() == TOKEN


def test_another_authorizations_placeholder_is_refused(rig):
    first = rig.granted
    rig.granted = {**rig.authorize(), "placeholder": first["placeholder"]}
    assert rig.send() == Refused("card_fields_invalid")


def test_an_authorization_lasts_fifteen_minutes(rig):
    rig.now += timedelta(minutes=15)
    assert (rig.send(), rig.authorization_state()) == (Refused("injection_expired"), "expired")
    rig.now -= timedelta(seconds=1)
    assert rig.send() == TOKEN


def test_a_cancelled_authorization_is_released(rig):
    for _ in range(2):
        rig.authorizing.cancel(rig.granted["injection_ref"])
    assert (rig.send(), rig.authorization_state(), rig.received) == (
        Refused("payment_released"),
        "cancelled",
        [],
    )


def test_the_use_is_committed_before_the_processor_is_called(rig):
    def answer():
        assert rig.authorization_state() == "sending"
        assert rig.send() == rig.send(rig.request(name="b")) == Refused("relay_in_progress")
        with pytest.raises(TooLateToCancel):
            rig.authorizing.cancel(rig.granted["injection_ref"])
        return TOKEN

    rig.answer = answer
    assert (rig.send(), len(rig.received)) == (TOKEN, 1)


def test_only_the_same_request_gets_the_answer_again_and_only_from_memory(rig):
    rig.answer = lambda: Relayed(402, {}, f"declined {NUMBER}")
    assert rig.send() == rig.send() == Relayed(402, {}, "declined ************1881")
    assert rig.send(rig.request(name="b")) == Refused("already_relayed")
    rig.restart()
    assert (rig.send(), len(rig.received)) == (Refused("already_relayed"), 1)


def test_no_connection_may_be_retried(rig):
    rig.answer = iter([NotSent(), TOKEN]).__next__
    assert [rig.send(), rig.send(rig.request(name="b"))] == [Refused("provider_unavailable"), TOKEN]


def test_no_answer_is_unknown_to_every_key_for_good(rig):
    rig.answer = NoAnswer
    assert rig.send() == rig.send() == rig.send(rig.request(name="b")) == Unknown()
    with pytest.raises(TooLateToCancel, match="may have gone"):
        rig.authorizing.cancel(rig.granted["injection_ref"])
    rig.now += timedelta(days=9)
    rig.restart(agent="new")
    assert (rig.send(), len(rig.received)) == (Unknown(), 1)


def test_a_crash_during_a_call_is_unknown_from_the_first_call_after_the_restart(rig):
    rig.answer = crash
    with pytest.raises(Crash):
        rig.send()
    rig.restart()
    assert (rig.send(), rig.authorization_state(), len(rig.received)) == (Unknown(), "unknown", 1)


def test_a_slow_call_that_is_alive_is_in_progress_at_another_instance(rig):
    first = rig.cards
    rig.restart()
    rig.while_asleep = first.renew_leases

    def answer():
        for _ in range(10):
            rig.now += LEASE / 2
            assert rig.send() == Refused("relay_in_progress")
        return TOKEN

    rig.answer = answer
    assert first.send(rig.request()) == TOKEN
    assert rig.send() == Refused("already_relayed")


def fail_write(rig, number, *, committed=False):
    writing, writes = rig.purchases.writing, itertools.count(1)

    @contextmanager
    def failing():
        fails = next(writes) == number
        with writing() as book:
            yield book
            if fails and not committed:
                raise StorageError("the connection was lost")
        if fails:
            raise StorageError("the connection was lost")

    rig.purchases.writing = failing


@pytest.mark.parametrize("committed", [False, True])
def test_a_claim_that_fails_sends_nothing_and_uses_nothing_up(rig, committed):
    fail_write(rig, 1, committed=committed)
    with pytest.raises(StorageError):
        rig.send()
    assert (len(rig.received), rig.authorization_state(), rig.send()) == (0, "open", TOKEN)


@pytest.mark.parametrize(
    ("outcome", "answer", "recorded"),
    [(TOKEN, TOKEN, "relayed"), (NotSent(), Refused("provider_unavailable"), "open")],
)
def test_an_outcome_that_cannot_be_written_is_told_and_written_later(rig, outcome, answer, recorded):
    rig.answer = lambda: outcome
    fail_write(rig, 2)
    assert (rig.send(), rig.authorization_state()) == (answer, "sending")
    rig.cards.renew_leases()
    assert (rig.authorization_state(), rig.send()) == (recorded, answer)


@pytest.mark.parametrize(
    ("outcome", "recorded", "again"), [(TOKEN, "relayed", TOKEN), (NotSent(), "unknown", Unknown())]
)
def test_only_the_processors_answer_settles_a_call_that_was_taken_for_dead(rig, outcome, recorded, again):
    first = rig.cards
    rig.restart()

    def answer():
        assert rig.send() == Unknown()
        return outcome

    rig.answer = answer
    first.send(rig.request())
    assert (rig.authorization_state(), first.send(rig.request()), len(rig.received)) == (recorded, again, 1)


def test_a_clock_that_was_set_back_holds_no_call_for_long(rig):
    rig.answer = crash
    with pytest.raises(Crash):
        rig.send()
    rig.restart()
    rig.now = asked = rig.now - timedelta(hours=1)
    assert rig.send() == Refused("relay_in_progress")
    assert rig.now - asked < 2 * LEASE


def test_a_cancel_during_a_call_that_never_connects_stops_the_next_try(rig):
    def answer():
        with pytest.raises(TooLateToCancel):
            rig.authorizing.cancel(rig.granted["injection_ref"])
        return NotSent()

    rig.answer = answer
    assert [rig.send(), rig.send()] == [Refused("provider_unavailable"), Refused("injection_expired")]


def test_many_placeholders_do_not_give_the_expiry_away_by_elimination(rig):
    placeholders = [rig.authorize()["placeholder"] for _ in range(30)]
    assert len({placeholder["number"] for placeholder in placeholders}) == 30
    assert len({(placeholder["month"], placeholder["year"]) for placeholder in placeholders}) == 1


@given(st.lists(st.sampled_from(["answer", "silence", "offline", "crash", "restart", "cancel", "wait"])))
def test_no_schedule_discloses_the_card_twice_or_forgets_a_doubt(steps):
    rig, disclosed, in_doubt = VaultRig(), 0, False
    rig.authorize()
    for number, step in enumerate(steps):
        calls, answer = len(rig.received), None
        rig.answer = {"answer": lambda: TOKEN, "silence": NoAnswer, "offline": NotSent}.get(step, crash)
        try:
            if step == "restart":
                rig.restart()
            elif step == "cancel":
                rig.authorizing.cancel(rig.granted["injection_ref"])
                assert disclosed == 0
            elif step == "wait":
                rig.now += timedelta(minutes=6)
            else:
                answer = rig.send(rig.request(name=str(number % 2)))
        except Crash:
            rig.restart()
        except TooLateToCancel:
            assert disclosed == 1
        if len(rig.received) > calls and step != "offline":
            disclosed, in_doubt = disclosed + 1, step != "answer"
        assert disclosed <= 1
        assert not in_doubt or answer in (None, Unknown())


@pytest.mark.parametrize(
    ("terms", "named"),
    [
        ({"profile_id": "adyen"}, "use one of shopify-card-vault"),
        ({"merchant": "ftp://shop.example"}, "merchant"),
        ({"max_total": Money(0)}, "more than zero"),
        ({"lifetime": timedelta(days=2)}, "24 hours"),
        ({"account": " "}, "empty"),
    ],
)
def test_bad_terms_authorize_nothing(terms, named):
    rig = VaultRig()
    with pytest.raises(InvalidInput, match=named):
        rig.authorize(**terms)
    assert rig.authorizing.newest(1) == []


@pytest.mark.parametrize("reason", RefusalReason)
def test_every_known_reason_has_a_documented_cause(reason):
    assert f"\n| `{reason}` | " in (REPOSITORY / "docs/reference/relay.md").read_text(encoding="utf-8")
