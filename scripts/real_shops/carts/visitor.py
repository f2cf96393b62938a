"""A buyer with no browser, for the steps that are not read. Field names are the same in every language."""

from dataclasses import asdict
from typing import Any

import httpx
from selectolax.lexbor import LexborHTMLParser

from ..installing import SetupError
from .cart import Cart

_SENT_AS_IT_IS = "input[name]:is([type=hidden], [checked])"


class Visitor(httpx.Client):
    """`page` is the last one that was opened."""

    page: httpx.Response

    def __init__(self, url: str, cart: Cart) -> None:
        headers = {"accept-language": cart.language}
        super().__init__(base_url=url, headers=headers, follow_redirects=True, trust_env=False, timeout=120)

    def arrange(self, cart: Cart) -> Any:
        """Have a Django shop take on the cart's settings and products."""
        return self.post(self.base_url.join("/server/arrange"), json=asdict(cart)).raise_for_status().json()

    def open(self, path: str) -> None:
        self.page = self.get(path).raise_for_status()

    def submit(self, selector: str, **fields: object) -> None:
        """Send the form that the selector finds, with its hidden and ticked fields and these."""
        form = LexborHTMLParser(self.page.text).css_first(selector)
        if form is None:
            raise SetupError(f"{self.page.url} has no {selector}")
        own = {
            one.attributes["name"]: one.attributes.get("value", "on" * ("checked" in one.attributes))
            for one in form.css(_SENT_AS_IT_IS)
        }
        action = self.page.url.join(form.attributes.get("action") or "")
        self.page = self.post(action, data=own | fields).raise_for_status()
