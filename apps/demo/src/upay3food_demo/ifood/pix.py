"""Well-formed Pix codes that no bank can pay: their key and their address are under `.invalid`."""

from binascii import crc_hqx


def _field(number: int, value: str) -> str:
    return f"{number:02}{len(value):02}{value}"


def practice_pix_code(payee: str, cents: int | None) -> str:
    """A static code for an amount, or a dynamic one that states none."""
    if cents is None:
        method, account, amount = "12", _field(25, "pix.example.invalid/cobranca/treino"), ""
    else:
        method, account = "11", _field(1, "treino@example.invalid")
        amount = _field(54, f"{cents // 100}.{cents % 100:02}")
    fields = [
        _field(0, "01"),
        _field(1, method),
        _field(26, _field(0, "br.gov.bcb.pix") + account),
        _field(52, "0000"),
        _field(53, "986"),
        amount,
        _field(58, "BR"),
        _field(59, payee.upper()[:25]),
        _field(60, "SAO PAULO"),
        _field(62, _field(5, "***")),
    ]
    code = "".join(fields) + "6304"
    return f"{code}{crc_hqx(code.encode(), 0xFFFF):04X}"
