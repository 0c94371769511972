"""Putting together a roll that is pasted as several lines.

Only the text says whether more is coming, since no portable call tells whether a terminal has more waiting.
"""

import re
from collections import deque
from collections.abc import Callable

from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.parsing.rollers import undecorated

MAX_LINES = 60

_MENTION = re.compile(r"<?@.{1,100}🎲")
_RESULT = re.compile(r"(?i)(?:^|: )\d{0,3}d\d{1,3} \([\d, ]+\)$")
_TOTAL = re.compile(r"(?i)total ?:")
_ROLLING = re.compile(r"(?i)(?:^|: ?)rolling \d{0,3}d\d{1,3}(?: [^\d()=*.!?]{1,60})?[\d+()= ]*$")
_TOKENS = re.compile(r"[\d+()= ]*")


def gather(first: str, next_line: Callable[[], str | None], unread: deque[str]) -> str:
    """A line, with those that finish its roll. One that proves to be something else goes to `unread`."""
    lines = [first]
    while len(lines) < MAX_LINES and (belongs := _awaited(lines)):
        line = next_line()
        if line is None:
            break
        if not belongs(undecorated(line)):
            if line.strip():
                unread.appendleft(line)
            break
        lines.append(line)
    return "\n".join(lines).strip()


def _awaited(lines: list[str]) -> Callable[[str], object] | None:
    """What the next line must be like, if these are the start of Avrae's or Roll20's roll."""
    last, text = (undecorated(part[:MAX_STEP_LENGTH]) for part in (lines[-1], " ".join(lines)))
    if _MENTION.fullmatch(last):
        return lambda line: re.search(r"(?i)\dd\d", line)
    if len(lines) == 1 and last.endswith(":"):
        return _ROLLING.match
    if _RESULT.search(last):
        return _TOTAL.match
    if _ROLLING.search(text) and not re.search(r"= ?\d+$", text):
        # Blank lines may part the tokens, but two in a row are someone pressing Enter.
        return lambda line: _TOKENS.fullmatch(line) and (line or last)
    return None
