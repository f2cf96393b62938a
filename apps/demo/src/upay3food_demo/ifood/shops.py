"""The practice shops and their menus. The first three sell açaí in the same sizes, at different fees."""

import unicodedata
from dataclasses import dataclass
from uuid import NAMESPACE_URL, uuid5

CITY = "sao-paulo-sp"


def _id(name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"upay3food-practice:{name}"))


@dataclass(frozen=True)
class Dish:
    section: str
    title: str
    price_cents: int
    details: str = ""
    original_price_cents: int | None = None
    from_price: bool = False
    sold_out: bool = False


@dataclass(frozen=True)
class Shop:
    name: str
    delivery_fee_cents: int
    service_fee_cents: int
    minimum_order_cents: int
    dishes: tuple[Dish, ...]

    @property
    def id(self) -> str:
        return _id(self.name)

    @property
    def plain_name(self) -> str:
        return unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()

    @property
    def path(self) -> str:
        return f"/delivery/{CITY}/{self.plain_name.lower().replace(' ', '-')}/{self.id}"

    def dish_id(self, title: str) -> str:
        return _id(f"{self.name}/{title}")


PRACA = Shop(
    "Açaí da Praça",
    delivery_fee_cents=0,
    service_fee_cents=99,
    minimum_order_cents=1500,
    dishes=(
        Dish("Açaí", "Açaí 300ml", 1699, "Cremoso, batido na hora, com banana e granola."),
        Dish("Açaí", "Açaí 500ml", 2299, "O mais pedido da casa.", original_price_cents=2699),
        Dish("Açaí", "Açaí 700ml", 3199, "Em camadas, com leite em pó e morango."),
        Dish("Açaí", "Açaí 1 litro", 3990, "Para dividir.", sold_out=True),
        Dish("Açaí", "Monte o seu açaí", 1490, "Você escolhe os complementos.", from_price=True),
        Dish("Potes e combos", "Pote de Açaí 2L", 6490, "Puro, para guardar no congelador."),
        Dish("Potes e combos", "Combo 2 copos de Açaí 300ml", 2990, "Um para cada um."),
        Dish("Bebidas", "Água mineral 500ml", 400, "Sem gás."),
        Dish("Bebidas", "Refrigerante lata 350ml", 650, "Cola ou guaraná."),
    ),
)
PONTO = Shop(
    "Ponto do Açaí",
    delivery_fee_cents=500,
    service_fee_cents=99,
    minimum_order_cents=1000,
    dishes=(
        Dish("Açaí", "Copo de Açaí 300ml", 1300, "Com paçoca."),
        Dish("Açaí", "Copo de Açaí 500ml", 1850, "Com banana e mel."),
        Dish("Açaí", "Copo de Açaí 700ml", 2300, "Com três complementos.", original_price_cents=2800),
        Dish("Bebidas", "Suco de laranja 500ml", 990, "Espremido na hora."),
        Dish("Bebidas", "Refrigerante 2L", 1400, "Cola ou guaraná."),
    ),
)
TROPICAL = Shop(
    "Tropical Açaí",
    delivery_fee_cents=690,
    service_fee_cents=199,
    minimum_order_cents=2000,
    dishes=(
        Dish("Açaí", "Açaí Tropical 300ml", 1190, "Com manga e kiwi."),
        Dish("Açaí", "Açaí Tropical 500ml", 1790, "Com manga, kiwi e coco."),
        Dish("Açaí", "Açaí Tropical 700ml", 2790, "Com todas as frutas do dia."),
        Dish("Bebidas", "Água de coco 300ml", 750, "Natural."),
        Dish("Bebidas", "Refrigerante lata 350ml", 590, "Cola ou guaraná."),
    ),
)
FORNO = Shop(
    "Pizzaria Forno de Barro",
    delivery_fee_cents=790,
    service_fee_cents=199,
    minimum_order_cents=3000,
    dishes=(
        Dish("Pizzas", "Pizza de muçarela broto 4 fatias", 3200, "Molho de tomate, muçarela e orégano."),
        Dish("Pizzas", "Pizza de muçarela grande 8 fatias", 5490, "Molho de tomate, muçarela e orégano."),
        Dish("Pizzas", "Pizza de calabresa grande 8 fatias", 5790, "Calabresa, cebola e azeitona."),
        Dish("Bebidas", "Refrigerante 2L", 1290, "Cola ou guaraná."),
        Dish("Bebidas", "Refrigerante lata 350ml", 700, "Cola ou guaraná."),
    ),
)
SHOPS = (PRACA, PONTO, TROPICAL, FORNO)
