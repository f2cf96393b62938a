"""What forms and processors call a card's expiry and CVC. These are patterns, to be read in any case."""

_JOIN = r"(?:[ _.+-]|%20)?"

CVC = (
    rf"cv[cvn]2?|csc|(?:security|verification|validation){_JOIN}(?:code|value)|card{_JOIN}code"
    rf"|c[oó]d(?:igo)?{_JOIN}(?:de{_JOIN})?seguran[cç]a"
)
_EXPIRES = r"exp(?:iry|iration|ires?)?"
EXPIRY = (
    rf"{_EXPIRES}{_JOIN}(?:month|year|date|mm|yy)|(?:month|year){_JOIN}{_EXPIRES}|expiry|expiration"
    rf"|due{_JOIN}date|valid{_JOIN}thru|validade|vencimento|(?<![a-z])(?:exp|month|year)"
)
