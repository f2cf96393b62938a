"""What `guard` makes of its options and of the user's table of platforms, before any browser is involved."""

import pytest

from support.command import upay3food
from upay3food import Upay3foodError, guard
from upay3food.container import Container
from upay3food_domain import InvalidInput
from upay3food_domain.checkout.order_requests import order_request
from upay3food_domain.web.requests import BrowserRequest

ROW = '# Açaí\n[my-shop]\norder = [{ ":method" = "POST", ":path" = "/api/fechar" }]\n'


def payment(**terms):
    container = Container()
    with container.database():
        return container.payments().one_order({"max_total": "50"} | terms)


def with_platforms(home, data):
    home.mkdir(exist_ok=True)
    (home / "platforms.toml").write_bytes(data)
    return payment()


def is_an_order(request, payment):
    return order_request(request, payment.platforms) is not None


def test_the_same_approval_is_the_same_purchase_however_it_is_written():
    assert (
        payment(merchant="shop.example").purchase
        == payment(max_total="R$ 50,00", merchant="https://shop.example/").purchase
    )
    assert (
        len({payment().purchase, payment(max_total="51").purchase, payment(purchase="lunch").purchase}) == 3
    )


@pytest.mark.parametrize(
    ("terms", "cause"), [({"max_total": None}, "needs a limit"), ({"purchase": " "}, "name")]
)
def test_an_unclear_approval_is_refused(terms, cause):
    with pytest.raises(InvalidInput, match=cause):
        payment(**terms)


def test_guard_with_no_limit_is_bad_usage():
    result = upay3food("guard", "--launch")
    assert (result.returncode, result.stderr.count("\n"), "--max-total" in result.stderr) == (2, 1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_row_joins_the_table_however_the_file_was_saved(home, encoding):
    own, built_in = (
        BrowserRequest("POST", f"https://a.example{path}") for path in ("/api/fechar", "/?wc-ajax=checkout")
    )
    assert not is_an_order(own, payment())
    paying = with_platforms(home, ROW.replace("\n", "\r\n").encode(encoding))
    assert (is_an_order(own, paying), is_an_order(built_in, paying)) == (True, True)


def test_a_users_row_replaces_the_built_in_one_of_its_name(home):
    paying = with_platforms(home, b"[woocommerce-classic]\norder = []")
    assert not is_an_order(BrowserRequest("POST", "https://a.example/?wc-ajax=checkout"), paying)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a]\norder = []\nordr = []", "a.ordr is not a known"),
        ("[a]", "a.order is missing"),
        ('[a]\norder = [{":path" = "("}]', "not a regular expression"),
        ("[a]\norder = [{}]", "would fit everything"),
        ("order = 1", "under a heading"),
        ("[a", "platforms.toml is not valid TOML"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="large"),
    ],
)
def test_a_table_that_cannot_be_understood_stops_the_guard_from_starting(home, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        with_platforms(home, text.encode())


@pytest.mark.parametrize("address", [None, ""])
def test_a_missing_address_is_refused_and_no_browser_is_launched_in_its_place(address):
    with pytest.raises(Upay3foodError, match="address"), guard(address, max_total="50"):
        pass
