import pytest

from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message
from upay3food_files.toml_file import read_toml

TEXT = "# Padaria São João\r\n[loja]\r\npath = '/finalização/(\\d+)?'\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_accent_in_a_value_reads_the_same_however_the_file_was_saved(tmp_path, encoding):
    (file := tmp_path / "a.toml").write_bytes(TEXT.encode(encoding))
    assert read_toml(file) == {"loja": {"path": "/finalização/(\\d+)?"}}


def test_an_accent_of_another_encoding_is_harmless_in_a_comment(tmp_path):
    (file := tmp_path / "a.toml").write_bytes("# São João\nkey = 'a'".encode("cp1252"))
    assert read_toml(file) == {"key": "a"}


@pytest.mark.parametrize("data", [TEXT.encode("cp1252"), b"'\x81' = 1", b"\xff\xfek\x00=\x00\x00\xd8\x81"])
def test_a_bad_byte_in_a_key_or_value_is_an_error_and_is_never_replaced(tmp_path, data):
    (file := tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(InvalidInput) as refused:
        read_toml(file)
    assert refused.value.message == Message("toml.not_unicode", file=file)


def test_an_empty_file_is_as_good_as_none_but_a_folder_is_not(tmp_path):
    (tmp_path / "empty.toml").touch()
    assert read_toml(tmp_path / "empty.toml") == read_toml(tmp_path / "missing.toml") == {}
    with pytest.raises(InvalidInput) as refused:
        read_toml(tmp_path)
    assert refused.value.message.code == "toml.unreadable"
