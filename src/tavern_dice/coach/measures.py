"""What the lab counts of one game, beyond its coin."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct

from tavern_dice.core.events import Event

Counted = Mapping[str, type[Event] | Callable[[Event], bool]]
"""By name, a kind of event or a test of one. The lab gives the share of rounds that held it."""


class Measures(Struct, frozen=True):
    events: Counted = {}
    has_turns: bool = False
    """One player rolls at a time, so the lab also reports who gets to, and whether their choices are close."""

    def names(self, events: Sequence[Event]) -> Iterator[str]:
        kinds = set(map(type, events))
        for name, test in self.events.items():
            if test in kinds if isinstance(test, type) else any(map(test, events)):
                yield name
