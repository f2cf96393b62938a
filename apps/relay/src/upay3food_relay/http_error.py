"""An error that the relay answers with a status of its own."""

from upay3food_domain.errors import Upay3foodError


class HttpError(Upay3foodError):
    """A request that is refused before it reaches any purchase, or names nothing that exists."""

    def __init__(self, status: int, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.status = status
