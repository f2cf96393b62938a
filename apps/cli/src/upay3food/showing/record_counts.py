"""How many records an import added or an export wrote, in words."""

from upay3food_domain.prices.backup.records import Imported
from upay3food_domain.prices.holdings import Holdings
from upay3food_messages import say


def record_counts(records: Imported | Holdings) -> str:
    counts = {
        "count.orders": records.orders,
        "count.carts": records.carts,
        "count.menus": records.menus,
        "count.item_prices": records.item_prices,
        "count.targets": records.targets,
    }
    return ", ".join(say(code, count=count) for code, count in counts.items() if count)


def import_summary(added: Imported) -> str:
    new = record_counts(added)
    others = {
        "import.known": added.known,
        "import.cancelled": added.cancelled,
        "import.not_read": added.problem_count,
    }
    if not (new or any(others.values())):
        return say("import.no_records")
    sentences = [say("import.added", records=new) if new else say("import.nothing_new")]
    return " ".join(sentences + [say(code, number=number) for code, number in others.items() if number])
