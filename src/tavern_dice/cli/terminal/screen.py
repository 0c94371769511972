"""The terminal itself. Nothing shown here is ever read as markup."""

import os
import sys
import time
from collections import deque
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.text import Text

from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.parsing.faces import names_dice
from tavern_dice.parsing.pastes import gather


def own_command() -> str:
    """How this program was started, for hints that can be pasted. run.py says when it was through it."""
    return os.environ.get("TAVERN_DICE_COMMAND", "tavern-dice")


class Screen:
    def __init__(self, paced: bool = False) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.console.width = min(self.console.width, 100)
        self.unicode = self.console.encoding.startswith("utf")
        self._paced = paced and self.console.is_terminal
        self._unread: deque[str] = deque()

    def say(self, text: RenderableType = "", style: str = "") -> None:
        self.console.print(text, style=style or None)

    def say_whole(self, text: str, style: str = "") -> None:
        """A line that must survive copying, such as a path, so it is never broken."""
        self.console.print(text, style=style or None, soft_wrap=True)

    def pause(self, seconds: float) -> None:
        if self._paced:
            time.sleep(seconds)

    def ask(self, prompt: str) -> str:
        """One answer: a line, or the several of a pasted roll. EOFError when there is no more."""
        first = self._line(prompt)
        if first is None:
            raise EOFError
        if not ("@" in first or first.endswith(":") or names_dice(first)):
            return first
        return gather(first, lambda: self._line(prompt and "(the rest of it, or Enter)"), self._unread)

    def _line(self, prompt: str) -> str | None:
        if self._unread:
            return self._unread.popleft()
        if sys.stdin is None:
            return None
        if prompt and sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Importing it gives input() arrow keys and history.
            try:
                return input(f"{prompt} ").strip()
            except EOFError:
                return None
        if prompt:
            self.console.print(Text(f"{prompt} "), end="")
        line = sys.stdin.readline()
        if not line:
            return None
        answer = line.lstrip("\ufeff").strip()
        if prompt:
            # Piped answers are not echoed by a terminal, and the transcript makes no sense without them.
            self.say("".join(filter(str.isprintable, answer[:MAX_STEP_LENGTH])))
        return answer

    def confirm(self, question: str) -> bool:
        while True:
            answer = self.ask(f"{question} (yes/no)").lower()
            if answer in ("y", "yes", "n", "no"):
                return answer.startswith("y")
            self.say("Answer yes or no first.", "yellow")
