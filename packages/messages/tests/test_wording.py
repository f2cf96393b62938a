import errno
import os
import subprocess
import sys
from datetime import datetime
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_messages import in_language, say
from upay3food_messages.field_errors import invalid_field


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "falta total"),
        ({"LANG": "pt_PT"}, "falta total"),
        ({"LANG": "de_DE.UTF-8"}, "total is missing"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "C"}, "total is missing"),
        ({"LANGUAGE": "pt_BR:en", "LC_ALL": "en_US.UTF-8"}, "falta total"),
    ],
)
def test_an_error_is_worded_in_the_locale_s_language(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert str(InvalidInput("field.missing", field="total")) == expected


def test_a_figure_that_is_an_error_is_worded_in_the_same_language():
    error = InvalidInput("field.whole_invalid", problem=InvalidInput("field.missing", field="total"))
    with in_language("pt"):
        assert str(error) == "o conteúdo não é válido: falta total"
    assert str(error) == "it is not valid: total is missing"


def test_a_figure_stays_text():
    assert say("field.missing", field="{field.__class__}") == "{field.__class__} is missing"


def test_the_sentence_of_somebody_else_s_adapter_is_shown_as_it_is():
    assert str(StorageError("the {disk} is full")) == "the {disk} is full"


def test_the_domain_alone_gives_the_code_and_its_figures():
    program = "from upay3food_domain import InvalidInput; print(InvalidInput('field.missing', field='total'))"
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True)
        == "field.missing (field: total)\n"
    )


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")
    quantity: int


class Cart(BaseModel):
    items: list[Line]


@pytest.mark.parametrize(
    ("data", "start"),
    [
        ({"items": [{"quantity": 1}, {}]}, "items[1].quantity is missing"),
        ({"items": [{"quantity": 1, "cvc": "secret"}]}, "items[0].cvc is not a known field"),
        ({"items": [{"quantity": "secret"}]}, "items[0].quantity is not valid: "),
        ("secret", "it is not valid: "),
    ],
)
def test_outside_data_is_refused_by_its_field_and_never_its_value(data, start):
    with pytest.raises(ValidationError) as raised:
        Cart.model_validate(data)
    sentence = str(invalid_field(raised.value.errors()))
    assert sentence.startswith(start)
    assert "secret" not in sentence


def test_a_common_error_of_the_system_is_translated():
    with in_language("pt"):
        assert "permissão negada" in say("toml.unreadable", file="a", cause=os.strerror(errno.EACCES))
        assert "a rare cause" in say("toml.unreadable", file="a", cause="a rare cause")


@pytest.mark.parametrize(
    ("kind", "value", "problem"),
    [
        (int, "x", "deve ser um número inteiro"),
        (Annotated[int, Field(le=5)], 6, "deve ser no máximo 5"),
        (Annotated[list[int], Field(max_length=1)], [1, 2], "o tamanho máximo é 1"),
        (Literal["a", "b"], "c", "deve ser um destes: 'a', 'b'"),
        (datetime, "yesterday", "deve ser um horário"),
    ],
)
def test_what_pydantic_finds_wrong_is_translated(kind, value, problem):
    with pytest.raises(ValidationError) as raised:
        TypeAdapter(kind).validate_python(value)
    with in_language("pt"):
        assert problem in str(invalid_field(raised.value.errors()))
