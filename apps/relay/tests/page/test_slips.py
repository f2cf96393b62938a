import pytest
from playwright.sync_api import expect

from support.owner_page import card_of, go_to, log_in, phone, press
from support.purchases import order, question
from upay3food_domain.sent import CardSent


def in_doubt(relay, title):
    relay.agent.claim(bought := relay.approved(title), "claim")
    return relay.agent.report(bought, "claim", CardSent.MAYBE, None).id


@pytest.mark.parametrize(
    ("caption", "decided", "waiting"),
    [("Approve", "approved", "asked"), ("Deny", "denied", "asked"), ("It was not", "cancelled", "unknown")],
)
def test_a_second_tap_decides_nothing_wherever_it_lands(relay, tab, caption, decided, waiting):
    first, second = (
        relay.agent.ask(question(title)).id if waiting == "asked" else in_doubt(relay, title)
        for title in "ab"
    )
    nexts = card_of(tab, second).get_by_role("button", name=caption, exact=True)
    expect(nexts).to_be_enabled()
    expect(card_of(tab, first).get_by_role("button", name=caption, exact=True)).to_be_enabled()
    tab.clock.install()
    tab.clock.pause_at("2100-01-01")
    press(tab, first, caption)
    expect(card_of(tab, first).locator(".standing")).to_have_text(decided.title())
    for button in tab.locator("article").get_by_role("button").all():
        button.click(force=True)
    expect(tab.locator("[aria-busy]")).to_have_count(0)
    assert [relay.agent.find(each).state for each in (first, second)] == [decided, waiting]
    tab.clock.run_for(1000)
    nexts.click()
    expect(card_of(tab, second).locator(".standing")).to_have_text(decided.title())


def test_a_decision_shows_progress_and_takes_no_other_tap_meanwhile(relay, tab):
    card, held = card_of(tab, asked := relay.agent.ask(question()).id), []
    tab.route("**/v1/purchases/**", lambda route: held.append(route))
    press(tab, asked, "Deny")
    expect(card.get_by_role("button", name="Deny")).to_have_attribute("aria-busy", "true")
    press(tab, asked, "Approve")
    [route] = held
    route.continue_()
    expect(card).to_contain_text("Nothing went")


def test_a_mistaken_denial_or_answer_is_undone_and_nothing_is_approved_by_that(relay, tab):
    doubt, asked = in_doubt(relay, "Pizza"), relay.agent.ask(question()).id
    for each, caption, again in ((asked, "Deny", "asked"), (doubt, "It was not", "unknown")):
        press(tab, each, caption)
        press(tab, each, "Undo")
        expect(card_of(tab, each).get_by_role("button", name=caption)).to_be_visible()
        assert relay.agent.find(each).state == again


def test_a_link_shows_its_purchase_alone_and_each_view_is_one_tap_away(browser, relay):
    order(relay.agent, bought := relay.approved("Suco"))
    other, linked = (relay.agent.ask(question(title)).id for title in "ab")
    with phone(browser, f"{relay.url}/#{linked}", viewport={"width": 320, "height": 568}) as tab:
        log_in(tab)
        expect(card_of(tab, linked)).to_be_visible()
        expect(tab.get_by_role("button", name="Approve")).to_have_count(1)
        tab.goto(f"{relay.url}/#{other}")
        expect(tab.locator("article")).to_have_id(other)
        shown = {"Settings": "#rules", "Receipts": f"#{bought}", "Waiting": f"#{other}"}
        for view, first in shown.items():
            tab.evaluate("scrollTo(0, 1e6)")
            expect(tab.locator("nav")).to_be_in_viewport(ratio=1)
            go_to(tab, view)
            expect(tab.locator(first)).to_be_in_viewport()
            assert tab.evaluate("document.documentElement.scrollWidth") <= 320
