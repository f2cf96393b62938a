import socket
import ssl
from dataclasses import replace

import pytest
import trustme

from support.card_requests import CARD, MERCHANT, NUMBER, card_request
from support.own_relay import API_KEY, OWNER_KEY, own_relay, scripted_processor
from support.requirements import posix_only
from upay3food_domain.cards.wire import Refused, Relayed
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_relay import OwnerClient, RelayError, run_relay
from upay3food_relay_http import HttpRelay

PROFILE = """
# Cobrança
[own]
origins = ["{origin}"]
paths = ["/core/v5/tokens"]
encoding = "json"
cards = [{{ number = "card.number", month = "card.exp_month", year = "card.exp_year", cvc = "card.cvv" }}]
extra_headers = ["authorization"]
"""


def admits(relay, owner_key):
    try:
        return OwnerClient(relay.url, owner_key=owner_key).list() == []
    except RelayError as error:
        if error.status != 401:
            raise
        return False


@posix_only
def test_keys_are_made_once_and_only_their_hashes_are_kept(tmp_path):
    with run_relay(CARD, folder=tmp_path) as first:
        assert admits(first, first.new_owner_key)
    with run_relay(CARD, folder=tmp_path) as second:
        assert (second.new_api_key, second.new_owner_key) == (None, None)
        assert admits(second, first.new_owner_key)
    for file in tmp_path.iterdir():
        assert file.stat().st_mode & 0o077 == 0
        for key in (first.new_api_key, first.new_owner_key):
            assert key.encode() not in file.read_bytes() + repr(first).encode()


def test_a_replaced_key_never_comes_back(tmp_path):
    for key in ("old", "new\n"):
        with run_relay(CARD, folder=tmp_path, owner_key=key):
            pass
    with run_relay(CARD, folder=tmp_path) as relay:
        assert [admits(relay, key) for key in ("old", "new")] == [False, True]
    with run_relay(CARD, folder=tmp_path, new_keys=True) as relay:
        assert [admits(relay, key) for key in ("new", relay.new_owner_key)] == [False, True]


def test_an_authorization_of_an_earlier_key_is_refused(tmp_path):
    with scripted_processor() as processor:
        with own_relay(tmp_path, processor.origin) as relay:
            request = relay.request()
        with run_relay(CARD, folder=tmp_path, api_key="rotated") as relay:
            assert HttpRelay(relay.url, api_key="rotated").send(request) == Refused("key_rotated")


def test_a_damaged_key_file_is_never_replaced_unasked(tmp_path):
    (tmp_path / "key-hashes.json").write_text('{"agent": 1}')
    with pytest.raises(StorageError, match="--new-keys"), run_relay(CARD, folder=tmp_path):
        pass


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"card": {**CARD, "year": 2020}}, "expired"),
        ({"host": "0.0.0.0"}, "needs TLS"),
        ({"host": ""}, "needs TLS"),
        ({"tls_cert": __file__}, "PEM"),
        ({"api_key": "same", "owner_key": "same"}, "the same"),
        ({"api_key": "two words"}, "no spaces"),
        ({"allow_destinations": [("adyen", "https://pay.example")]}, "no such profile"),
        ({"allow_destinations": [("stripe", "http://pay.example")]}, "unencrypted"),
    ],
)
def test_a_start_that_is_refused_makes_no_keys(tmp_path, options, named):
    with pytest.raises(InvalidInput, match=named), run_relay(**{"card": CARD, **options}, folder=tmp_path):
        pass
    assert not (tmp_path / "key-hashes.json").exists()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InvalidInput, match=f"port {port}"), run_relay(CARD, folder=tmp_path, port=port):
            pass


def test_with_a_certificate_it_speaks_tls(tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "relay.pem")
    with own_relay(tmp_path, tls_cert=tmp_path / "relay.pem") as relay:
        assert relay.url.startswith("https://127.0.0.1:")
        assert OwnerClient(relay.url, owner_key=OWNER_KEY, tls=trusting).list() == []
        with pytest.raises(RelayError, match="not trusted"):
            relay.owner.list()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_profile_in_the_owners_file_relays(tmp_path, encoding):
    folder = tmp_path / "a 100% odd? name"
    folder.mkdir()
    with scripted_processor() as processor:
        (folder / "profiles.toml").write_text(
            PROFILE.format(origin=processor.origin), encoding, newline="\r\n"
        )
        with run_relay(CARD, folder=folder, api_key=API_KEY) as relay:
            owner = OwnerClient(relay.url, owner_key=relay.new_owner_key)
            granted = owner.authorize(profile_id="own", merchant=MERCHANT, max_total=None)
            request = card_request({**granted, "profile_id": "pagarme"}, processor.origin)
            request = replace(request, profile_id="own", headers={"authorization": "pk"})
            assert isinstance(HttpRelay(relay.url, api_key=API_KEY).send(request), Relayed)
        assert "authorization" in granted["forward_headers"]
        assert processor.last_headers["authorization"] == "pk"
        assert NUMBER in processor.received[0]
    assert (folder / "relay.sqlite3").exists()


@pytest.mark.parametrize(
    ("text", "named"), [("[own", "not valid TOML"), ("a = 1", "heading"), ("[own]", "missing")]
)
def test_a_faulty_profile_file_stops_the_start(tmp_path, text, named):
    (tmp_path / "profiles.toml").write_text(text)
    with pytest.raises(InvalidInput, match=rf"profiles\.toml.*{named}"), run_relay(CARD, folder=tmp_path):
        pass
