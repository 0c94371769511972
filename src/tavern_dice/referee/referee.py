"""The referee: it hears one line at a time, takes the steps that follow, and asks when it must."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, listed, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.narration.steps import show_move
from tavern_dice.referee.calls import calls, standing
from tavern_dice.referee.hearing.catching_up import Continuation, Question, progress
from tavern_dice.referee.hearing.holding import Refused, comes_first, hold, still_wanted
from tavern_dice.referee.hearing.lines import Aside, Flag, hear
from tavern_dice.referee.hearing.pending_lines import PendingLine, PendingLines, own, spent
from tavern_dice.referee.hearing.speech import Steps, game_after, opened
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.actions.take_backs import undo
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.journal import Retracted, Stepped
from tavern_dice.table.stored.state import Table
from tavern_dice.table.typed_lines.steps import take_steps
from tavern_dice.table.views.log import as_a_line

Voice = Literal["call", "flag", "aside"]
"""Calls and flags are for pasting into the chat. An aside is for the Roller."""
Mark = Literal["talk", "taken", "undone", "held", "asked", "suggested", "unread", "refused"]


class Verdict(Struct, frozen=True, array_like=True):
    """What became of a line. One that has none was talk."""

    mark: Mark
    why: str = ""
    step: int = 0
    """For one that was taken: its step's number on the record."""


class Told(Struct, frozen=True, array_like=True):
    after: int
    """How many lines had been heard."""
    voice: Voice
    text: str
    steps: int = 0
    """How many were on the record."""


class Referee:
    """It saves nothing. `steps` are the last of the record's, and it changes them and `verdicts` in place."""

    def __init__(self, table: Table, notes: Notes, steps: list[Step], verdicts: dict[int, Verdict]) -> None:
        self.table = table
        self.notes = notes
        self.told: list[Told] = []
        self._steps = steps
        self._verdicts = verdicts
        found = self._progress(notes.held)
        if isinstance(found, Continuation):
            # An earlier release left these lines waiting, and opening a game must not move it.
            about = next(item for item in notes.held if item.line in found.used)
            found = Question(about, "This has not been counted yet.", (found,))
        self.asking = found
        """The question or the suggestion that is open."""

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def question(self) -> Question | None:
        return self.asking if self.asking and self.asking.stops_play else None

    @property
    def suggestion(self) -> Question | None:
        return None if self.question else self.asking

    def hear(self, said: Said) -> bool:
        """Judge the next line. False if it goes on from an open question, and so must wait for the answer."""
        notes = self.notes
        line = notes.lines + 1
        heard = self._heard(said, line)
        held, dropped = notes.held, list[Refused]()
        if isinstance(heard, PendingLine):
            held, dropped = hold(self.game, held, heard, notes.names)
        if self.question and self._must_wait(self.question, heard, held, dropped):
            return False
        self._hold(held, lines=line)
        if isinstance(heard, Flag):
            self._verdicts[line] = Verdict("refused", heard.text)
            self._call([heard.text, standing(self.game)[-1]], "flag")
        elif isinstance(heard, Aside):
            self._verdicts[line] = Verdict("unread", heard.text.partition(":")[0])
            self._tell("aside", heard.text)
        self._drop(dropped)
        if held != notes.held:
            self.go_on()
        if isinstance(heard, PendingLine) and self._verdicts.get(line) == Verdict("held"):
            self._say_that_it_waits(heard)
        return True

    def pass_over(self, steps: Steps) -> None:
        """Count the next line as these steps, without hearing it."""
        draft = Draft(self.table)
        for step in steps:
            draft.step(step)
        self.notes = replace(self.notes, lines=self.notes.lines + 1)
        if steps:
            self._call([*self._keep(draft), *standing(self.game)])

    def answer(self, chosen: Continuation | None, always: bool = False) -> None:
        """Take one of the open question's answers, or with None let its line count for nothing."""
        if self.asking is None:
            raise TavernError("There is no question to answer.")
        if always and not self.asking.habit:
            raise TavernError("That question has no answer for always.")
        about = self.asking.about
        if chosen is None:
            self._dismiss(about)
        else:
            names = self.notes.names
            names = replace(names, bots=(*names.bots, *filter(None, [about.reporter])))
            if chosen.coin:
                names = names.with_worth(*chosen.coin)
            self.notes = replace(self.notes, names=names, trusting=self.notes.trusting or always)
            self._take(replace(chosen, assumed=()))
        self.go_on()

    def rule(self, steps: Steps) -> None:
        """The Roller's own steps. A roll that only lacked its choice then counts."""
        last = steps[-1]
        mine = () if last.verb in BETWEEN_ROUNDS else own(self.notes.held, last.player)
        about = self.asking.about.line if self.asking else None

        def is_replaced(item: PendingLine) -> bool:
            return last.verb in CHANCE if item.faces else not item.early or item.line == about

        used = tuple(filter(is_replaced, mine))
        held = tuple(replace(i, allowed=True) if i in mine else i for i in spent(self.notes.held, last, used))
        self._take(Continuation(steps, held, {item.line: len(steps) for item in used[-1:]}))
        self.go_on()

    def undo(self) -> None:
        undo(draft := Draft(self.table), HOST)
        story = self._keep(draft)
        for line, verdict in self._verdicts.items():
            if verdict.mark == "taken" and verdict.step > self.table.steps:
                self._verdicts[line] = Verdict("undone", verdict.why)
        for item in self.notes.held:
            self._verdicts[item.line] = Verdict("refused", "A step before it was taken back.")
        self.notes = replace(self.notes, held=())
        self.asking = None
        self._call(story + standing(self.game))

    def set_worth(self, word: str, worth: int) -> None:
        self.notes = replace(self.notes, names=self.notes.names.with_worth(word, worth))
        self.go_on()

    def call_standing(self) -> None:
        self._call(standing(self.game))

    def _heard(self, said: Said, line: int) -> PendingLine | Flag | Aside | None:
        heard = hear(said, line, self.game, self.notes.names)
        if heard or not (self.asking and self.asking.answers):
            return heard
        # Its speaker may be the one who owes a move once the question is answered.
        heard = hear(said, line, game_after(self.game, self.asking.answers[0].steps), self.notes.names)
        return heard if self.question or isinstance(heard, PendingLine) else None

    def _must_wait(
        self,
        question: Question,
        heard: PendingLine | Flag | Aside | None,
        held: PendingLines,
        dropped: list[Refused],
    ) -> bool:
        if stranger := question.about.stranger:
            # They may be only a bystander, so play goes on until it seems to need their rolls.
            goes_beyond = isinstance(heard, PendingLine) and (
                heard.early or heard.stranger not in ("", stranger)
            )
            return goes_beyond or any(item.player for item, _ in dropped)
        if isinstance(heard, PendingLine):
            return not comes_first(question, heard, self.notes.held, self._progress(held))
        return isinstance(heard, Flag)

    def _say_that_it_waits(self, item: PendingLine) -> None:
        owes = item.player == opened(self.game)[0].pending().player
        if item.faces and not owes and not self.question:
            self._tell("aside", f"{item.player}'s {item.notation} is held until its turn.")
        elif item.early and owes:
            self._tell("aside", f"Not the move that is owed, and held for later: {quote(item)}")

    def _dismiss(self, about: PendingLine) -> None:
        names = self.notes.names
        names = replace(names, bystanders=(*names.bystanders, *filter(None, [about.stranger])))
        gone = [
            i for i in self.notes.held if i == about or (about.faces and i.faces and i.label == about.label)
        ]
        self._hold(tuple(item for item in self.notes.held if item not in gone), names=names)
        for item in gone:
            self._verdicts[item.line] = Verdict(
                "refused" if item.faces else "talk", "You said that this does not count."
            )
        self._tell("aside", "That roll does not count." if about.faces else "Taken as talk.")

    def go_on(self) -> None:
        """Take every step that what is held allows, up to any question."""
        while isinstance(found := self._progress(self.notes.held), Continuation):
            self._take(found)
        self.asking = found

    def _progress(self, held: PendingLines) -> Continuation | Question | None:
        return progress(self.game, held, self.notes.names, self.notes.trusting)

    def _hold(self, held: PendingLines, **notes: object) -> None:
        for item in self.notes.held:
            self._verdicts.pop(item.line, None)
        for item in held:
            self._verdicts[item.line] = Verdict("held")
        self.notes = replace(self.notes, held=held, **notes)

    def _take(self, onward: Continuation) -> None:
        take_steps(draft := Draft(self.table), HOST, *onward.steps)
        was = self.table
        story = self._keep(draft)
        has_ended = self.game.rounds > was.game.rounds and not self.game.in_round
        held, dropped = still_wanted(self.game, onward.held, self.notes.names, has_ended)
        self._hold(held)
        for line, number in onward.used.items():
            self._verdicts[line] = Verdict("taken", show_move(onward.steps[number - 1]), was.steps + number)
        if onward.assumed:
            story.insert(
                0, f"Assumed: {listed(f'{step.player} {show_move(step)}' for step in onward.assumed)}."
            )
        if onward.steps:
            self._call(story + standing(self.game))
        self._drop(dropped)

    def _keep(self, draft: Draft) -> list[str]:
        """Make a draft real, and return what happened."""
        settle(draft)
        names = self.notes.names
        for change in draft.changes:
            if isinstance(change, Retracted):
                del self._steps[-change.count :]
            elif isinstance(change, Stepped):
                self._steps.append(change.step)
                if change.step.verb in CHANCE and change.step.player not in names.rolling:
                    names = replace(names, rolling=(*names.rolling, change.step.player or ""))
        self.table = draft.table
        self.notes = replace(self.notes, names=names)
        return list(filter(None, map(as_a_line, draft.happenings)))

    def _drop(self, dropped: list[Refused]) -> None:
        for item, why in dropped:
            self._verdicts[item.line] = Verdict("refused", why)
            if item.player and not item.doubt:
                flag = f"{item.player}, that {item.notation} does not count. {why}"
                self._call([flag, standing(self.game)[-1]], "flag")
            else:
                self._tell("aside", f"Not counted: {quote(item)} {why}")

    def _call(self, sentences: list[str], voice: Voice = "call") -> None:
        for line in calls(sentences):
            self._tell(voice, line)

    def _tell(self, voice: Voice, text: str) -> None:
        self.told.append(Told(self.notes.lines, voice, text, self.table.steps))


def quote(item: PendingLine) -> str:
    return f"{printable(item.label)}: {quoted(' '.join(item.text.split()), 160)}"
