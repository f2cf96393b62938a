import hashlib
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Snapshot(Action):
    """Reads a captured page, records what is valid and compares it. `opened_at` is in Unix milliseconds."""

    capture: str
    debug: bool = False
    record: bool = True
    tab: str | None = Field(default=None, max_length=100)
    opened_at: int | None = Field(default=None, ge=0, lt=10**13)

    def perform(self, services: HostServices) -> Result:
        reading = services.last_reading.read(self.capture, services.parse_capture)
        opened_at = datetime.fromtimestamp(self.opened_at / 1000, UTC) if self.opened_at else None
        whole = services.price_book.consider(reading, record=self.record, tab=self.tab, opened_at=opened_at)
        # A long menu must not crowd a verdict out of the reply. The popup shows only its ranking, and not
        # even that beside a quote.
        to_rank = None if reading.quote else whole.menu_to_rank
        report = replace(whole, reading=replace(reading, menu=None), menu_to_rank=to_rank).to_dict()
        del report["menu"]
        return {
            "snapshot_id": hashlib.sha256(self.capture.encode(errors="replace")).hexdigest()[:12],
            "observed_at": reading.observed_at.isoformat(),
            "read_at": services.clock().isoformat(),
            "report": report,
            "explanation": reading.explanation.to_dict() if self.debug else None,
        }
