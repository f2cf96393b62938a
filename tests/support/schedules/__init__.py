"""Seeded schedules for the state machine: guards that share a ledger, and the truth that they cannot see."""

from collections import Counter
from unittest.mock import patch

from support.schedules.world import World
from upay3food_domain.checkout.machine import table


def simulate(seeds, **traits):
    """How often each row of the table was applied, and each thing of note happened."""
    seen, row_for = Counter(), table.row_for

    def counted(stage, event):
        seen[stage, type(event)] += 1
        return row_for(stage, event)

    with patch.object(table, "row_for", counted):
        for seed in seeds:
            try:
                World(seed, seen, **traits).run()
            except AssertionError as error:
                raise AssertionError(f"seed {seed}: {error}") from error
    return seen
