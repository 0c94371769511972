"""Making whole a selection that begins below its first heading, or in the middle of a line."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from tavern_dice.referee.transcripts.talk import Said, plain_words

_MOST_CUT = 12
_MOST_SEARCHED = 2000


def with_its_beginning(old: Sequence[Said], new: Sequence[Said]) -> list[Said]:
    """The paste, with any nameless lines at its start replaced by the lines of `old` that they were cut from."""
    nameless = len(list(takewhile(_has_no_heading, new[:_MOST_CUT])))
    for count in range(max(1, nameless), 0, -1):
        if found := _cut_from(old[-_MOST_SEARCHED:], new, count):
            # What follows under the same heading is the same speaker's.
            following = [_said_by(found[-1], said) for said in new[count:nameless]]
            return [*found, *following, *new[max(count, nameless) :]]
    unknown = [replace(said, guessed=True) for said in new[:nameless]]
    return [*unknown, *new[nameless:]]


def _has_no_heading(said: Said) -> bool:
    return not (said.speaker or said.when)


def _cut_from(old: Sequence[Said], new: Sequence[Said], count: int) -> list[Said]:
    """The lines that end as the first `count` of the paste do, and that the chat goes on from as the paste does."""
    cut = "".join(map(_squeezed, new[:count])).lstrip(":")
    last = _squeezed(new[count - 1]).lstrip(":")
    is_named = not _has_no_heading(new[0])
    following = _squeezed(new[count]) if count < len(new) else None
    for end in range(len(old), 0, -1):
        is_at_the_end = end == len(old) and not is_named
        goes_on_alike = end < len(old) and _squeezed(old[end]) == following
        is_whole_paste = following is None and not is_named
        if not (is_at_the_end or goes_on_alike or is_whole_paste) or not last:
            continue
        lines = _ending_with(old[max(0, end - count) : end], cut)
        if not lines or (new[0].speaker or "") not in (lines[0].speaker or ""):
            continue
        if is_named:
            return [replace(lines[0], when=new[0].when or lines[0].when)]
        # Words alone do not show that it is the same line, so they do not earn its time stamp.
        return lines if is_at_the_end or goes_on_alike else [replace(said, when="") for said in lines]
    return []


def _ending_with(lines: Sequence[Said], cut: str) -> list[Said]:
    """The fewest of the last of these lines that end with these words."""
    words = ""
    for start in reversed(range(len(lines))):
        words = _squeezed(lines[start]) + words
        if words.endswith(cut):
            return list(lines[start:])
    return []


def _squeezed(said: Said) -> str:
    """A roll that took several lines is one line of chat, so spaces and line breaks do not count."""
    return plain_words(said).replace(" ", "")


def _said_by(above: Said, said: Said) -> Said:
    is_under_a_heading = bool(above.when) and not above.guessed
    return replace(above, text=said.text, guessed=not is_under_a_heading, asker=said.asker, asked_for="")
