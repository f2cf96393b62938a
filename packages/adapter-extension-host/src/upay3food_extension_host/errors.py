from upay3food_domain.errors import Upay3foodError
from upay3food_extension_host.messages import ErrorCode


class SetupError(Upay3foodError):
    """The host is not registered as it should be, or does not start."""


class ProtocolError(Upay3foodError):
    """A request or a reply that breaks the protocol. `error_code` is what the reply says of it."""

    def __init__(self, error_code: ErrorCode, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.error_code = error_code
