from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class History(Action):
    """What was recorded, newest first."""

    text: str = Field(default="", max_length=500)
    limit: int = Field(default=50, ge=0, le=500)

    def perform(self, desk: Desk) -> Result:
        book = desk.price_book
        observations = list(book.history(self.text))
        return {
            "count": len(observations),
            "observations": [observation.to_dict() for observation in observations[: self.limit]],
            "baskets": [basket.to_dict() for basket in book.basket_histories(self.text)[: self.limit]],
            "spending": [month.to_dict() for month in book.spending()],
        }
