"""A checkout of a few lines, in a real browser whose guard asks a real relay. `PLACED` marks an order."""

from support.waiting import wait_until
from upay3food_domain import Money

SUMMARY = """<section id=summary><h2>Seu pedido</h2>
<ul><li><span>1x Açaí 700ml</span> <span>R$ 31,99</span></li></ul>
<div><span>Subtotal</span> <span>R$ 31,99</span></div>
<div><span>Taxa de serviço</span> <span id=fee>R$ 0,99</span></div>
<div><span>Total</span> <span id=total>R$ 32,98</span></div></section>"""
RAISE_THE_TOTAL = "(fee.textContent = 'R$ 60,99', total.textContent = 'R$ 92,98')"
THANKS = "<h1>Pedido confirmado</h1><p>Pedido nº 7001</p>"
HEAD = """<!doctype html><html lang="pt-BR"><meta charset="utf-8"><link rel="icon" href="data:,">
<script>
let settled = 0;
const send = (url, options) =>
  fetch(url, options).then((r) => r.status, () => "failed").finally(() => settled++);
const post = (url) => send(url, {method: "POST", body: Math.random()});
const order = (more = '&answer={"order_number":"7001"}') => post("/close?PLACED" + more);
</script><body>"""


def button(script="order()", caption="Fazer pedido"):
    return f"<button id=go>{caption}</button><script>go.onclick = async () => {{ {script} }}</script>"


def form(action="/obrigado?PLACED", fields="", caption="Fazer pedido"):
    return f"<form id=f method=post action='{action}'>{fields}<button id=go>{caption}</button></form>"


class LockedShop:
    def __init__(self, shops, name, page, owner, start):
        self.shops, self.name, self.page, self.owner = shops, name, page, owner
        self._start, self.guard, self._read = start, None, 0
        shops.pages, shops.received[:] = {"/obrigado": HEAD + THANKS}, []

    @property
    def orders(self):
        return self.shops.count("PLACED")

    def url(self, path):
        return self.shops.url(self.name, path)

    def serve(self, path, markup):
        self.shops.pages[path] = HEAD + markup

    def open(self, markup, path="/checkout", summary=SUMMARY):
        self.serve(path, summary + markup)
        self.page.goto(self.url(path))
        self.page.evaluate("Promise.resolve(window.ready).then(() => 0)")

    def lock(self, **options):
        """Put the browser under a new guard, as a restart would."""
        self.guard, self._read = self._start(**options), 0

    def until(self, condition, what):
        """Playwright starts a new tab only while it is being called."""
        return wait_until(lambda: self.page.wait_for_timeout(1) or condition(), what, timeout=30)

    def next(self, *kinds):
        """The next event of these kinds, or by default the next outcome, as `--json` prints it."""

        def found():
            events = [event.to_dict() for event in self.guard.events.so_far()]
            wanted = kinds or ("failed", "ordered", "relayed", "refused")
            return [
                (at, each) for at, each in enumerate(events) if at >= self._read and each["event"] in wanted
            ]

        try:
            at, event = self.until(found, f"the next event of {kinds}")[0]
        except AssertionError as error:
            error.add_note(f"So far: {[event.to_dict() for event in self.guard.events.so_far()]}")
            raise
        self._read = at + 1
        return event

    def word(self):
        event = self.next()
        return event.get("reason", event["event"])

    def approve(self, total=None):
        asked = self.next("approval_needed")["purchase_id"]
        self.owner.approve(asked, total=total and Money.parse(total))
        return asked

    def deny(self):
        self.owner.deny(self.next("approval_needed")["purchase_id"])

    @property
    def purchases(self):
        return [each for each in self.owner.purchases() if f"//{self.name}." in each["merchant"]]
