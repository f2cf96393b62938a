from base64 import b64decode
from dataclasses import replace

from upay3food_domain.errors import InvalidInput
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices

_PROBLEMS_NAMED = 100


class ImportFile(Action):
    """Adds what a backup or iFood's data export holds. `data` is the file in base64."""

    data: str
    as_mine: bool = False

    def perform(self, services: HostServices) -> Result:
        from charset_normalizer import from_bytes

        from upay3food_domain.prices.backup.files import DECODING, records_in

        def decode(data: bytes) -> object:
            return from_bytes(data, **DECODING).best()

        try:
            content = b64decode(self.data, validate=True)
        except ValueError:
            raise InvalidInput("data must be base64") from None
        added = services.price_book.restore(records_in(content, decode), as_mine=self.as_mine)
        named = replace(added, problems=added.problems[:_PROBLEMS_NAMED])
        return {**named.to_dict(), "problem_count": len(added.problems)}
