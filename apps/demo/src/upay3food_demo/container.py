"""The wiring of the practice shop and its processor, which share their records and a payment page."""

from contextlib import ExitStack

from dependency_injector import containers, providers

from upay3food_demo.checkout.hosted import HostedPage
from upay3food_demo.checkout.orders import PracticeOrder
from upay3food_demo.checkout.processor import Received, processor_app
from upay3food_demo.checkout.shop import shop_app
from upay3food_demo.serving import serve


class CheckoutContainer(containers.DeclarativeContainer):
    """The two servers. Each starts when its port is asked for, and closing `servers` stops both."""

    servers = providers.Singleton[ExitStack](ExitStack)
    received = providers.Singleton(list[Received])
    orders = providers.Singleton(list[PracticeOrder])
    hosted_page = providers.Singleton(HostedPage)

    processor = providers.Singleton(processor_app, received, hosted_page)
    processor_port = providers.Singleton(
        ExitStack.enter_context, servers, providers.Factory(serve, processor)
    )
    shop = providers.Singleton(shop_app, processor_port, orders, hosted_page)
    shop_port = providers.Singleton(ExitStack.enter_context, servers, providers.Factory(serve, shop))
