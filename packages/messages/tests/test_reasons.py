import re

import pytest

from upay3food_domain.reading import gate
from upay3food_domain.reading.quote import Reason
from upay3food_messages import in_language
from upay3food_messages.reasons import say_reasons


@pytest.mark.parametrize("language", ["en", "pt"])
def test_each_reason_of_the_gate_is_worded_with_the_figures_that_it_documents(language):
    rows = [re.findall(r"\|([^|]*)", row) for row in gate.__doc__.splitlines() if row.startswith("| `")]
    assert rows
    for codes, names, _ in rows:
        figures = dict.fromkeys(re.findall(r"`(\w+)`", names), 100)
        for code in re.findall(r"`(\w+)`", codes):
            with in_language(language):
                assert not say_reasons([Reason(code, figures)], "BRL").startswith("reason.")


def test_amounts_are_listed_and_a_row_is_named_by_its_label_or_else_its_field():
    reasons = [
        Reason("ambiguous_amount", {"field": "total", "label": "Sum", "amounts_cents": [100, 200, 300]}),
        Reason("amount_unknown", {"field": "delivery_fee"}),
    ]
    assert say_reasons(reasons, "USD").replace("\u00a0", " ") == (
        "“Sum” shows several amounts: $1.00, $2.00 and $3.00; the delivery fee has no amount yet"
    )
