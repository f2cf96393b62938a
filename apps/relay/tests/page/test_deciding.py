import re
from dataclasses import replace

from playwright.sync_api import expect

from support.card_requests import MERCHANT
from support.own_relay import API_KEY, scripted_processor
from support.owner_page import card_of, go_to, log_in, phone, press, save_rules
from support.purchases import PICTURE, order, question, receipt, unread
from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_domain import Money
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.reading.quote import Charge
from upay3food_domain.sent import CardSent


def test_she_approves_one_denies_one_and_her_rule_and_limit_decide_the_next(relay, tab):
    first = relay.agent.ask(question(note="Lunch", options=("Granola",)), PICTURE).id
    expect(card_of(tab, first)).to_contain_text(
        re.compile(r"shop.example.*32,98.*Açaí.*Granola.*The agent saysLunch")
    )
    expect(card_of(tab, first).locator("img")).to_have_js_property("naturalWidth", 1)
    press(tab, first, "Approve")
    expect(card_of(tab, first)).to_contain_text("Approved by you")
    order(relay.agent, first)
    expect(card_of(tab, first)).to_contain_text("Order number1042")

    second = relay.agent.ask(question("Pizza")).id
    press(tab, second, "Deny")
    expect(card_of(tab, second)).to_contain_text("Nothing went")

    go_to(tab, "Settings")
    typed = {
        "Approve without me up to": "40",
        "Another shop's address": "shop.example",
        "Limit a day": "70,00",
    }
    save_rules(tab, typed)
    expect(tab.get_by_text("Saved.")).to_be_visible()
    go_to(tab, "Waiting")
    third, fourth = (relay.agent.ask(question(title)).id for title in ("Suco", "Bolo"))
    expect(card_of(tab, third)).to_contain_text("By your rule")
    expect(tab.locator("#spending")).to_contain_text("R$ 65,96 of R$ 70,00")
    press(tab, fourth, "Approve")
    expect(card_of(tab, fourth).get_by_role("alert")).to_contain_text("the day's limit")
    assert [each["state"] for each in relay.owner.purchases()] == ["asked", "approved", "denied", "ordered"]


def test_the_link_needs_a_login_and_then_the_keyboard_is_enough_in_portuguese(browser, relay):
    relay.agent.ask(question("Outro"))
    asked = relay.agent.ask(question()).id
    with phone(browser, f"{relay.url}/#{asked}", locale="pt-BR", color_scheme="dark") as tab:
        log_in(tab, API_KEY)
        expect(tab.get_by_role("alert")).to_contain_text("chave do agente")
        expect(tab.get_by_text("32,98")).to_have_count(0)
        tab.reload()
        log_in(tab)
        expect(card_of(tab, asked)).to_be_focused()
        expect(tab.get_by_role("button", name="Aprovar")).to_be_enabled()
        for key in ("Tab", "Tab", "Enter"):
            tab.keyboard.press(key)
        expect(card_of(tab, asked)).to_contain_text("Aprovado por você")
        expect(card_of(tab, asked)).to_be_focused()
        tab.get_by_role("button", name="English").click()
        expect(card_of(tab, asked)).to_contain_text("Approved by you")


def test_anothers_words_stay_text_and_within_the_screen(relay, tab):
    words = "<img src=x onerror=alert(1)>" + "W" * 60
    asked = question(words, shop_name=words[:60], note=words + "\u202e\ud83d")
    asked = replace(asked, quote=replace(asked.quote, other_fees=(Charge(words, 1),), total_cents=3299))
    relay.owner.approve(bought := relay.agent.ask(question("Pizza")).id)
    order(relay.agent, bought, receipt(number=words, verdict=Verdict.NOT_SEEN))
    relay.agent.ask(asked)
    terms = Terms(words, words, words, {words: words})
    expect(tab.locator("bdi", has_text=words)).to_have_count(4)
    relay.agent.ask(unread(words[:60], merchant="https://other.example", terms=terms, caption=words))
    expect(tab.locator("bdi", has_text=words)).to_have_count(10)
    assert tab.locator("main img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375


def test_what_is_left_to_her_after_an_order(relay, tab):
    relay.owner.set_rules(up_to_cents=9999, shops=[MERCHANT])
    dearer, pix, wrong_pix, bank, doubt = (relay.agent.ask(question(title)).id for title in "abcde")
    order(relay.agent, dearer, receipt(confirmed=9298))
    for bought, cents in ((pix, 3298), (wrong_pix, 9999)):
        order(relay.agent, bought)
        relay.agent.offer_pix(bought, practice_pix_code("Loja", cents))
    for bought in (bank, doubt):
        relay.agent.claim(bought, "claim")
    relay.agent.bank_is_waiting(bank)
    unseen = replace(receipt(number=None, verdict=Verdict.NOT_SEEN), confirmed_total=None)
    relay.agent.report(doubt, "claim", CardSent.MAYBE, unseen)

    expect(card_of(tab, doubt)).to_contain_text("Order numberNot seenConfirmed totalNot seen")
    expect(card_of(tab, pix).get_by_label("Pix copy")).to_have_value(practice_pix_code("Loja", 3298))
    expect(card_of(tab, pix).get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    expect(card_of(tab, wrong_pix)).to_contain_text("asks for R$ 99,99")
    expect(card_of(tab, wrong_pix).get_by_label("Pix copy")).to_have_count(0)
    expect(card_of(tab, bank)).to_contain_text("Your bank is waiting")
    press(tab, doubt, "It was not")
    expect(card_of(tab, doubt)).to_contain_text("Cancelled")
    go_to(tab, "Receipts")
    expect(card_of(tab, dearer)).to_contain_text("The shop confirmed R$ 92,98")


def test_she_looks_at_an_unread_page_and_types_the_most_that_she_allows(relay, tab):
    card = card_of(tab, asked := relay.agent.ask(unread(), PICTURE).id)
    expect(card).to_contain_text(re.compile("Total not read.*No total was found.*30,00.*32,98"))
    press(tab, asked, "Approve")
    expect(card.get_by_role("alert")).to_have_text("Type the most that you allow.")
    card.get_by_text("See the whole page").click()
    expect(card.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 1)
    press(tab, asked, "Close")
    card.get_by_label("The most that you allow").fill("35,50")
    press(tab, asked, "Approve")
    expect(card).to_contain_text("Up to R$ 35,50")
    assert relay.agent.find(asked).total == Money(3550)


def test_a_later_charge_follows_the_total_and_changed_terms_are_shown(relay, tab):
    relay.agent.ask(question(terms=Terms("Rua A, 1", "Pix")))
    card = card_of(
        tab, asked := relay.agent.ask(question(terms=Terms("Rua B, 2", "Pix", "R$ 49 a month"))).id
    )
    expect(card).to_contain_text("Deliver toWas: Rua A, 1Now: Rua B, 2")
    press(tab, asked, "Approve")
    expect(card).to_contain_text(
        re.compile(r"32,98today, and then:R\$ 49 a month.*by you.*Rua B, 2Pay withPix")
    )


def test_an_unapproved_order_comes_first_until_she_answers(relay, tab):
    relay.agent.ask(question())
    went = relay.agent.report_unapproved(unread(), PICTURE, None).id
    expect(tab.locator("#cards > :first-child")).to_contain_text("An order went without your approval")
    press(tab, went, "It was not")
    expect(card_of(tab, went)).to_contain_text("You said that it was not ordered")


def test_she_accepts_a_new_account_for_an_order_whose_card_is_still_to_go(relay, tab, processor):
    relay.pay(relay.approved("Pizza"))
    order(relay.agent, bought := relay.approved())
    assert relay.pay(bought, account="pk_other").reason == "account_changed"
    press(tab, bought, "Accept the new account")
    expect(card_of(tab, bought)).not_to_contain_text("another account")
    assert (relay.pay(bought, account="pk_other").status, len(processor.received)) == (200, 2)


def test_another_site_cannot_frame_it(browser, relay):
    with scripted_processor() as site, browser.new_context() as context:
        frames = f'<iframe src="{relay.url}"></iframe><iframe src="{relay.url}/v1/rules"></iframe>'
        site.answer = lambda _: (200, [("content-type", "text/html")], frames.encode())
        tab = context.new_page()
        tab.goto(site.origin)
        assert [frame.url.startswith(relay.url) for frame in tab.frames[1:]] == [False, True]
