"""The words of Brazilian menus, folded: lower case and without accents."""

from typing import Literal, NamedTuple


class KindWords(NamedTuple):
    """The words for one kind of product.

    `names` mean the whole kind, so a search for one finds all of it. `brands` mean only themselves.

    A search for one of `also` finds the kind too. A `main` dish is often named only by its section or its
    description, as in "Cheese Now".
    """

    course: Literal["drink", "scoop", "dish"]
    label: str
    names: str
    brands: str = ""
    also: str = ""
    main: bool = False


_JAPANESE = "sushi, comida japonesa, japones, japa"

KINDS = {
    "acai": KindWords("scoop", "Açaí", "acai, assai"),
    "ice_cream": KindWords("scoop", "Sorvete", "sorvete, gelato, ice cream", "ben jerrys, haagen dazs"),
    "soda": KindWords(
        "drink",
        "Refrigerante",
        "refrigerante, refri, soda",
        "coca, coke, pepsi, guarana, fanta, sprite, kuat, sukita, schweppes, dolly, itubaina, tubaina, "
        "tonica, agua tonica, antarctica guarana, antarctica tonica, h2o, h2oh, mineirinho",
    ),
    "water": KindWords("drink", "Água", "agua, water"),
    "coconut_water": KindWords("drink", "Água de coco", "agua de coco", "kero coco"),
    "juice": KindWords(
        "drink", "Suco", "suco, juice", "refresco, nectar, limonada, lemonade, laranjada, del valle"
    ),
    "smoothie": KindWords("drink", "Vitamina", "vitamina, smoothie"),
    "milkshake": KindWords("drink", "Milk-shake", "milkshake, milk shake, shake"),
    "tea": KindWords("drink", "Chá", "cha, tea", "mate, matte"),
    "coffee": KindWords("drink", "Café", "cafe, coffee", "cappuccino, capuccino, espresso, latte"),
    "energy_drink": KindWords("drink", "Energético", "energetico", "red bull, redbull, monster, baly"),
    "sports_drink": KindWords("drink", "Isotônico", "isotonico", "gatorade, powerade"),
    "beer": KindWords(
        "drink",
        "Cerveja",
        "cerveja, beer",
        "chopp, chope, heineken, skol, brahma, budweiser, stella artois, corona, amstel, itaipava, bohemia, "
        "eisenbahn, spaten, petra, devassa, antarctica original, antarctica pilsen, long neck",
    ),
    "wine": KindWords("drink", "Vinho", "vinho, wine", "espumante"),
    "whisky": KindWords("drink", "Whisky", "whisky, whiskey, uisque"),
    "vodka": KindWords("drink", "Vodka", "vodka, vodca"),
    "gin": KindWords("drink", "Gin", "gin"),
    "cachaca": KindWords("drink", "Cachaça", "cachaca, pinga, aguardente"),
    "cocktail": KindWords("drink", "Coquetel", "coquetel, cocktail", "caipirinha, caipiroska, batida"),
    "pizza": KindWords("dish", "Pizza", "pizza", main=True),
    "marmita": KindWords("dish", "Marmita", "marmita, marmitex, quentinha", also="almoco", main=True),
    "fries": KindWords("dish", "Batata frita", "batata frita, fritas, batata palito, fries"),
    "burger": KindWords(
        "dish",
        "Hambúrguer",
        "hamburguer, hamburger, burguer, burger",
        "cheeseburger, cheeseburguer, smash, x tudo, x salada, x bacon, x egg, x frango",
        also="lanche, sanduiche",
        main=True,
    ),
    "yakisoba": KindWords("dish", "Yakisoba", "yakisoba, yakissoba"),
    "sushi": KindWords("dish", "Sushi", "sushi", "combinado, uramaki, hossomaki, niguiri", _JAPANESE),
    "hot_roll": KindWords("dish", "Hot roll", "hot roll, hot filadelfia, hot philadelphia", also=_JAPANESE),
    "sashimi": KindWords("dish", "Sashimi", "sashimi", also=_JAPANESE),
    "temaki": KindWords("dish", "Temaki", "temaki", also=_JAPANESE),
}

LOOK_ALIKES = ("agua sanitaria", "agua oxigenada", "agua micelar", "cafe da manha", "soda caustica")
ANY_DRINK = frozenset({"bebida", "drink"})
SIDES = frozenset({"batata", "lanche", "sobremesa"})

# What a product comes in, or is sold as. These words never say what it is.
CONTAINERS = frozenset(
    {"copo", "copao", "copinho", "pote", "potinho", "tigela", "barca", "taca", "garrafa", "garrafinha"}
    | {"lata", "latinha", "latao", "jarra", "balde", "caixa", "caixinha", "pacote", "porcao", "litro"}
    | {"marmita", "marmitex", "pack", "fardo", "galao", "dose", "unidade", "bowl", "cup", "can", "bottle"}
)
OFFERS = frozenset({"combo", "kit", "promo", "promocao", "oferta", "super", "mega", "novo", "dupla", "trio"})
# After one of these, a word is a flavour or a side: "pudim de café" is no coffee.
LINKS = frozenset({"de", "do", "da", "com", "c", "ao", "a", "na", "no", "em", "e", "sabor", "para", "with"})
# Before a drink's name: it comes with the dish, or it went into it.
ALONG_WITH = "com c e gratis acompanha 1 2"
FLAVOURED = "de ao na sabor"
FILLERS = LINKS | {"o", "os", "as", "um", "uma", "seu", "sua", "monte", "meia", "meio", "x", "of", "the"}

NUMBERS = {"um": 1, "uma": 1, "dois": 2, "duas": 2, "tres": 3, "quatro": 4, "cinco": 5, "seis": 6, "dez": 10}
# Each unit's worth in millilitres or grams.
VOLUMES = {"ml": 1, "mls": 1, "mililitros": 1, "cl": 10} | dict.fromkeys(
    ("l", "lt", "lts", "ltr", "ltrs", "litro", "litros", "litre", "litres", "liter", "liters"), 1000
)
WEIGHTS = dict.fromkeys(("g", "gr", "grs", "gs", "grama", "gramas", "grams"), 1) | dict.fromkeys(
    ("kg", "kgs", "quilo", "quilos", "kilo", "kilos"), 1000
)

PIZZA_SLICES = (
    dict.fromkeys(("broto", "brotinho", "individual", "pequena", "p", "small"), 4)
    | dict.fromkeys(("media", "m", "medium"), 6)
    | dict.fromkeys(("grande", "g", "large"), 8)
    | dict.fromkeys(("familia", "gigante", "gg"), 12)
)
# The widest pizza, in centimetres, that is usually cut into so many slices.
PIZZA_WIDTHS = {4: 26, 6: 32, 8: 38, 12: 60}
# What a size letter usually means in millilitres: of a soft drink, and of anything else in a cup.
BOTTLES, CUPS = {"P": 350, "M": 600, "G": 2000}, {"P": 300, "M": 500, "G": 700}
MARMITA_LETTERS = (
    dict.fromkeys(("p", "pequena", "pequeno"), "P")
    | dict.fromkeys(("m", "media", "medio"), "M")
    | dict.fromkeys(("g", "grande"), "G")
)
