"""The bodies of the agent's requests about purchases."""

import base64
from typing import Annotated

from fastapi import Request
from pydantic import AfterValidator, Field, StrictBool, StrictInt, TypeAdapter

from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.documents import question_fields, receipt_fields
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.sent import CardSent
from upay3food_relay.json_bodies import Body, Cents, json_body, validated

_MAX_ORDER_NUMBER = 100

_QUESTION = TypeAdapter(Question)
_RECEIPT = TypeAdapter(Receipt)


def _decoded(picture: bytes) -> bytes:
    try:
        return base64.b64decode(picture, validate=True)
    except ValueError:
        raise InvalidInput("question.picture_not_base64") from None


def _short(number: str) -> str:
    # pydantic's own limit on length refuses a page's text that holds half an emoji.
    if len(number) > _MAX_ORDER_NUMBER:
        raise InvalidInput("receipt.long_order_number", most=_MAX_ORDER_NUMBER)
    return number


class _ReceiptBody(Body):
    verdict: Verdict
    status: StrictInt | None
    order_number: Annotated[str, AfterValidator(_short)] | None
    approved_total_cents: Cents | None
    currency: str | None = None
    confirmed_total_cents: Cents | None
    confirmed_currency: str | None = None

    def receipt(self) -> Receipt:
        return validated(_RECEIPT.validate_python, receipt_fields(dict(self)))


class QuestionExtras(Body):
    """What may stand beside a question's own keys."""

    picture: Annotated[bytes, AfterValidator(_decoded)] | None = None
    anew: StrictBool = False
    receipt: _ReceiptBody | None = None


class ClaimBody(Body):
    claim: str = Field(min_length=1, max_length=100)


class ReportBody(ClaimBody):
    sent: CardSent
    receipt: _ReceiptBody | None


class PixBody(Body):
    code: str


async def question_in(request: Request) -> tuple[Question, QuestionExtras]:
    body = await json_body(request)
    question = validated(_QUESTION.validate_python, question_fields(body))
    return question, validated(QuestionExtras.model_validate, body)
