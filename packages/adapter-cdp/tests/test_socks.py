import io

import pytest
from hypothesis import given, strategies as st

from upay3food_cdp.tunnel import socks

GREETING = b"\x05\x01\x00"


def destination(data, step=1000):
    stream = io.BytesIO(data)
    return socks.destination(lambda count: stream.read(min(count, step)), lambda _: None)


@pytest.mark.parametrize("step", [1, 1000])
@pytest.mark.parametrize(
    ("address", "host"),
    [
        (b"\x03\x0cshop.invalid", "shop.invalid"),
        (b"\x01\x7f\0\0\x01", "127.0.0.1"),
        (b"\x04" + bytes(15) + b"\x01", "::1"),
    ],
)
def test_each_kind_of_address_is_read_however_it_arrives(address, host, step):
    assert destination(GREETING + b"\x05\x01\x00" + address + b"\x01\xbb", step) == (host, 443)


@pytest.mark.parametrize(
    "said",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        b"\x05\x01\x02",
        GREETING + b"\x05\x03\x00\x01\x7f\0\0\x01\0\x50",
        GREETING + b"\x05\x01\x00\x03\x00\0\x50",
        GREETING + b"\x05\x01\x00\x03\x0dx\0y.localhost\0\x50",
    ],
    ids=["http", "only a password", "udp", "no name", "a name that C would cut short"],
)
def test_anything_but_a_plain_connect_is_refused(said):
    with pytest.raises(socks.NotSocks):
        destination(said)


@given(
    st.sampled_from([b"", GREETING, GREETING + b"\x05\x01\x00", GREETING + b"\x05\x01\x00\x03\x02"]),
    st.binary(),
)
def test_any_bytes_give_a_destination_or_our_own_error(start, rest):
    try:
        host, port = destination(start + rest)
    except socks.NotSocks:
        return
    assert host.isprintable()
    assert 0 <= port < 65536
