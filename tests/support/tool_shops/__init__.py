"""Shops that take orders over MCP. Each writes its orders to a file, by which tests judge it."""

import json


class OrderTable:
    def __init__(self, path):
        self.path = path

    def add(self, **order):
        with self.path.open("a", encoding="utf-8") as file:
            print(json.dumps(order), file=file)
        return f"A-{len(self.rows()) + 1000}"

    def rows(self):
        lines = self.path.read_text("utf-8").splitlines() if self.path.exists() else []
        return list(map(json.loads, lines))
