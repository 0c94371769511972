"""The terminal itself. Nothing shown here is ever read as markup."""

import os
import sys
import time
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.text import Text

from tavern_dice.core.limits import MAX_STEP_LENGTH


def own_command() -> str:
    """How this program was started, for hints that can be pasted. run.py says when it was through it."""
    return os.environ.get("TAVERN_DICE_COMMAND", "tavern-dice")


class Screen:
    def __init__(self, paced: bool = False) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.console.width = min(self.console.width, 100)
        self.unicode = self.console.encoding.startswith("utf")
        self._paced = paced and self.console.is_terminal

    def say(self, text: RenderableType = "", style: str = "") -> None:
        self.console.print(text, style=style or None)

    def say_whole(self, text: str) -> None:
        """A line that must survive copying, such as a path, so it is never broken."""
        self.console.print(text, soft_wrap=True)

    def pause(self, seconds: float) -> None:
        if self._paced:
            time.sleep(seconds)

    def ask(self, prompt: str) -> str:
        """One line of input. EOFError when there is no more."""
        if sys.stdin is None:
            raise EOFError
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() arrow keys and history.
            return input(f"{prompt} ").strip()
        self.console.print(Text(f"{prompt} "), end="")
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        answer = line.lstrip("\ufeff").strip()
        # Piped answers are not echoed by a terminal, and the transcript makes no sense without them.
        self.say("".join(filter(str.isprintable, answer[:MAX_STEP_LENGTH])))
        return answer

    def confirm(self, question: str) -> bool:
        while True:
            answer = self.ask(f"{question} (yes/no)").lower()
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")
