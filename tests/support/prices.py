"""A buyer with a price book, a clock that the test moves, and pages built without any HTML."""

from binascii import crc_hqx
from datetime import UTC, datetime, timedelta
from io import BytesIO
from uuid import uuid4

from upay3food_domain.folding import fold
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant, PageContext, PageReading
from upay3food_domain.reading.quote import ItemLine, OrderQuote
from upay3food_domain.testing.price_stores import (
    InMemoryMenuStore,
    InMemoryNoteStore,
    InMemoryObservationStore,
)
from upay3food_files.backup_lines import write_lines
from upay3food_files.importing import records_in

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
HOUR, DAY = 60, 24 * 60


def shop(name, city="belem-pa"):
    return Merchant(f"id-{fold(name)}", name, city)


def named(name):
    return Merchant(f"name:{fold(name)}", name)


def quote(food=2000, *titles, quantity=1, delivery=0, service=0, discount=0, currency="BRL", assumed=()):
    """The first line costs `food`, and any others nothing."""
    first, *others = titles or ["Açaí 500ml"]
    items = (ItemLine(first, quantity, food), *(ItemLine(title, 1, 0) for title in others))
    total = food + delivery + service - discount
    return validate(OrderQuote(currency, food, delivery, service, (), discount, total, items, assumed))


def page(context, merchant=None, minute=0, *, url=None, source="ifood.com.br", **parts):
    return PageReading(
        url, NOON + timedelta(minutes=minute), source, PageContext(context), (), merchant, **parts
    )


def item(title, cents, **details):
    return MenuItem(fold(title).replace(" ", "-"), title, price_cents=cents, **details)


def menu(*items, delivery=0, minimum=0, currency="BRL", **terms):
    """Each item is a `MenuItem`, or a title and its cents."""
    built = tuple(entry if isinstance(entry, MenuItem) else item(*entry) for entry in items)
    return Menu(built, delivery, minimum, currency, **terms)


def pix_code(amount=None, *, payee="Loja de Teste", currency="986", dynamic=False, recurring=False):
    def field(number, value):
        return f"{number:02d}{len(value):02d}{value}" if value else ""

    account = field(0, "br.gov.bcb.pix") + (
        field(25, "pix.example/1") if dynamic else field(1, "loja@example.com")
    )
    values = {0: "01", 26: account, 52: "0000", 53: currency, 54: amount, 58: "BR", 59: payee, 60: "BELEM"}
    values[80] = field(0, "br.gov.bcb.pix") + field(25, "pix.example/rec/1") if recurring else None
    body = "".join(field(*entry) for entry in values.items()) + "6304"
    return f"{body}{crc_hqx(body.encode(), 0xFFFF):04X}"


class Buyer:
    def __init__(self, observations=None, menus=None, observer_id="buyer", notes=None, **settings):
        self.now = NOON
        self.observations = observations or InMemoryObservationStore()
        self.menus = menus or InMemoryMenuStore()
        self.book = PriceBook(
            observations=self.observations,
            menus=self.menus,
            notes=notes or InMemoryNoteStore(),
            observer_id=observer_id,
            clock=lambda: self.now,
            new_id=lambda: uuid4().hex,
            **settings,
        )

    def sees(self, reading, **options):
        self.now = max(self.now, reading.observed_at)
        return self.book.consider(reading, **options)

    def bag(self, merchant, seen, minute=0, tab=None):
        return self.sees(page("CART", merchant, minute, quote=seen), tab=tab)

    def checkout(self, merchant, seen, minute=0, tab=None):
        return self.sees(page("CHECKOUT", merchant, minute, quote=seen), tab=tab)

    def browses(self, merchant, seen, minute=0):
        return self.sees(page("RESTAURANT", merchant, minute, menu=seen))

    def confirms(self, minute, order="1001", merchant=None, tab=None, **parts):
        url = f"https://www.ifood.com.br/pedido/{order}/acompanhar" if order else None
        return self.sees(page("ORDER_CONFIRMATION", merchant, minute, url=url, **parts), tab=tab)

    def imports(self, content, **options):
        file = BytesIO(content.encode() if isinstance(content, str) else content)
        return self.book.restore(records_in(file, self.now), **options)

    def exports(self, *, with_tabs=False, one_record_a_line=False):
        backup = self.book.backup(with_tabs=with_tabs)
        return "".join(write_lines(backup, one_record_a_line=one_record_a_line))

    @property
    def totals(self):
        return [cart.total_cents for cart in self.book.history()]
