"""The answer to making a den or a chat game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Created:
    id: str
    notice: str = ""
    """Anything that its maker should be told."""
