import csv
import re
from dataclasses import replace
from datetime import timedelta

from playwright.sync_api import expect

from support.own_relay import hang_up, own_relay
from support.owner_page import card_of, go_to, log_in, phone, press, tap
from support.prices import pix_code
from support.purchases import order, question, receipt, refusal
from support.waiting import wait_until
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.sent import CardSent


def expect_spent(tab, amount):
    expect(tab.locator("#spending")).to_contain_text(f"TodayR$ {amount}")


def test_she_takes_an_approval_back_after_its_card_has_gone(relay, tab):
    relay.pay(bought := relay.approved())
    expect(card_of(tab, bought)).to_contain_text("Card sent")
    press(tab, bought, "Take the approval back")
    expect(card_of(tab, bought)).to_contain_text(re.compile("Denied.*The card went.*took the approval back"))
    expect_spent(tab, "0,00")
    assert refusal(relay.agent.claim, bought, "a") == "not_approved"


def test_another_currency_is_approved_only_with_its_value_in_hers(relay, tab):
    relay.owner.set_rules(day_cents=5000)
    card = card_of(tab, asked := relay.agent.ask(question(cents=904, currency="USD")).id)
    for typed, told in (("", "Type its value in your currency"), ("50,01", "the day's limit")):
        card.get_by_label("Its value in BRL").fill(typed)
        press(tab, asked, "Approve")
        expect(card.get_by_role("alert")).to_contain_text(told)
    card.get_by_label("Its value in BRL").fill("49,70")
    press(tab, asked, "Approve")
    expect(card).to_contain_text("$9.04Counts asR$ 49,70")
    expect_spent(tab, "49,70 of R$ 50,00")


def test_a_late_fee_after_the_card_is_one_order(relay, tab):
    relay.owner.set_rules(day_cents=5000)
    relay.pay(first := relay.approved())
    card = card_of(tab, second := relay.agent.ask(question(fee=490)).id)
    expect(card).to_contain_text("Approving replaces that approval")
    expect(card).not_to_contain_text(re.compile("has just been ordered|pass the day"))
    press(tab, second, "Approve")
    expect_spent(tab, "37,88")
    go_to(tab, "Receipts")
    expect(card_of(tab, first)).to_contain_text("A later approval replaced it")


def test_an_abandoned_challenge_is_never_shown_as_ordered(relay, tab, clock):
    order(relay.agent, bought := relay.approved(), Receipt(verdict=Verdict.NOT_SEEN))
    relay.agent.bank_is_waiting(bought)
    tag = card_of(tab, bought).locator(".standing.warn")
    expect(tag).to_have_text("With your bank")
    clock.ahead += timedelta(minutes=31)
    expect(tag).to_have_text("In doubt")
    press(tab, bought, "It was not")
    expect_spent(tab, "0,00")


def test_she_corrects_a_receipt_and_downloads_them_all(relay, tab):
    order(relay.agent, bought := relay.approved(shop_name="=1+1"))
    go_to(tab, "Receipts")
    card_of(tab, bought).get_by_text("Correct this receipt").click()
    card_of(tab, bought).get_by_label("What it really cost").fill("21,50")
    press(tab, bought, "Count this amount")
    expect_spent(tab, "21,50")
    with tab.expect_download() as download:
        tap(tab, "Download all as CSV")
    [row] = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    told = {
        "shop": "'=1+1",
        "items": "1x Açaí 500 ml",
        "spent": "21.50",
        "total": "32.98",
        "status": "ordered",
    }
    assert row.items() >= told.items()
    card_of(tab, bought).get_by_text("Correct this receipt").click()
    press(tab, bought, "Nothing was charged")
    expect_spent(tab, "0,00")


def test_a_pix_code_outlasts_questions_and_a_restart_and_goes_when_paid_or_expired(browser, tmp_path, clock):
    with own_relay(tmp_path) as relay:
        paid, unpaid, forgotten, recurring = bought = [relay.approved(title) for title in "abcd"]
        for each in bought:
            order(relay.agent, each)
            relay.agent.offer_pix(each, pix_code("32.98", recurring=each == recurring))
        for number in range(25):
            relay.agent.ask(question(f"item {number}"))
    with own_relay(tmp_path) as relay, phone(browser, relay.url) as tab:
        log_in(tab)
        codes = tab.get_by_label("Pix copy and paste")
        expect(codes).to_have_count(3)
        expect(codes.first).to_have_value(pix_code("32.98"))
        expect(codes.first).to_be_in_viewport()
        expect(card_of(tab, recurring)).to_contain_text("would also authorize recurring charges")
        press(tab, paid, "I paid")
        expect(codes).to_have_count(2)
        press(tab, unpaid, "I did not")
        expect(codes).to_have_count(1)
        expect_spent(tab, "98,94")
        clock.ahead += timedelta(minutes=61)
        expect(codes).to_have_count(0)
        tab.goto(f"{relay.url}/#{forgotten}")
        expect(card_of(tab, forgotten)).to_contain_text("Its Pix code has expired")


def test_notifications_follow_her_language_come_once_and_tell_of_every_doubt(
    browser, tmp_path, clock, service, processor
):
    def next_is(title, total):
        wanted.append((title, f"{total} https://shop.example"))
        assert wait_until(lambda: len(told := service.told()) >= len(wanted) and told, title) == wanted

    wanted, processor.answer = [], hang_up
    with (
        own_relay(tmp_path, processor.origin, notify=[service.address]) as relay,
        phone(browser, relay.url, locale="pt-BR") as tab,
    ):
        log_in(tab)
        expect(tab.get_by_text("Nada por enquanto")).to_be_visible()
        dearer = relay.approved()
        next_is("Aprovar esta compra?", "R$ 32,98 em")
        order(relay.agent, dearer, confirmed := receipt(confirmed=3788, number=None))
        relay.agent.report(dearer, "claim", CardSent.YES, replace(confirmed, order_number="7"))
        next_is("A loja confirmou outro total", "R$ 37,88, e não R$ 32,98, em")

        with tab.expect_response("**/v1/language"):
            tap(tab, "English")
        relay.owner.set_rules(up_to_cents=9999, shops=["shop.example"])
        relay.pay(relay.agent.ask(question("Silent processor", 1000)).id)
        next_is("An order may have gone", "R$ 10,00 at")
        relay.agent.claim(crashed := relay.agent.ask(question("Crashed agent", 2000)).id, "claim")
        expect(card_of(tab, crashed)).to_contain_text("Sending")
        clock.ahead += timedelta(seconds=91)
        expect(card_of(tab, crashed)).to_contain_text("In doubt")
        next_is("An order may have gone", "R$ 20,00 at")
        relay.agent.report(crashed, "claim", CardSent.MAYBE, None)
        relay.agent.ask(question("The last", 10_000))
        next_is("Approve this purchase?", "R$ 100,00 at")
