"""One module for each type of message. None of them pays."""

from upay3food_extension_host.actions.action import Action
from upay3food_extension_host.actions.best import Best
from upay3food_extension_host.actions.deletion_marks import DeletionMarks
from upay3food_extension_host.actions.excerpt import Excerpt
from upay3food_extension_host.actions.export import Export
from upay3food_extension_host.actions.forget import Forget
from upay3food_extension_host.actions.forget_all import ForgetAll
from upay3food_extension_host.actions.hello import Hello
from upay3food_extension_host.actions.history import History
from upay3food_extension_host.actions.holdings import Holdings
from upay3food_extension_host.actions.import_file import ImportFile
from upay3food_extension_host.actions.records import Records
from upay3food_extension_host.actions.set_target import SetTarget
from upay3food_extension_host.actions.snapshot import Snapshot
from upay3food_extension_host.actions.targets import Targets

ACTIONS: dict[str, type[Action]] = {
    "hello": Hello,
    "snapshot": Snapshot,
    "excerpt": Excerpt,
    "best": Best,
    "targets": Targets,
    "set_target": SetTarget,
    "history": History,
    "records": Records,
    "holdings": Holdings,
    "forget": Forget,
    "forget_all": ForgetAll,
    "deletion_marks": DeletionMarks,
    "export": Export,
    "import": ImportFile,
}
