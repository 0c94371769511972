"""Who has a table open. It is never stored, so each process knows only of its own pages."""

import math
import time
from collections.abc import Callable, Hashable, Iterable

from tavern_dice.table.keys import Caller
from tavern_dice.table.views.messages import Company

SILENT_SECONDS = 10.0
"""A page in view speaks every few seconds, so one that is silent for this long has dropped."""
RELOAD_SECONDS = 2.0


class Presence:
    """It has no timer: a page's silence is noticed when another page speaks."""

    def __init__(self, clock: Callable[[], float] = time.monotonic, expected: Iterable[str] = ()) -> None:
        """The `expected` are away until their page speaks."""
        self.company = Company(away=tuple(sorted(expected)))
        self.listeners: set[Callable[[], None]] = set()
        self._clock = clock
        self._host_left = clock()
        self._pages: dict[Hashable, tuple[Caller, bool, float]] = {}
        """Whose each is, whether it is editing the rules, and until when it counts."""

    @property
    def host_here(self) -> bool:
        return any(caller.host and until > self._clock() for caller, _, until in self._pages.values())

    @property
    def host_gone_for(self) -> float:
        """In seconds. A table that has only now been loaded counts from then, so that a restart convicts nobody."""
        untils = [until for caller, _, until in self._pages.values() if caller.host]
        return self._clock() - max([self._host_left, *untils])

    def hear(self, page: Hashable, caller: Caller, editing: bool, beating: bool) -> None:
        """A page that is not `beating` counts until it closes."""
        if caller.host or caller.seats:
            until = self._clock() + SILENT_SECONDS if beating else math.inf
            self._pages[page] = caller, editing and caller.host, until
        else:
            self._pages.pop(page, None)
        self._count()

    def close(self, page: Hashable) -> None:
        if page in self._pages:
            caller, _, until = self._pages[page]
            self._pages[page] = caller, False, min(until, self._clock() + RELOAD_SECONDS)
            self._count()

    def _count(self) -> None:
        now = self._clock()
        was = self.company
        lapsed = [until for caller, _, until in self._pages.values() if caller.host and until <= now]
        self._host_left = max([self._host_left, *lapsed])
        self._pages = {page: about for page, about in self._pages.items() if about[2] > now}
        here = {name for caller, _, _ in self._pages.values() for name in caller.seats}
        away = {*was.here, *was.away} - here
        editing = any(editing for _, editing, _ in self._pages.values())
        self.company = Company(tuple(sorted(here)), tuple(sorted(away)), editing)
        if self.company != was:
            for listener in self.listeners:
                listener()
