from base64 import b64decode
from io import BytesIO

from upay3food_domain.errors import InvalidInput
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class ImportFile(Action):
    """Adds what a backup or iFood's data export holds. `data` is the file in base64."""

    data: str
    as_mine: bool = False

    def perform(self, services: HostServices) -> Result:
        try:
            file = BytesIO(b64decode(self.data, validate=True))
        except ValueError:
            raise InvalidInput("host.not_base64") from None
        records = services.read_records(file, services.clock())
        return services.price_book.restore(records, as_mine=self.as_mine).to_dict()
