"""What a page's menu and its open dish add to the record, and to the report."""

from dataclasses import dataclass, replace

from upay3food_domain.clock import Clock
from upay3food_domain.prices.forgotten import Forgotten, Visit
from upay3food_domain.prices.menu_memory import MenuMemory
from upay3food_domain.prices.menus import SeenMenu, worth_keeping
from upay3food_domain.prices.ranking import as_its_card, place_dish
from upay3food_domain.prices.report import PageReport
from upay3food_domain.prices.report_comparisons import service_fees
from upay3food_domain.prices.stores import ObservationStore
from upay3food_domain.prices.targets import Targets
from upay3food_domain.reading.page_reading import Menu


@dataclass(frozen=True, slots=True)
class MenuPages:
    """Records a page's menu, and reports on it."""

    menus: MenuMemory
    carts: ObservationStore
    targets: Targets
    forgotten: Forgotten
    clock: Clock

    def add_to(self, report: PageReport, visit: Visit, save: bool, imported: bool) -> PageReport:
        page = visit.page
        menu = self.menus.completed(page, page.menu) if page.menu and page.menu.items else None
        if menu:
            report = self._with_targets(replace(report, menu_to_rank=menu), menu)
            if save and self.forgotten.holds_back(visit, menu=True):
                report = replace(report, menu_forgotten=True)
            elif save:
                report = replace(report, menu_remembered=self.menus.remember(page, menu, imported=imported))
                self.forgotten.recorded(visit)
        if page.dish:
            menu = menu or self.menus.of(page) or Menu(())
            dish = as_its_card(page.dish, menu)
            others = tuple(item for item in menu.items if item.id != dish.id)
            prices = self.menus.histories(page, replace(menu, items=(dish, *others)), dish)
            return replace(report, dish=place_dish(dish, menu), item_prices=prices)
        if menu and not page.quote:
            return replace(report, item_prices=self.menus.histories(page, menu, None))
        return report

    def _with_targets(self, report: PageReport, menu: Menu) -> PageReport:
        page = report.reading
        if page.quote or page.merchant is None or not (targets := self.targets.all()):
            return report
        from upay3food_domain.prices.search.target_prices import targets_met

        seen = SeenMenu(page.source, page.merchant, worth_keeping(menu), page.observed_at, page.observed_at)
        return replace(report, targets=(*targets_met(targets, seen, service_fees(self.carts), self.clock()),))
