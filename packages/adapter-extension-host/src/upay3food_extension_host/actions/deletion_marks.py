from upay3food_domain.prices.backup.records import Backup
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices

_MOST = 2000  # These fit in a reply.


class DeletionMarks(Action):
    """The marks that deleting everything now would leave, as a backup's text. Nothing is deleted.

    The extension keeps them, so that its engine can honour this host's deletions if the host is removed.
    """

    def perform(self, services: HostServices) -> Result:
        marks = services.price_book.marks_if_all_were_forgotten()[:_MOST]
        return {"text": "".join(services.write_backup(Backup((), marks)))}
