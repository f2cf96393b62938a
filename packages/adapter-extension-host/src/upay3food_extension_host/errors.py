from upay3food_domain.errors import Upay3foodError


class SetupError(Upay3foodError):
    """The extension or its host cannot be installed, or is not installed as it should be."""

    def __init__(self, cause: str, fix: str = "run `upay3food extension install`") -> None:
        super().__init__(f"{cause}; {fix}")
