import json

from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices

# The text is ASCII JSON, which escaping lengthens by its quotes and backslashes.
_LONGEST_REPLY = 950_000


class Export(Action):
    """The backup, a part at a time. It is written at offset 0, so that the parts are of one moment.

    A part ends with a whole line unless one line is too long for a reply, so it can be imported by itself.
    """

    offset: int = Field(default=0, ge=0)
    with_tabs: bool = False

    def perform(self, services: HostServices) -> Result:
        if not (self.offset and services.export):
            backup = services.price_book.backup(with_tabs=self.with_tabs)
            services.export[:] = ["".join(services.write_backup(backup))]
        text, end = services.export[0], self.offset + _LONGEST_REPLY
        while len(json.dumps(text[self.offset : end])) > _LONGEST_REPLY:
            end -= _LONGEST_REPLY // 20
        end = text.rfind("\n", self.offset, end) + 1 or end
        if end >= len(text):
            services.export.clear()
        return {"text": text[self.offset : end], "next": end if end < len(text) else None}
