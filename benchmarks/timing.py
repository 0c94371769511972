"""Timing, and saying whether a goal was met."""

import time
from collections.abc import Callable


def cpu_seconds(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than they do the clock."""
    start = time.process_time()
    work()
    return time.process_time() - start


def verdict(what: str, figures: str, ratio: float, *, least: float = 0, most: float = float("inf")) -> bool:
    met = least <= ratio <= most
    goal = f"at least {least:g}" if least else f"at most {most:g}"
    print(f"  {what}: {figures}; ratio {ratio:.3g}, goal {goal}: {'met' if met else 'MISSED'}", flush=True)
    return met
