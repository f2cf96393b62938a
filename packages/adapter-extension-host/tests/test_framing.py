import struct

from hypothesis import given, strategies as st

from upay3food_extension_host.framing import FrameReader, Oversized, frame

LIMIT = 16


def read(*pieces):
    reader = FrameReader(LIMIT)
    return [found for piece in pieces for found in reader.feed(piece)], reader.is_mid_frame


def byte_by_byte(data):
    return [data[at : at + 1] for at in range(len(data))]


def test_a_frame_is_its_length_in_native_order_and_its_payload():
    assert frame(b"{}") == struct.pack("@I", 2) + b"{}"


@given(st.lists(st.binary(max_size=2 * LIMIT)))
def test_payloads_come_back_whole_and_an_oversized_one_costs_only_itself(payloads):
    stream = b"".join(map(frame, payloads))
    expected = [payload if len(payload) <= LIMIT else Oversized(len(payload)) for payload in payloads]
    assert read(stream) == read(*byte_by_byte(stream)) == (expected, False)


@given(st.lists(st.binary() | st.integers(0, 2 * LIMIT).map(struct.Struct("=I").pack)))
def test_any_stream_reads_the_same_however_it_is_divided(pieces):
    stream = b"".join(pieces)
    assert read(*pieces) == read(stream) == read(*byte_by_byte(stream))


def test_an_oversized_frame_is_reported_before_its_payload_arrives():
    assert read(b"\xff\xff\xff\xff") == ([Oversized(2**32 - 1)], False)


def test_a_stream_that_stops_inside_a_frame_says_so():
    assert read(frame(b"whole") + frame(b"cut")[:-1]) == ([b"whole"], True)
