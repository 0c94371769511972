"""A refereed game that keeps its chat, so that any line can be put right and the rest read again."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, counted, quoted
from tavern_dice.core.steps import Step
from tavern_dice.records.exact import read_stored_record
from tavern_dice.records.record import Record
from tavern_dice.referee.causes import why_nothing
from tavern_dice.referee.chat_names import ChatNames
from tavern_dice.referee.logs import Bookmark
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Mark, Referee, Voice
from tavern_dice.referee.speech import Reading
from tavern_dice.referee.talk import Said, roll_in
from tavern_dice.referee.typed import typed_steps
from tavern_dice.table.refusals import Refusal

MOST_LINES = 50_000
MOST_RULINGS = 5000
_MOST_OVERLAPS = 200


class Line(Struct, omit_defaults=True):
    said: Said
    mark: Mark = "talk"
    why: str = ""
    meant: Said | None = None
    """What the Roller has put in its place."""


class Told(Struct, frozen=True, array_like=True):
    after: int
    """How many lines had been heard."""
    voice: Voice
    text: str


class Ruling(Struct, frozen=True, omit_defaults=True):
    after: int
    kind: Literal["answer", "always", "steps", "undo"]
    line: int = 0
    """The one that was asked about."""
    label: str | None = None
    """The answer, or None for "it does not count"."""
    steps: Reading = ()
    """Those to take, or the last that was taken before an undo."""
    lapsed: bool = False
    """The game no longer comes to it. It is kept in case a correction is put back."""


class ChatGame(Struct, omit_defaults=True):
    """The record is what counts. It is only worked out afresh when the Roller changes what was heard."""

    record: str
    names: ChatNames = ChatNames()
    """As the Roller gave them. The notes add what the referee has learnt."""
    notes: Notes = Notes()
    lines: list[Line] = []
    told: list[Told] = []
    rulings: list[Ruling] = []
    ruled: int = 0
    """How many rulings have had their turn. The rest wait for the chat to reach them again."""
    log: str = ""
    """The path that is being followed."""
    bookmark: Bookmark = {}


class _Unsaved:
    """The whole game is saved by whoever holds it."""

    def write(self, record: Record, comment: str) -> None:
        pass

    def add(self, steps: Sequence[Step], comment: str) -> None:
        pass


class ChatSession:
    """A chat game, opened to be looked at or changed in place."""

    def __init__(self, chat: ChatGame) -> None:
        self.chat, self.notice = chat, ""
        self.repeated = range(0)
        """Lines of the last paste that count, though they may have been pasted twice."""
        self._open(read_stored_record(chat.record), chat.notes)

    def close(self) -> ChatGame:
        return replace(self.chat, record=self.referee.record.to_toml(), notes=self.referee.notes)

    def hear(self, new: list[Said], pasted: bool) -> None:
        """What is `pasted` may begin with chat that was pasted before."""
        lines, before = self.chat.lines, len(self.referee.record.steps)
        same, sure = _overlap([line.said for line in lines], new) if pasted else (0, False)
        old, self.repeated = same * sure, range(len(lines) + 1, len(lines) + 1 + same * (not sure))
        if len(lines) + len(new) - old > MOST_LINES:
            raise Refusal("too-large", f"A game keeps {MOST_LINES:,} lines of chat at most. Start another.")
        lines += map(Line, new[old:])
        self._go_on()
        if old:
            self.notice = f"Skipped {counted(old, 'line')} that had been read before."
        elif same:
            self.notice = (
                f"That began with {counted(same, 'line')} just like the last. If said twice, all is well."
            )
        elif pasted and new and not (before or self.referee.record.steps or self.referee.question):
            self.notice = why_nothing(new, self.referee.game, self.referee.notes.names)

    def answer(self, choice: int | None, always: bool) -> None:
        question = self.referee.question
        if question is None or not (choice is None or 1 <= choice <= len(question.answers)):
            raise TavernError("There is no such answer.")
        way = question.answers[choice - 1] if choice else None
        if way and way.alias:
            return self.also_known_as(*way.alias)
        kind: Literal["always", "answer"] = "always" if always else "answer"
        return self._rule(Ruling(self._heard, kind, question.about.line, way.label if way else None))

    def step(self, typed: str) -> None:
        self._rule(Ruling(self._heard, "steps", steps=typed_steps(typed, self.referee.local)))

    def undo(self) -> None:
        self._rule(Ruling(self._heard, "undo", steps=self.referee.record.steps[-1:]))

    def correct(self, number: int, speaker: str | None, text: str | None, count: int = 1) -> None:
        """Empty text makes so many lines mere talk, and None puts them back as they were said."""
        chat = self.chat
        if not 1 <= number <= len(chat.lines):
            raise TavernError("There is no such line.")
        for line in chat.lines[number - 1 : number - 1 + count]:
            who = (speaker or line.said.speaker) if text else None
            line.meant = None if text is None else Said(who, text, trusted=True)
        chat.rulings = [ruling for ruling in chat.rulings if not number <= ruling.line < number + count]
        self._read_again(chat.names)
        if text and (line := chat.lines[number - 1]).mark in ("unread", "refused"):
            raise TavernError(
                f"{quoted(text)} is no move there. {line.why if line.mark == 'refused' else ''}".strip()
            )

    def change_rules(self, changes: Mapping[str, object]) -> None:
        """From the start, for a table that was playing by them all along."""
        was = self.referee.record.opening
        self._open(Record.begin(was.new(was.players, was.rules.changed(changes), "real")), Notes())
        self._read_again(self.chat.names)

    def also_known_as(self, speaker: str, player: str) -> None:
        self._read_again(self.chat.names.with_alias(speaker, self.referee.game.player(player).name))

    def name_a_coin(self, coin: str, worth: str) -> None:
        self._read_again(self.chat.names.with_coin(coin, worth))

    def set_thrower(self, speaker: str) -> None:
        self._read_again(replace(self.chat.names, thrower=speaker or None))

    @property
    def _heard(self) -> int:
        return self.referee.notes.lines

    def _open(self, record: Record, notes: Notes) -> None:
        self.referee = Referee(record, notes, _Unsaved(), self._tell, self._mark)
        self.referee.listen()

    def _tell(self, voice: Voice, text: str) -> None:
        # Asides and questions are shown on the lines that they are about.
        if voice in ("call", "flag"):
            self.chat.told.append(Told(self._heard, voice, text))

    def _mark(self, number: int, mark: Mark, why: str) -> None:
        line = self.chat.lines[number - 1]
        line.mark, line.why = mark, why

    def _read_again(self, names: ChatNames) -> None:
        chat = self.chat
        chat.names, chat.told, chat.ruled = names, [], 0
        chat.lines = [Line(line.said, meant=line.meant) for line in chat.lines]
        self._open(self.referee.record.rewound(0), Notes(names))
        self.referee.call_standing()
        self._go_on()

    def _rule(self, ruling: Ruling) -> None:
        if len(self.chat.rulings) >= MOST_RULINGS:
            raise Refusal("too-many", f"A game keeps {MOST_RULINGS:,} rulings at most. Start another.")
        self._apply(ruling)
        self.chat.rulings.insert(self.chat.ruled, ruling)
        self.chat.ruled += 1
        self._go_on()

    def _go_on(self) -> None:
        """Hear the chat, with each ruling where it was first made, as far as any new question."""
        chat, lapsed = self.chat, 0
        while chat.ruled < len(chat.rulings):
            ruling = chat.rulings[chat.ruled]
            self._listen(ruling.after)
            question = self.referee.question
            if self._heard < ruling.after and question and question.about.line != ruling.line:
                break
            try:
                self._apply(ruling)
                chat.rulings[chat.ruled] = replace(ruling, lapsed=False)
            except TavernError:
                chat.rulings[chat.ruled] = replace(ruling, lapsed=True)
                lapsed += not ruling.lapsed
            chat.ruled += 1
        else:
            self._listen(len(chat.lines))
        if lapsed:
            self.notice = f"Set aside {counted(lapsed, 'ruling')} of yours that the game no longer comes to."

    def _listen(self, upto: int) -> None:
        self.referee.listen((line.meant or line.said, None) for line in self.chat.lines[self._heard : upto])
        self.referee.forget_waiting()

    def _apply(self, ruling: Ruling) -> None:
        referee, question = self.referee, self.referee.question
        if ruling.kind == "undo":
            if referee.record.steps[-1:] != ruling.steps:
                raise TavernError("That step is no longer the last.")
            return referee.undo()
        if ruling.kind == "steps":
            return referee.rule(ruling.steps)
        labels = [None, *(way.label for way in question.answers)] if question else []
        if not question or question.about.line != ruling.line or ruling.label not in labels:
            raise TavernError("That question is no longer asked.")
        return referee.answer(labels.index(ruling.label) or None, ruling.kind == "always")


def begin(record: Record) -> ChatSession:
    session = ChatSession(ChatGame(record.to_toml()))
    session.referee.call_standing()
    return session


def _overlap(old: list[Said], new: list[Said]) -> tuple[int, bool]:
    """How much of a paste is like chat that has been read, and whether it surely is that chat."""
    ends = [at for at, said in enumerate(new, 1) if old and said.text.startswith(old[-1].text)]
    for end in reversed(ends[-_MOST_OVERLAPS:]):
        pairs = list(zip(reversed(old), reversed(new[:end]), strict=False))
        # A selection may have cut the new paste's first line short, or the old one's last.
        if len(pairs) == end > 1 and not _same(*pairs[-1]) and _is_clipped(*pairs[-1]):
            pairs[-1] = pairs[-1][0], pairs[-1][0]
        if len(pairs) > 1 and pairs[0][0].text != pairs[0][1].text:
            pairs, end = pairs[1:], end - 1
        if all(_same(*pair) for pair in pairs):
            sure = len(pairs) > 2 or any(_is_unique(*pair) for pair in pairs)
            if sure or len(pairs) == end:
                return end, sure
    texts = ["\0".join(["", *(said.text for said in chat), ""]) for chat in (old, new)]
    return (len(new), True) if len(new) > 5 and texts[1] in texts[0] else (0, False)


def _same(old: Said, new: Said) -> bool:
    """A paste may begin below its first heading."""
    return old.text == new.text and (new.speaker in (old.speaker, None) or new.guessed)


def _is_clipped(old: Said, new: Said) -> bool:
    return old.text.endswith(new.text.lstrip(": "))


def _is_unique(old: Said, new: Said) -> bool:
    roll = roll_in(new.text)
    return bool(roll and len(roll.faces) > 1) or bool(old.when and old.when == new.when and not roll)
