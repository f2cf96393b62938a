"""Labelled pages where they are present, and seeded changes to our own."""

from collections import Counter

import pytest

from benchmarks import mutations
from benchmarks.scoring import score
from support.pages import page_of, read
from support.requirements import FIXTURES, outside_data
from upay3food_domain.reading.proof import order

pytestmark = pytest.mark.no_cover


@pytest.mark.parametrize(
    ("folder", "share"),
    [("corpus/captures", 0.85), ("corpus/shops", 0.95), ("corpus/small", 1), ("ifood-modelled", 1)],
)
def test_most_labelled_totals_are_offered_and_none_is_wrong_or_too_soon(folder, share):
    pages = list(score(outside_data(folder)))
    outcomes = Counter(page.outcome for page in pages)
    assert set(outcomes) <= {"offered", "refused", "missed"}
    assert outcomes["missed"] <= (1 - share) * sum(page.readable for page in pages)
    assert [
        page.label["file"] for page in pages if page.label.get("page") == "checkout" and not page.quote
    ] == []


def test_each_later_charge_of_the_small_pages_is_quoted():
    pages = [page for page in score(outside_data("corpus/small")) if page.label.get("recurring")]
    assert pages
    assert [page.label["file"] for page in pages if not page.quote.quote.recurring] == []


@pytest.fixture(scope="module")
def pages():
    markups = {path.name: path.read_bytes() for path in (FIXTURES / "pages").glob("*.html")}
    return {
        name: page_of(markup)
        for name, markup in markups.items()
        if (quote := read(markup).quote) and quote.offered
    }


def test_no_contradicted_total_survives_and_no_harmless_change_matters(pages):
    trials = list(mutations.mutated(pages, 400, seed=1))
    assert len({trial.kind for trial in trials}) == len(mutations.CONTRADICTING + mutations.HARMLESS)
    assert [trial for trial in trials if not trial.passed] == []


def test_the_changes_do_catch_a_reader_that_ignores_other_totals(pages, monkeypatch):
    monkeypatch.setattr(order, "rival_totals", lambda *_: [])
    assert not all(trial.passed for trial in mutations.mutated(pages, 60, seed=1))
