"""The wiring of the demo's agent, which has a connection of its own as any other agent would."""

from dependency_injector import containers, providers

from upay3food_cdp.connection import Connection


class DemoContainer(containers.DeclarativeContainer):
    agents_connection = providers.Factory(Connection.open)
