"""What an import or an export did, and what it could not."""

from upay3food.showing.language import say
from upay3food.showing.phrases import counted
from upay3food_domain.prices.backup.records import BadRow, Imported
from upay3food_domain.prices.holdings import Holdings

_FAULTS = {
    "cells": ("“{}” does not have the header's columns", "“{}” não tem as colunas do cabeçalho"),
    "shop": ("it names no shop", "falta o restaurante"),
    "date": (
        "“{}” is not a date; write it like 2026-12-03 18:51",
        "“{}” não é uma data; use 2026-12-03 18:51",
    ),
    "ambiguous_date": (
        "in “{}” either number could be the month; write it like 2026-12-03 18:51",
        "em “{}” não dá para saber qual é o mês; use 2026-12-03 18:51",
    ),
    "future_date": ("“{}” is in the future; correct the date", "“{}” está no futuro; corrija a data"),
    "amount": ("“{}” is not a clear amount; write it like 32,98", "“{}” não é um valor claro; use 32,98"),
    "status": (
        "the status “{}” is neither CONCLUDED nor CANCELLED",
        "o status “{}” não é CONCLUDED nem CANCELLED",
    ),
    "record": ("a record is damaged ({})", "um registro está danificado ({})"),
}


def things(some: Imported | Holdings) -> str:
    counts = [
        (some.orders, "order", "pedido"),
        (some.carts, "cart", "sacola"),
        (some.menus, "menu", "cardápio"),
        (some.item_prices, "item price", "preço"),
        (some.targets, "target", "alvo"),
    ]
    return ", ".join(counted(*count) for count in counts if count[0])


def summary(added: Imported) -> str:
    if not any(added.to_dict().values()):
        return say(
            "The file holds no order or cart, and nothing new.",
            "O arquivo não traz pedido, sacola nem nada novo.",
        )
    new = things(added)
    sentences = [say(f"Imported {new}.", f"Importado: {new}.") if new else say("Nothing new.", "Nada novo.")]
    others = {
        say("Already known", "Já conhecidos"): added.known,
        say("Cancelled, so not counted", "Cancelados, que não contam"): added.cancelled,
        say("Could not be read", "Não lidos"): added.problem_count,
    }
    return " ".join(sentences + [f"{what}: {count}." for what, count in others.items() if count])


def problem(row: BadRow) -> str:
    return f"{say('line', 'linha')} {row.line}: {say(*_FAULTS[row.fault]).format(row.value)}"
