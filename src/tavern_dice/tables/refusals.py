"""Why a table says no."""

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
