"""A shop with the names of iFood's tools. Its cart has a shape of our own, since iFood's is not known."""

import json
import time
import uuid

from mcp.server.mcpserver import MCPServer


def food_shop(table):
    server, carts = MCPServer("food", log_level="CRITICAL"), {}

    def tool(function):
        return server.tool(structured_output=False)(function)

    @tool
    def createCart() -> str:
        carts[name := uuid.uuid4().hex] = {"items": [], "payment": None}
        return json.dumps({"cartId": name})

    @tool
    def addItemToCart(cartId: str, name: str, price: float) -> str:
        carts[cartId]["items"].append({"name": name, "price": price})
        return "Added."

    @tool
    def setCartPayment(cartId: str, method: str) -> str:
        """The cart does not show it."""
        carts[cartId]["payment"] = method
        return "Set."

    @tool
    def getCart(cartId: str) -> str:
        items = carts[cartId]["items"]
        return json.dumps({"items": items, "total": sum(i["price"] for i in items), "updatedAt": time.time()})

    @tool
    def submitOrder(cartId: str, userConsent: bool) -> str:
        names = [item["name"] for item in carts[cartId]["items"]]
        if "sold out" in names:
            return json.dumps({"error": "ITEM_UNAVAILABLE"})
        number = table.add(cart=cartId, items=names)
        if "crash" in names:
            raise RuntimeError
        return json.dumps({"orderId": number})

    return server
