"""Where Tavern Dice keeps what it saves."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("TAVERN_DICE_DATA") or user_data_path("tavern-dice", appauthor=False))
