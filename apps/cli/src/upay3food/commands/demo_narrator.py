"""Shows the demo's tour on the terminal."""

from collections.abc import Sequence

from upay3food.output import console, show
from upay3food.sentences.events import sentence
from upay3food.showing.layout import line, table
from upay3food.showing.page import page
from upay3food_domain.checkout.events import PaymentOutcome
from upay3food_domain.prices.report import PageReport
from upay3food_messages import say


class TerminalNarrator:
    """Prints each step of the demo."""

    def heading(self, text: str) -> None:
        console().print()
        console().rule(line(text, "bold"), align="left", style="dim")

    def step(self, actor: str, action: str) -> None:
        name = say(f"demo.actor.{actor}")
        show([table("lw", [(line(f"{name:9}", "cyan"), action)])])

    def report(self, report: PageReport) -> None:
        show(["", *page("", report)])

    def outcome(self, outcome: PaymentOutcome) -> None:
        self.step("upay3food", sentence(outcome))

    def table(self, rows: Sequence[Sequence[str]], caption: str) -> None:
        show([table("lrll", rows), line(caption)])
