"""The answer to saving a den, or beginning a chat game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SavedAs:
    id: str
    notice: str = ""
    """Anything that its maker should be told."""
