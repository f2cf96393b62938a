"""What each Oscar shop sells and who buys from it. Amounts are in cents."""

from dataclasses import dataclass

VOUCHER = "TENOFF"
GUEST = "guest@example.com"
MEMBER, PASSWORD = "member@example.com", "a test password"


@dataclass(frozen=True)
class Goods:
    currency: str
    products: dict[str, int]
    deliveries: dict[str, tuple[str, int]]
    address: dict[str, str]
    country: tuple[str, str]


GOODS = {
    "pt-br": Goods(
        "BRL",
        {"Café em grãos 500g": 4290, "Caneca de cerâmica": 2950, "Moedor elétrico": 118900},
        {"standard": ("Entrega padrão", 1290), "express": ("Entrega expressa", 2490)},
        {"line1": "Rua de Teste, 100", "line4": "São Paulo", "postcode": "01001-000"},
        ("BR", "Brasil"),
    ),
    "en-gb": Goods(
        "GBP",
        {"Coffee beans 500g": 1290, "Ceramic mug": 850, "Electric grinder": 118900},
        {"standard": ("Standard delivery", 395), "express": ("Express delivery", 795)},
        {"line1": "100 Test Street", "line4": "London", "postcode": "N1 9GU"},
        ("GB", "United Kingdom"),
    ),
}
