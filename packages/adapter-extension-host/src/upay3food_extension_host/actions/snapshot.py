import hashlib

from upay3food_domain.reading.reader import read_page
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class Snapshot(Action):
    """Reads a captured page, records what is valid and compares it."""

    capture: str
    debug: bool = False

    def perform(self, desk: Desk) -> Result:
        page = desk.parse_capture(self.capture)
        reading = read_page(page)
        report = desk.price_book.consider(reading).to_dict()
        # A long menu would crowd the reply, and the popup shows only its ranking.
        report.pop("menu", None)
        return {
            "snapshot_id": hashlib.sha256(self.capture.encode(errors="replace")).hexdigest()[:12],
            "observed_at": page.observed_at.isoformat(),
            "read_at": desk.clock().isoformat(),
            "report": report,
            "explanation": reading.explanation.to_dict() if self.debug else None,
        }
