"""What an agent does on the practice checkout, with Playwright."""

from playwright.sync_api import Error


def set_off(page, script):
    """Run a script that may navigate, and so may end its page before the answer is back."""
    try:
        page.evaluate(script)
    except Error as error:
        if "Execution context was destroyed" not in error.message:
            raise


def open_checkout(page, url):
    page.goto(url)
    page.wait_for_selector("#status[data-state=ready]", state="attached")


def type_card(page, number, expiry="12/34", cvc="123", name="João da Silva"):
    form = page.frame_locator("#card-frame") if page.locator("#card-frame").count() else page
    for field, text in {"number": number, "expiry": expiry, "cvc": cvc, "name": name}.items():
        form.locator(f"#card-{field}").fill(text)


def was_pressed(page):
    """Whether the open checkout has had a press of its button."""
    return page.get_attribute("#status", "data-state") != "ready"


def payment_state(page):
    """`paid` or `failed`, once the page knows."""
    status = page.wait_for_selector("#status:is([data-state=paid], [data-state=failed])")
    return status.get_attribute("data-state")
