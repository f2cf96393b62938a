from itertools import islice

from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class History(Action):
    """What was recorded, newest first."""

    text: str = Field(default="", max_length=500)
    limit: int = Field(default=50, ge=0, le=500)

    def perform(self, desk: Desk) -> Result:
        book = desk.price_book
        matching = book.history(self.text)
        newest = [observation.to_dict() for observation in islice(matching, self.limit)]
        return {
            "count": len(newest) + sum(1 for _ in matching),
            "observations": newest,
            "baskets": [basket.to_dict() for basket in book.basket_histories(self.text)[: self.limit]],
            "spending": [month.to_dict() for month in book.spending()],
        }
