"""What the extension makes of the practice shop, and what it leaves alone."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from support import ifood
from support.extension import BADGE, PATIENCE_MS, misstate_total
from support.waiting import wait_until
from upay3food_demo.ifood.shops import PONTO, PRACA


def test_each_step_of_an_order_is_detected(extension, page):
    steps = {
        "SEARCH_RESULTS": lambda: ifood.search(page, "açaí"),
        "RESTAURANT": lambda: ifood.open_shop(page, PRACA),
        "PRODUCT": lambda: ifood.open_dish(page, "Açaí 700ml"),
        "CART": lambda: ifood.add_to_bag(page),
        "CHECKOUT": lambda: ifood.go_to_checkout(page),
        "PIX_PAYMENT": lambda: ifood.place_order(page),
        "ORDER_CONFIRMATION": lambda: ifood.pay_pix(page),
    }
    for context, step in steps.items():
        step()
        report = extension.snapshot(page)["report"]
        assert report["context"] == context
        assert report["signals"]


def test_a_changed_quantity_and_the_checkout_leave_one_observation_with_the_last_total(extension, page):
    ifood.open_shop(page, PRACA)
    ifood.add_to_bag(page, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98")
    ifood.change_quantity(page, +1)
    extension.wait_for_badge(page, "Validated · R$ 64,97")
    ifood.go_to_checkout(page)
    ifood.use_coupon(page)
    extension.wait_for_badge(page, "Validated · R$ 59,97")

    (observation,) = extension.history()
    assert (observation["total_cents"], observation["merchant"]["id"]) == (5997, PRACA.id)


def test_a_drawer_hidden_only_by_a_stylesheet_is_rejected(extension, page):
    ifood.open_shop(page, PRACA)
    ifood.add_to_bag(page, "Açaí 700ml")
    extension.wait_for_badge(page, "R$ 32,98")

    ifood.close_bag(page)

    assert "32,98" in page.text_content(".drawer__content")
    assert page.locator(".drawer :is([hidden], [inert], [style]), .drawer[aria-hidden=true]").count() == 0
    expect(page.locator(BADGE)).to_have_count(0)
    assert extension.snapshot(page)["report"]["quote"] is None


def test_a_summary_below_the_fold_is_accepted(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    page.add_style_tag(content=".checkout__order { position: static !important; margin-top: 300vh }")

    expect(page.locator(".checkout__order")).not_to_be_in_viewport()
    quote = extension.snapshot(page)["report"]["quote"]
    assert (quote["valid"], quote["total_cents"]) == (True, 3298)


def test_the_page_is_unchanged_but_for_the_badge(extension, page):
    # The other window is gone before ours is used: as it closes it moves the focus, which a popup needs.
    with extension.context.browser.new_context() as without_extension:
        without_extension.set_default_timeout(PATIENCE_MS)
        ifood.check_out(other := without_extension.new_page(), PRACA, "Açaí 700ml")
        untouched = other.content()
    page.bring_to_front()
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.snapshot(page)
    assert page.content().count(f"<{BADGE}></{BADGE}>") == 1
    assert page.content().replace(f"<{BADGE}></{BADGE}>", "") == untouched
    assert page.evaluate(f"document.querySelector('{BADGE}').shadowRoot") is None

    page.evaluate("""() => {
        window.changes = [];
        const nameOf = (change) => change.removedNodes[0]?.localName ?? change.type;
        new MutationObserver((seen) => changes.push(...seen.map(nameOf)))
            .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    }""")
    with extension.popup(page):
        pass
    extension.click_badge(page, ".dismiss")
    assert wait_until(lambda: page.evaluate("changes"), "the badge to go") == [BADGE]


def test_the_badge_moves_off_the_order_button_and_hides_if_it_must(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.snapshot(page)
    button = page.locator(".checkout-payment__submit")

    def covers_the_button():
        ours, theirs = (
            extension.badge_box(page),
            button.evaluate("(it) => it.getBoundingClientRect().toJSON()"),
        )
        across = ours["left"] < theirs["right"] and theirs["left"] < ours["right"]
        return across and ours["top"] < theirs["bottom"] and theirs["top"] < ours["bottom"]

    def is_shown():
        return (
            extension.in_badge(page, "function () { return this.firstChild.style.visibility }") == "visible"
        )

    assert is_shown()
    assert not covers_the_button()
    was = extension.badge_box(page)
    button.evaluate(
        "(it, style) => it.style = style", f"position: fixed; left: {was['x']}px; top: {was['y']}px"
    )
    wait_until(lambda: extension.badge_box(page) != was, "the badge to move")
    assert is_shown()
    assert not covers_the_button()

    button.evaluate(
        "(it) => it.style = 'position: fixed; inset: 0; width: 100vw; max-width: none; height: 100vh'"
    )
    wait_until(lambda: not is_shown(), "the badge to hide")


def test_a_dismissed_badge_stays_away_until_there_is_a_warning(extension, page):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.snapshot(page)
    extension.click_badge(page, ".dismiss")

    ifood.use_coupon(page)
    assert extension.snapshot(page)["report"]["quote"]["total_cents"] == 2798
    assert page.locator(BADGE).count() == 0

    misstate_total(page, "R$ 29,98")
    extension.wait_for_badge(page, "Not validated")


def test_two_tabs_do_not_mix(extension, page):
    other = extension.context.new_page()
    ifood.check_out(other, PONTO, "Copo de Açaí 700ml")
    extension.wait_for_badge(other, "Validated · R$ 28,99")
    page.bring_to_front()
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.wait_for_badge(page, "Validated · R$ 32,98")

    for tab, shop, total in ((other, PONTO, "R$ 28,99"), (page, PRACA, "R$ 32,98")):
        with extension.popup(tab) as popup:
            expect(popup.locator("[data-card=total] h2")).to_have_text(shop.name)
            expect(popup.locator(".total")).to_have_text(total)
        assert total in extension.badge_text(tab)
    totals = {seen["merchant"]["name"]: seen["total_cents"] for seen in extension.history()}
    assert totals == {PONTO.name: 2899, PRACA.name: 3298}


def test_a_snapshot_older_than_its_cart_s_last_is_not_stored_and_gets_no_verdict(extension, page, tmp_path):
    ifood.check_out(page, PRACA, "Açaí 700ml")
    extension.snapshot(page)
    (saved := tmp_path / "later.html").write_text(page.content(), encoding="utf-8")
    later = datetime.now(UTC) + timedelta(minutes=10)
    assert (
        extension.command("read", saved, "--url", page.url, "--observed-at", later.isoformat()).returncode
        == 0
    )

    ifood.use_coupon(page)

    with extension.popup(page) as popup:
        expect(popup.locator("#page")).to_contain_text("There is a newer reading of this bag")
    expect(page.locator(BADGE)).to_have_count(0)
    assert [seen["total_cents"] for seen in extension.history()] == [3298]
