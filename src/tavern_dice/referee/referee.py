"""The referee: its table, the chat that is yet to be judged, and any open question."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, listed, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE
from tavern_dice.records.record import Record
from tavern_dice.referee.calls import calls, standing
from tavern_dice.referee.catching_up import Question, Way, progress
from tavern_dice.referee.chat_names import ChatNames
from tavern_dice.referee.hearing import Aside, Flag, hear
from tavern_dice.referee.held import Held, Queue, own, spent
from tavern_dice.referee.holding import Refused, comes_first, hold, still_wanted
from tavern_dice.referee.logs import Bookmark
from tavern_dice.referee.notes import NOTES, Notes, is_notes
from tavern_dice.referee.speech import Reading, after, opened
from tavern_dice.referee.talk import Said
from tavern_dice.table.actions.take_backs import undo
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST, LocalTable, Saver, as_a_comment
from tavern_dice.table.typed_lines.steps import take_steps
from tavern_dice.table.views.log import as_a_line

Voice = Literal["call", "flag", "aside", "question"]
"""Calls and flags are for pasting into the chat; the rest is for the Roller."""
Mark = Literal["talk", "taken", "held", "asked", "unread", "refused"]
"""What became of a line."""
Waiting = tuple[Said | None, Bookmark | None]


class Referee:
    """Nothing is told, or counts as read, until `save` has returned."""

    def __init__(
        self,
        record: Record,
        notes: Notes,
        saver: Saver,
        tell: Callable[[Voice, str], None],
        mark: Callable[[int, Mark, str], None] = lambda *_: None,
    ) -> None:
        comments = tuple(comment for comment in record.comments if not is_notes(comment[1]))
        self.local, self.notes = LocalTable(replace(record, comments=comments)), notes
        self.question: Question | None = None
        self._saver, self._tell, self._mark = saver, tell, mark
        self._waiting: deque[Waiting] = deque()
        self._told: Question | None = None
        self._settle()

    @property
    def game(self) -> Game:
        return self.local.game

    @property
    def record(self) -> Record:
        return self.local.record

    def listen(self, heard: Iterable[Waiting] = ()) -> None:
        """Judge the chat in order. Play that goes on from an open question waits for its answer."""
        self._waiting += heard
        self._go_on()
        while self._waiting and self._hear_next():
            self._go_on()
        if self.question and self.question != self._told:
            self._ask(self.question)

    def forget_waiting(self) -> None:
        """For a caller who keeps the chat, and will give again whatever has not been heard."""
        self._waiting.clear()

    def means_anything(self, said: Said) -> bool:
        return isinstance(hear(said, 0, self.game, self.notes.names), Held | Flag)

    def answer(self, choice: int | None, always: bool = False) -> None:
        """Take one of the question's answers, counted from 1, or with None let its line count for nothing."""
        if (question := self.question) is None:
            raise TavernError("There is no question to answer.")
        about, notes = question.about, self.notes
        if always and not question.habit:
            raise TavernError("That question has no answer for always.")
        if choice is None:
            names = replace(
                notes.names, bystanders=(*notes.names.bystanders, *filter(None, [about.stranger]))
            )
            gone = [
                i for i in notes.held if i == about or (about.faces and i.faces and i.label == about.label)
            ]
            self.save(notes=replace(notes, names=names, held=tuple(i for i in notes.held if i not in gone)))
            for item in gone:
                self._mark(
                    item.line, "refused" if item.faces else "talk", "You said that this does not count."
                )
            self._tell("aside", "That roll does not count." if about.faces else "TakenStep as talk.")
        elif not 1 <= choice <= len(question.answers):
            raise TavernError(f"Answer with a number from 1 to {len(question.answers)}, or n.")
        elif alias := question.answers[choice - 1].alias:
            return self.also_known_as(*alias)
        else:
            names = replace(notes.names, bots=(*notes.names.bots, *filter(None, [about.reporter])))
            way = replace(question.answers[choice - 1], assumed=())
            self._take(way, replace(notes, names=names, trusting=notes.trusting or always))
            self._settle()
        self._told = None
        return self.listen()

    def rule(self, steps: Reading) -> None:
        """The Roller's own steps. A roll that only lacked its choice then counts."""
        held, last = self.notes.held, steps[-1]
        mine = () if last.verb in BETWEEN_ROUNDS else own(held, last.player)
        about = self.question.about.line if self.question else None
        used = tuple(i for i in mine if (last.verb in CHANCE if i.faces else not i.early or i.line == about))
        held = tuple(replace(i, allowed=True) if i in mine else i for i in spent(held, last, used))
        self._take(Way(steps, held, tuple(item.line for item in used)), self.notes)
        self._settle()
        self._told = None
        self.listen()

    def undo(self) -> None:
        undo(draft := self.local.draft(), HOST)
        story = self.save(draft, replace(self.notes, held=()))
        self._settle()
        self._told = None
        self._call(story + standing(self.game))
        self.listen()

    def also_known_as(self, speaker: str, player: str) -> None:
        name = self.game.player(player).name
        self._hear_again(
            self.notes.names.with_alias(speaker, name),
            f"What {printable(speaker)} says and rolls is {name}'s.",
        )

    def name_a_coin(self, coin: str, worth: str) -> None:
        self._hear_again(self.notes.names.with_coin(coin, worth), "That coin is known from now on.")

    def call_standing(self) -> None:
        self._call(standing(self.game))

    def save(self, draft: Draft | None = None, notes: Notes | None = None) -> list[str]:
        """Keep a draft and these notes in one write, and return what happened."""
        notes = notes or self.notes
        happenings = self.local.keep(draft or self.local.draft(), self._saver, NOTES + as_a_comment(notes))
        self.notes = notes
        return list(filter(None, map(as_a_line, happenings)))

    def _settle(self) -> None:
        """The chat so far will not be read again: a round has ended, or the Roller has built on it."""
        self._settled = self.local.table.steps, self.notes
        self._since: list[Waiting] = []

    def _hear_again(self, names: ChatNames, why: str) -> None:
        """Go back to where the chat was last settled, if these names make any line since mean something else."""
        steps, notes = self._settled
        old, game = self.notes.names, self.game
        if any(said and hear(said, 0, game, names) != hear(said, 0, game, old) for said, _ in self._since):
            local, notes = LocalTable(self.record.rewound(steps)), replace(notes, names=names)
            local.keep(local.draft(), self._saver, NOTES + as_a_comment(notes))
            self.local, self.notes = local, notes
            self._waiting.extendleft(reversed(self._since))
            self._settle()
            why += " The lines since play last stood still are read again."
        else:
            held = tuple(
                replace(i, player=p, doubt="", stranger="") if (p := names.seated(i.stranger, game)) else i
                for i in self.notes.held
            )
            self.save(notes=replace(self.notes, names=names, held=held))
            self._settled = steps, replace(notes, names=names)
        self._told = None
        self._tell("aside", why)
        self.listen()

    def _go_on(self) -> None:
        """Take every step that what is held allows, up to any question."""
        while isinstance(found := self._progress(self.notes.held), Way):
            self._take(found, self.notes)
        if self._told and not found:
            self._tell("aside", "Never mind that question: the chat has settled it.")
            self._told = None
        if self.question and self.question.about in self.notes.held:
            self._mark(self.question.about.line, "held", "")
        self.question = found
        if found:
            self._mark(found.about.line, "asked", found.why)

    def _progress(self, held: Queue) -> Way | Question | None:
        return progress(self.game, held, self.notes.names, self.notes.trusting)

    def _hear_next(self) -> bool:
        """False if the line must wait for an answer."""
        (said, bookmark), notes = self._waiting[0], self.notes
        line, held, dropped = notes.lines + 1, notes.held, list[Refused]()
        heard = said and hear(said, line, self.game, notes.names)
        if said and not heard and self.question:
            # Its speaker may be the one who owes a move once the question is answered.
            heard = hear(said, line, after(self.game, self.question.answers[0].steps), notes.names)
        if isinstance(heard, Held):
            held, dropped = hold(self.game, held, heard, notes.names)
        if question := self.question:
            if stranger := question.about.stranger:
                # They may be only a bystander, so play goes on until it seems to need their rolls.
                beyond = isinstance(heard, Held) and (heard.early or heard.stranger not in ("", stranger))
                if beyond or any(item.player for item, _ in dropped):
                    return False
            elif isinstance(heard, Flag) or (
                isinstance(heard, Held) and not comes_first(question, heard, notes.held, self._progress(held))
            ):
                return False
        self._since.append(self._waiting.popleft())
        self.notes = replace(
            notes, bookmark=bookmark or notes.bookmark, lines=line if said else notes.lines, held=held
        )
        if isinstance(heard, Flag):
            self._mark(line, "refused", heard.text)
            self._call([heard.text, standing(self.game)[-1]], "flag")
        elif isinstance(heard, Aside):
            self._mark(line, "unread", heard.text.partition(":")[0])
            self._tell("aside", heard.text)
        elif heard and held[-1:] and held[-1].line == line:
            self._mark(line, "held", "")
            owes = heard.player == opened(self.game)[0].pending().player
            if heard.faces and not owes and self._progress(held) is None:
                self._tell("aside", f"{heard.player}'s {heard.notation} is held until its turn.")
            elif heard.early and owes:
                self._tell("aside", f"Not the move that is owed, and held for later: {_line_of(heard)}")
        self._drop(dropped)
        return True

    def _take(self, way: Way, notes: Notes) -> None:
        take_steps(draft := self.local.draft(), HOST, *way.steps)
        game, was = draft.table.game, self.game
        held, dropped = still_wanted(
            game, way.held, notes.names, game.rounds > was.rounds and not game.in_round
        )
        throwers = (step.player for step in way.steps if step.verb in CHANCE and step.player)
        names = replace(notes.names, rolling=tuple(dict.fromkeys((*notes.names.rolling, *throwers))))
        before = self.notes.held
        story = self.save(draft, replace(notes, held=held, names=names))
        for item in before:
            if item.line in way.used:
                self._mark(
                    item.line,
                    "taken",
                    "; ".join(s.move for s in way.steps if s.player == (item.player or s.player)),
                )
            elif not any(item.line == other.line for other in held):
                self._mark(item.line, "talk", "")
        if way.assumed:
            story.insert(0, f"Assumed: {listed(f'{step.player} {step.move}' for step in way.assumed)}.")
        if way.steps:
            self._call(story + standing(game))
        self._drop(dropped)
        if game.rounds > was.rounds:
            self._settle()

    def _drop(self, dropped: list[Refused]) -> None:
        for item, why in dropped:
            self._mark(item.line, "refused", why)
            if item.player and not item.doubt:
                self._call(
                    [f"{item.player}, that {item.notation} does not count. {why}", standing(self.game)[-1]],
                    "flag",
                )
            else:
                self._tell("aside", f"Not counted: {_line_of(item)} {why}")

    def _ask(self, question: Question) -> None:
        self._told, labels = question, [answer.label for answer in question.answers]
        lines = [f"? {_line_of(question.about)}", f"  {question.why}"]
        if len(labels) == 1:
            offer = f'Take it as "{printable(labels[0])}"' if labels[0] != "Count it" else labels[0]
            lines.append(f"  {offer}? Type y, n, {'always, ' * question.habit}or the right step.")
        else:
            lines += [f"  {number}  {printable(label)}" for number, label in enumerate(labels, 1)]
            lines.append("  Type a number, n for none, or the right step.")
        self._tell("question", "\n".join(lines))

    def _call(self, sentences: list[str], voice: Voice = "call") -> None:
        for line in calls(sentences):
            self._tell(voice, line)


def _line_of(item: Held) -> str:
    return f"{printable(item.label)}: {quoted(' '.join(item.text.split()), 160)}"
