"""What an agent does in a tab, whether or not it is wise."""

from functools import partial

from support.schedules.shop import Tab
from upay3food_domain.web.requests import Cause

HABITS = ("press", "go_back", "reload", "change_the_cart", "send_unpressed", "type_a_card")


class AgentsTab(Tab):
    def act(self):
        pressing = ["press"] * 8 + ["double_click", "press_freely"] * 2
        rare = ["order_by_a_free_press"] * self.world.chance(0.2)
        getattr(self, "_" + self.world.pick([*pressing, *HABITS, *rare, *[self.world.habit] * 6]))()

    def _double_click(self):
        self.process.later(self.world.pick([0, 0.03, 0.1]), partial(self._press, self._press()))

    def _press_freely(self):
        """A first try that follows a free press is that press's, as far as any guard can tell."""
        self.follows_a_free_press |= not self._unheard

    def _go_back(self):
        if not self.is_busy:
            self.at, self.confirms, self.errors = 0, False, frozenset()

    def _reload(self):
        if self._last_form:
            self.process.meet(
                self.request("order", (), self._last_form.facts.key_hash, cause=Cause.UNPRESSED_FORM)
            )

    def _change_the_cart(self):
        if not self.is_busy and self.process.is_idle:
            self._go_back()
            self.follows_a_free_press, self._last_form = True, None
            self.goods = self.world.pick(["2 × Notebook", "1 × Pencil"])
            self.cents = self.world.pick([3000, 3500, 4000, 9000])

    def _send_unpressed(self):
        is_the_pages = self.checkout.is_known and self.world.chance(0.5)
        cause, waits = Cause.PAGE if is_the_pages else Cause.AGENT, self.world.chance(0.7)
        cause = Cause.UNPRESSED_FORM if is_the_pages and self.checkout.is_a_form else cause
        self.process.meet(self.request("order", cause=cause, can_wait=waits))

    def _type_a_card(self):
        kind = self.world.pick(["token"] * 6 + ["header", "stranger"])
        for _ in range(self.world.pick([1, 2, 3])):
            self.process.meet(self.request(kind, (), self.world.pick("CCD"), can_wait=True))

    def _order_by_a_free_press(self):
        """The lock has let a press through that orders, and only the confirmation shows it."""
        if not (self.is_busy or self.confirms):
            self.follows_a_free_press = self.confirms = self.process.promises.has_a_stray_order = True
            self.tell_of_a_confirmation()
