"""Why a table says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from tavern_dice.core.errors import TavernError

Code = Literal[
    "no-key",
    "password",
    "not-allowed",
    "not-your-turn",
    "locked",
    "not-found",
    "stale",
    "closed",
    "paused",
    "table-full",
    "name-taken",
    "illegal",
    "too-large",
    "too-many",
    "not-saved",
    "damaged",
    "unavailable",
]


class Refusal(TavernError):
    """A request that changed nothing. Any other TavernError counts as the code "illegal"."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type["Refusal"], tuple[Code, str]]:
        return Refusal, (self.code, str(self))


@contextmanager
def suspecting_damage() -> Iterator[None]:
    """Around the replay of what was stored: it all played once, so any error now means that it has changed."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("damaged", "This table's saved game is damaged, and cannot be opened.") from error
