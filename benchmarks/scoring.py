"""How many of a folder's labelled totals the reader offers, at which grade, and how many it gets wrong.

A folder holds saved pages or live captures, and `expected.jsonl`, a line a page: `file`, `expect`
(`total`, `none` or `either`), `total_cents`, `currency`, and perhaps `proof` and `rows_add_up`.
"""

import argparse
import gc
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks.mutations import mutated
from upay3food_domain import InvalidQuote, ValidQuote, read_page
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.quote import Proof
from upay3food_html import parse_capture, parse_saved_page

PARTS = ("all", "tuning", "held-out")


@dataclass(frozen=True)
class Scored:
    label: dict[str, Any]
    page: Page
    quote: ValidQuote | InvalidQuote | None

    @property
    def proof(self) -> Proof:
        return self.quote.proof if self.quote else Proof.NONE

    @property
    def readable(self) -> bool:
        adds_up = self.label.get("rows_add_up") and self.label.get("currency")
        return self.label["expect"] == "total" or bool(self.label["expect"] == "either" and adds_up)

    @property
    def outcome(self) -> str:
        offered, label = self.quote and self.quote.offered, self.label
        if self.quote is None or offered is None:
            return "missed" if self.readable else "refused"
        excused = label["expect"] != "total" and "currency" in self.quote.quote.assumed
        other_currency = label.get("currency") not in (None, offered.currency) and not excused
        if other_currency or label.get("total_cents") not in (None, offered.cents):
            return "wrong"
        if label["expect"] == "none":
            return "too soon"
        return (
            "under its grade" if not self.proof.at_least(Proof(label.get("proof") or "stated")) else "offered"
        )

    @property
    def reasons(self) -> list[str]:
        return [reason.code for reason in self.quote.reasons] if self.quote else []


def part_of(name: str) -> str:
    """A third of any folder is held out, by its names alone, so that no one picks which."""
    return "tuning" if hashlib.sha256(name.encode()).digest()[0] % 3 else "held-out"


def page_in(file: Path) -> Page:
    if file.suffix == ".capture":
        return parse_capture(file.read_text(encoding="utf-8"))
    return parse_saved_page(file.read_bytes(), modified_at=datetime.now(UTC))


def score(folder: Path, part: str = "all") -> Iterator[Scored]:
    for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        if label["file"].endswith(("html", ".capture")) and part in ("all", part_of(label["file"])):
            page = page_in(folder / label["file"])
            yield Scored(label, page, read_page(page).quote)


def report(pages: list[Scored], *, each_page: bool) -> Iterator[str]:
    outcomes = Counter(page.outcome for page in pages)
    readable = [page for page in pages if page.readable]
    right = [page for page in readable if page.outcome in ("offered", "under its grade")]
    grades = Counter(page.proof for page in right)
    by_grade = ", ".join(f"{grades[grade]} {grade}" for grade in Proof if grade is not Proof.NONE)
    share = f" ({len(right) / len(readable):.0%})" if readable else ""
    yield f"  offered   {len(right)} of {len(readable)} readable{share}: {by_grade}"
    kinds = Counter(next(iter(page.reasons), "no quote") for page in pages if page.outcome == "missed")
    yield f"  missed    {outcomes['missed']}" + "".join(f"; {n} {kind}" for kind, n in kinds.most_common())
    yield f"  wrong     {outcomes['wrong']}"
    yield f"  too soon  {outcomes['too soon']} of {sum(page.label['expect'] == 'none' for page in pages)}"
    for page in pages if each_page else ():
        if page.outcome not in ("offered", "refused"):
            shown = page.quote and page.quote.offered
            yield f"  {page.outcome}: {page.label['file']} {shown or ''} {' '.join(page.reasons)}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/score-reader", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--part", choices=PARTS, default="all")
    parser.add_argument(
        "--pages", action="store_true", help="name each page that is missed, wrong or too soon"
    )
    parser.add_argument(
        "--mutations", type=int, default=0, metavar="N", help="also change read pages N times"
    )
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    read: dict[str, Page] = {}
    for folder in arguments.folders:
        if not (folder / "expected.jsonl").is_file():
            parser.error(f"{folder} has no expected.jsonl")
        pages = list(score(folder, arguments.part))
        print(f"{folder.name}: {len(pages)} pages", *report(pages, each_page=arguments.pages), sep="\n")
        read.update((one.label["file"], one.page) for one in pages if one.outcome == "offered")
    if arguments.mutations:
        gc.freeze()  # The pages that are kept would be walked at every collection.
        trials = list(mutated(read, arguments.mutations, arguments.seed))
        for kind, made in sorted(Counter(trial.kind for trial in trials).items()):
            faults = Counter(trial.page for trial in trials if trial.kind == kind and not trial.passed)
            print(f"{kind}: {made} made, {faults.total()} wrong", *(faults if arguments.pages else ()))


if __name__ == "__main__":
    main()
