"""What an import added, and what it could not read."""

from upay3food.showing.language import say
from upay3food.showing.phrases import counted
from upay3food_domain.prices.backup.records import BadRow, Imported, UnreadableFile

_REFUSALS = {
    "too_large": "o arquivo é grande demais; importe-o em partes",
    "not_text": "o arquivo não é texto; use o zip do iFood, o pedidos.csv dele ou um .jsonl nosso",
    "bad_zip": "o zip está danificado ou tem senha; extraia-o e use o pedidos.csv",
    "no_table": "não há pedidos.csv nele; se for uma planilha, salve-a como CSV",
    "no_columns": "nenhuma linha traz as colunas restaurante, data_pedido, valor e status; use o pedidos.csv "
    "do iFood ou um .jsonl nosso",
}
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
    "amount": ("“{}” is not a clear amount; write it like 32,98", "“{}” não é um valor claro; use 32,98"),
    "status": (
        "the status “{}” is neither CONCLUDED nor CANCELLED",
        "o status “{}” não é CONCLUDED nem CANCELLED",
    ),
    "record": ("a record is damaged ({})", "um registro está danificado ({})"),
}


def summary(added: Imported) -> str:
    if added == Imported(0, 0, 0, 0, 0, 0, ()):
        return say(
            "The file holds no order or cart, and nothing new.",
            "O arquivo não traz pedido, sacola nem nada novo.",
        )
    counts = [
        (added.orders, "order", "pedido"),
        (added.carts, "cart", "sacola"),
        (added.menus, "menu", "cardápio"),
        (added.item_prices, "item price", "preço"),
    ]
    things = ", ".join(counted(*count) for count in counts if count[0])
    sentences = [
        say(f"Imported {things}.", f"Importado: {things}.") if things else say("Nothing new.", "Nada novo.")
    ]
    others = {
        say("Already known", "Já conhecidos"): added.known,
        say("Cancelled, so not counted", "Cancelados, que não contam"): added.cancelled,
        say("Could not be read", "Não lidos"): len(added.problems),
    }
    return " ".join(sentences + [f"{what}: {count}." for what, count in others.items() if count])


def problem(row: BadRow) -> str:
    return f"{say('line', 'linha')} {row.line}: {say(*_FAULTS[row.fault]).format(row.value)}"


def refusal(error: UnreadableFile) -> str:
    return say(str(error), _REFUSALS[error.code])
