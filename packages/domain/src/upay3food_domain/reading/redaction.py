"""Personal details taken out of a text that is to be shared."""

import re

REMOVED = "[removed]"

_PERSONAL = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
    # A CPF, a CEP, a phone, a card or an order's number: seven digits or more, however they are grouped.
    r"|\+?\(?\d(?:[-./ ()]{0,2}\d){6,}"
    r"|\d{5,}"
    r"|(?<!\w)(?:rua|r\.|av\.?|avenida|alameda|al\.|travessa|estrada|rodovia|largo|quadra|condom[ií]nio"
    r"|apto?\.?|apartamento|bloco|cep|cpf|obs|observa[cç](?:[aã]o|[oõ]es))[ :.].*"
    r"|(?<!\w)pra[cç]a [^,]{1,40}, ?\d.*"
    r"|\d+ (?:[\w.]+ ){1,4}(?:street|st|avenue|ave|road|rd|drive|lane|blvd)\b.*",
    re.IGNORECASE,
)
_ADDRESSEE = re.compile(
    r" (?:para|em|na|no|to|for|at) (?!pix\b|boleto\b|cart|checkout\b|next\b|calcul).*", re.IGNORECASE
)


def redact(text: str) -> str:
    return _PERSONAL.sub(REMOVED, text)


def redact_destination(label: str) -> str:
    """A label such as "Entrega para Marina" keeps its meaning without its addressee."""
    return _ADDRESSEE.sub("", label)
