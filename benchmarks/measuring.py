"""How every benchmark measures: contenders take turns, and their medians are compared."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """`target` bounds `ours / theirs`. With no peer, `theirs` is None and `target` bounds `ours` itself."""

    work: str
    beside: str
    ours: float
    theirs: float | None
    unit: str
    target: float | None

    @property
    def figure(self) -> float:
        return self.ours if self.theirs is None else self.ours / self.theirs

    @property
    def met(self) -> bool:
        return self.target is None or self.figure <= self.target


def interleaved(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Each contender's median wall time in milliseconds, after one round of warming up."""
    return interleaved_figures({name: _timed(work) for name, work in contenders.items()}, rounds)


def interleaved_figures(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The same for contenders that measure themselves. Who goes first changes every round."""
    names = list(contenders)
    samples: dict[str, list[float]] = {name: [] for name in names}
    for turn in range(rounds + 1):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            samples[name].append(contenders[name]())
    return {name: statistics.median(figures[1:]) for name, figures in samples.items()}


def _timed(work: Callable[[], object]) -> Callable[[], float]:
    def run() -> float:
        gc.collect()
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return run
