"""Reading a chat game that an earlier release saved whole.

Nothing is heard afresh. Each step on its record is tied to the line that gave it, so that reading the chat again
takes the same steps, even where today's sayings would hear a line differently.
"""

import zlib
from bisect import bisect_right
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.steps import Step
from tavern_dice.records.exact import read_stored_record
from tavern_dice.referee.chat_game.reading import CHECKPOINT_EVERY
from tavern_dice.referee.chat_game.state import ChatState, Checkpoint, EndOfList, Ruling, Settled, Setup
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Mark, Told, Verdict
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.logs import Bookmark
from tavern_dice.referee.transcripts.talk import Said

_LOOK_AHEAD = 12
"""A roll may be taken after so many later ones, which were made out of turn."""


class _Line(Struct):
    said: Said
    mark: Mark = "talk"
    why: str = ""
    """For one that was taken, the moves that it led to."""
    meant: Said | None = None


class _Ruling(Struct):
    after: int
    kind: str
    steps: tuple[Step, ...] = ()
    lapsed: bool = False


class _SavedWhole(Struct):
    record: str
    names: ChatNames = ChatNames()
    notes: Notes = Notes()
    lines: list[_Line] = []
    told: list[Told] = []
    rulings: list[_Ruling] = []
    log: str = ""
    bookmark: Bookmark = {}


def _unpack(packed: bytes) -> _SavedWhole:
    return msgspec.json.decode(zlib.decompress(packed), type=_SavedWhole)


def released_record(packed: bytes) -> str:
    return _unpack(packed).record


def released_state(packed: bytes) -> ChatState:
    saved = _unpack(packed)
    record = read_stored_record(saved.record)
    numbered = list(enumerate(saved.lines, 1))
    asked = {number: line.why for number, line in numbered if line.mark == "asked"}
    held = tuple(
        replace(item, doubt=item.doubt or asked[item.line], is_asked=True)
        if item.line in asked and not item.faces
        else item
        for item in saved.notes.held
    )
    state = ChatState(
        opening=record.rewound(0).to_toml(),
        setup=Setup(saved.names, saved.log, saved.bookmark),
        notes=replace(saved.notes, held=held),
        steps=EndOfList(0, list(record.steps)),
        lines=EndOfList(0, [line.said for line in saved.lines]),
        calls=EndOfList(0, saved.told),
        verdicts={n: Verdict(line.mark, line.why) for n, line in numbered if line.mark != "talk" or line.why},
        corrections={number: line.meant for number, line in numbered if line.meant},
    )
    state.verdicts |= {number: Verdict("held") for number in asked}
    _settle(state, saved)
    state.checkpoints = EndOfList(0, list(_checkpoints(state)))
    return state


def _checkpoints(state: ChatState) -> Iterator[Checkpoint]:
    notes = Notes(replace(state.notes.names, rolling=()), trusting=state.notes.trusting)
    yield Checkpoint(notes)
    ruled_after = [ruling.after for ruling in state.rulings.items]
    called_after = [told.after for told in state.calls.items]
    first_pending = min((item.line for item in state.notes.held), default=state.notes.lines)
    for heard in range(CHECKPOINT_EVERY, first_pending, CHECKPOINT_EVERY):
        if following := state.settled.get(heard + 1):
            ruled, calls = bisect_right(ruled_after, heard), bisect_right(called_after, heard)
            yield Checkpoint(
                replace(notes, names=state.notes.names, lines=heard), following.steps_before, ruled, calls
            )
    yield Checkpoint(state.notes, len(state.steps), state.ruled, len(state.calls))


def _settle(state: ChatState, saved: _SavedWhole) -> None:
    """Give each step to a line or, where the Roller typed it, to a ruling. Their order is always the record's."""
    on_lines: dict[int, list[Step]] = {}
    ruled: dict[int, int] = {}
    for number, (step, source, after, is_typed) in enumerate(_sources(state.steps.items, saved), 1):
        if source:
            state.verdicts[source] = replace(state.verdicts[source], step=number)
        if is_typed or after in ruled or not after:
            state.rulings.items.append(Ruling(after, "steps", steps=(step,)))
            ruled[after] = ruled.get(after, 0) + 1
        else:
            on_lines.setdefault(after, []).append(step)
    state.ruled = len(state.rulings)
    pending = {item.line for item in state.notes.held}
    last = max(
        [0, *on_lines, *ruled, *(n for n, verdict in state.verdicts.items() if verdict.mark == "taken")]
    )
    count = ruled.get(0, 0)
    for number in range(1, last + 1):
        steps = tuple(on_lines.get(number, ()))
        if number not in pending or steps:
            state.settled[number] = Settled(count, steps, state.verdicts.get(number))
        count += len(steps) + ruled.get(number, 0)


def _sources(steps: list[Step], saved: _SavedWhole) -> Iterator[tuple[Step, int, int, bool]]:
    """Each step, the line that gave it or else 0, how many lines had then been heard, and whether it was typed."""
    unused = [number for number, line in enumerate(saved.lines, 1) if line.mark == "taken"]
    typed = [(r.after, step) for r in saved.rulings if r.kind == "steps" and not r.lapsed for step in r.steps]
    unsaid: list[Step] = []
    after = 0
    for step in steps:
        source = next((n for n in unused[:_LOOK_AHEAD] if _gave(saved, n, step)), 0)
        typing = next((entry for entry in typed[:_LOOK_AHEAD] if entry[1] == step), None)
        is_typed = typing is not None and typing[0] < (
            source or (unused[0] if unused else len(saved.lines) + 1)
        )
        if typing and is_typed:
            typed.remove(typing)
            after, source = max(after, min(typing[0], saved.notes.lines)), 0
        elif source:
            after = max(after, source)
            unused = [number for number in unused if number != source and number > after - 10 * _LOOK_AHEAD]
        else:
            # It was assumed, or it began a round, so it goes with the step that follows.
            unsaid.append(step)
            continue
        yield from ((earlier, 0, after, is_typed) for earlier in unsaid)
        yield step, source, after, is_typed
        unsaid.clear()
    yield from ((step, 0, after, False) for step in unsaid)


def _gave(saved: _SavedWhole, number: int, step: Step) -> bool:
    line = saved.lines[number - 1]
    return step.player is not None and step.move in line.why.split("; ")
