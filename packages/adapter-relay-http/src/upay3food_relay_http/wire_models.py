"""The JSON that a relay and its client exchange. Keys that are not named here are ignored."""

from typing import Annotated, Literal, Self, assert_never

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_camel

from upay3food_domain.cards.wire import Refused, RelayAnswer, Relayed, RelayRequest, Unknown

RELAY_PATH = "/v1/transactions/{transaction_id}/payment/relay"
STANDING_PATH = "/v1/transactions/{transaction_id}/payment/standing"
AGENT_PATH = "/v1/agent"
PURCHASES_PATH = "/v1/agent/purchases"
UNAPPROVED_PATH = "/v1/agent/unapproved-orders"
OWN_RELAY_HEADER = "upay3food-relay"
"""On an answer from our own relay, whose 401 and 403 come before it has read the call."""


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        return None


# A detail of the wrong type must not turn a plain refusal into a doubt.
_OR_NONE = WrapValidator(_or_none)


class _WireModel(BaseModel):
    """Neither a `repr` nor a validation error shows a value."""

    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, frozen=True, strict=True, hide_input_in_errors=True
    )

    def __repr_args__(self) -> list[tuple[str, object]]:
        return []

    def to_json(self) -> bytes:
        return self.model_dump_json(by_alias=True, exclude_none=True).encode()


class PausedRequest(_WireModel):
    method: str
    url: str
    headers: dict[str, str]
    body: str


class RelayCall(_WireModel):
    """The body of a call. The transaction id is in the path."""

    injection_ref: str
    profile_id: str
    page_origin: str
    request: PausedRequest
    idempotency_key: str

    @classmethod
    def of(cls, request: RelayRequest) -> Self:
        return cls(
            injection_ref=request.injection_ref,
            profile_id=request.profile_id,
            page_origin=request.page_origin,
            request=PausedRequest(
                method=request.method, url=request.url, headers=dict(request.headers), body=request.body
            ),
            idempotency_key=request.idempotency_key,
        )

    def to_request(self, transaction_id: str) -> RelayRequest:
        """The request computes its own key, so a relay need not trust the one that was sent."""
        return RelayRequest(
            transaction_id=transaction_id,
            injection_ref=self.injection_ref,
            profile_id=self.profile_id,
            page_origin=self.page_origin,
            method=self.request.method,
            url=self.request.url,
            headers=self.request.headers,
            body=self.request.body,
        )


class _ProcessorResponse(_WireModel):
    status: int = Field(ge=100, le=999)
    headers: dict[str, str]
    body: str
    set_cookies: list[str] | None = None


class _RelayedBody(_WireModel):
    outcome: Literal["relayed"]
    response: _ProcessorResponse


class _RefusedBody(_WireModel):
    outcome: Literal["refused"]
    reason: str
    retryable: Annotated[bool | None, _OR_NONE] = None
    request_id: Annotated[str | None, _OR_NONE] = None


class _UnknownBody(_WireModel):
    outcome: Literal["unknown"]


_Body = _RelayedBody | _RefusedBody | _UnknownBody
_ANSWER: TypeAdapter[_Body] = TypeAdapter(
    Annotated[_Body, Field(discriminator="outcome")], config=ConfigDict(hide_input_in_errors=True)
)


def parse_answer(data: bytes) -> RelayAnswer | None:
    """The outcome in the body of a 2xx answer, or None if it is not one."""
    try:
        body = _ANSWER.validate_json(data)
    except ValueError:
        return None
    if isinstance(body, _RelayedBody):
        response = body.response
        return Relayed(response.status, response.headers, response.body, tuple(response.set_cookies or ()))
    return (
        Refused(body.reason, body.retryable, body.request_id) if isinstance(body, _RefusedBody) else Unknown()
    )


def answer_json(answer: RelayAnswer) -> bytes:
    match answer:
        case Relayed(status, headers, body, cookies):
            response = _ProcessorResponse(
                status=status, headers=dict(headers), body=body, set_cookies=list(cookies) or None
            )
            return _RelayedBody(outcome="relayed", response=response).to_json()
        case Refused(reason, retryable, request_id):
            return _RefusedBody(
                outcome="refused", reason=str(reason), retryable=retryable, request_id=request_id
            ).to_json()
        case Unknown():
            return _UnknownBody(outcome="unknown").to_json()
        case _:
            assert_never(answer)
