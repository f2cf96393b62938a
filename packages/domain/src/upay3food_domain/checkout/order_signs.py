"""Signs of an order, or of a failure, that any shop's response may hold, whatever its platform."""

import re
from collections.abc import Iterable, Iterator

from upay3food_domain.web.http_message import HttpMessage


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.DOTALL)


# APIs wrap their answer, and GraphQL adds the mutation's name.
_WRAPPED = r"(?:data\.(?:\w+\.)?|(?:result|response|payload|body|d)\.)?"
_NUMBER_NAME = (
    r"(?:(?:order|pedido)[._]?(?:order_?)?(?:number|id|no|nr|numero|code|ref|reference|increment_id)"
    r"|(?:id|numero)_?(?:order|pedido)|confirmation_?(?:number|code))"
)
_OWN_NUMBER = _pattern(rf"{_WRAPPED}(?:{_NUMBER_NAME}|order|pedido)")
# A processor repeats the shop's `metadata` in every answer, even a decline.
_ANY_NUMBER = _pattern(rf"(?!.*metadata)(?:.*\.)?(?:{_NUMBER_NAME}|orders\.\*\.(?:id|number))")
_NUMBER = re.compile(r"#?((?=.*[1-9])[A-Za-z0-9][\w./-]{0,63})", re.ASCII)
_CODE_OF_LETTERS = re.compile(r"[A-Z]{5,12}")

_FLAG = _pattern(rf"{_WRAPPED}(?:success|ok|sucesso)")
_DONE = _pattern(rf"{_WRAPPED}(?:order[._]?|is_?)?(?:placed|created|paid|confirmed|accepted|charged)")
_STATE = _pattern(rf"{_WRAPPED}(?:(?:order|pedido|payment)[._]?)?(?:status|state|result)")
_ERROR = _pattern(rf"{_WRAPPED}(?:errors?|erros?)(?:\..*)?")
_NO_ERROR = _pattern(r"|false|0|200|none|null|ok|no|success|no errors?")
_FAILED = _pattern(r"fail|failure|failed|error|erro|declined|rejected|refused|recusado")
_ACCEPTED_STATE = _pattern(
    r"ok|success(?:ful)?|succeeded|accepted|approved|authori[sz]ed|captured|complete(?:d)?|confirmed|created"
    r"|paid|placed|received|pending.*|processing|queued|on.hold|awaiting.*|requires_(?:action|capture)"
    r"|sucesso|aprovado|confirmado|criado|pago|pendente"
)
_DRAFT = _pattern(r"(?:checkout.)?draft|cart|basket|quote|rascunho|carrinho")
# Some shops call a real order by one of these, so they count against an acceptance and never for a rejection.
_MAYBE_A_DRAFT = _pattern(
    r"checkout|address|delivery|payment|confirm|open|incomplete"
    r"|AddingItems|ArrangingPayment|payer_action_required|requires_(?:payment_method|confirmation)"
)
# PayPal's and Razorpay's "orders", which are made before the buyer has agreed to pay.
_PROCESSORS_ID = re.compile(r"(?=.*[A-Z].*[A-Z])(?:EC-)?[0-9][0-9A-Z]{16}|order_[0-9A-Za-z]{14}")
_PAYMENT_TO_COME = _pattern(
    r"(?:.*[._])?(?:client_?secret|(?:payment|checkout|approv(?:e|al))_?(?:url|link))"
)
_REDIRECT = _pattern(rf"{_WRAPPED}(?:redirect(?:_?(?:url|uri|to))?|location|next(?:_?url)?|url|init_point)")

_PROSE = _pattern(r".*(?:erro|mess|mensa|msg|code|reason|detail|title|description|status|result|:value).*")
_MAX_PROSE = 20_000
_ORDER = r"(?:order|purchase|payment|transaction|checkout|pedido|compra|pagamento|bestellung|commande)"
_ALREADY = r"(?:already|\bj[aá]\b|\bya\b|bereits|d[eé]j[aà]|duplica)"
_SAYS_IT_EXISTS = _pattern(
    rf"{_ORDER}[^.!]{{0,40}}{_ALREADY}|{_ALREADY}[^.!]{{0,40}}{_ORDER}|duplicate|idempoten"
    r"|already.{0,6}(?:placed|paid|ordered|submitted|processed|completed|charged)"
    rf"|(?<!no )(?<!nenhum ){_ORDER}.?(?:(?:has been|was|is|foi) )?(?:successfully )?"
    r"(?:exists|placed|created|received|confirmed|confirmado|criado|realizado|recebido)"
    r"|(?:order|pedido) (?:#|n[oº°]\.? ?|number:? )?[a-z-]{0,5}[0-9]{3}|(?:was|been) charged"
)
_SAYS_A_FAULT = _pattern(
    r"time.?out|timed.?out|deadline|tempo (?:esgotado|limite)|in.?progress|being processed"
    r"|(?:internal|server|unexpected|unknown).?(?:error|exception)|err(?:o|or) (?:interno|inesperado)"
    r"|unerwarteter fehler|erreur (?:interne|inattendue)"
)


def order_number(answer: HttpMessage) -> str | None:
    """The order's number, if the response has one. The buyer's number is preferred to an internal id."""
    names = sorted(filter(_OWN_NUMBER.fullmatch, answer.fields), key=lambda name: name.lower()[-2:] == "id")
    return _first_number(value for name in names for value in answer[name])


def says_failure(answer: HttpMessage) -> bool:
    return (
        "false" in _values(answer, _FLAG)
        or _has_state(answer, _FAILED)
        or not all(map(_NO_ERROR.fullmatch, _values(answer, _ERROR)))
    )


def may_have_ordered(answer: HttpMessage) -> bool:
    """Whether the response mentions an existing order, or a fault that may have come after one."""
    numbers = [*_values(answer, _OWN_NUMBER), *_values(answer, _ANY_NUMBER)]
    has_number = _first_number(numbers) or any(map(_CODE_OF_LETTERS.fullmatch, numbers))
    flags = {value.lower() for names in (_FLAG, _DONE) for value in _values(answer, names)}
    prose = (". ".join(_values(answer, _PROSE)) if answer.fields else answer.text)[:_MAX_PROSE]
    return bool(
        (has_number and not _has_state(answer, _DRAFT))
        or flags & {"true", "1", "yes"}
        or answer[":status"][0] in ("201", "202")
        or _has_state(answer, _ACCEPTED_STATE)
        or _SAYS_IT_EXISTS.search(prose.replace("_", " "))
        or _SAYS_A_FAULT.search(prose)
    )


def only_prepares(answer: HttpMessage) -> bool:
    """Whether the response shows a draft order, or a payment that is still to be made."""
    return (
        _has_state(answer, _DRAFT)
        or _has_state(answer, _MAYBE_A_DRAFT)
        or any(map(_PROCESSORS_ID.fullmatch, _values(answer, _OWN_NUMBER)))
        or any(_values(answer, _PAYMENT_TO_COME))
    )


def redirects(answer: HttpMessage) -> Iterator[str]:
    """The URLs to which the response's body sends the buyer."""
    return filter(None, _values(answer, _REDIRECT))


def _has_state(answer: HttpMessage, states: re.Pattern[str]) -> bool:
    return any(map(states.fullmatch, _values(answer, _STATE)))


def _values(answer: HttpMessage, names: re.Pattern[str]) -> Iterator[str]:
    return (value for name, values in answer.fields.items() if names.fullmatch(name) for value in values)


def _first_number(values: Iterable[str]) -> str | None:
    return next((found[1] for found in map(_NUMBER.fullmatch, values) if found), None)
