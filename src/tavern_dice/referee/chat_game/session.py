"""What the Roller can do with a chat game, in the page and in the terminal alike."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, counted, printable, quoted
from tavern_dice.core.names import name_key
from tavern_dice.records.exact import read_stored_record
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game.pasting import Paster, doubt_words, placement_words
from tavern_dice.referee.chat_game.players import TypedPlayer, read_players
from tavern_dice.referee.chat_game.reading import ChatReader
from tavern_dice.referee.chat_game.state import ChatGame, Checkpoint, Paste, Ruling, TooFarBack, table_of
from tavern_dice.referee.hearing.explaining import explain
from tavern_dice.referee.hearing.speech import Steps
from tavern_dice.referee.hearing.typed import typed_steps
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Referee
from tavern_dice.referee.speakers import why_nothing
from tavern_dice.referee.transcripts.chat_names import ChatNames, read_coin
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.sayings.sums import NUMBER
from tavern_dice.table.refusals import Refusal

MOST_RULINGS = 5000


class Prompt(Struct, frozen=True):
    """A question or a suggestion, in words."""

    line: int
    """The one that it is about, or 0 for a paste that has not been read."""
    quote: str
    why: str
    answers: list[str]
    habit: bool = False
    """It can be answered for always."""


class ChatSession:
    """A chat game, opened to be looked at or changed. Nothing is real until `game` has been saved."""

    def __init__(self, game: ChatGame, older: bytes = b"", has_journal: bool = True) -> None:
        """`older` are the fingerprints of the lines that are not at hand. A terminal's game has no journal."""
        self.reader = ChatReader(game)
        self.state = self.reader.state
        self._paster = Paster(self.reader, older, has_journal)
        self._notice = ""

    @property
    def referee(self) -> Referee:
        return self.reader.referee

    @property
    def game(self) -> ChatGame:
        return self.reader.game

    @property
    def has_read_again(self) -> bool:
        return self.reader.has_rewound

    @property
    def notice(self) -> str:
        """What the Roller should know of all that has been done since it was opened."""
        notices = [self._notice]
        if skipped := self._paster.skipped:
            notices.append(f"Skipped {counted(skipped, 'line')} that had been read before.")
        if lapsed := self.reader.lapsed:
            notices.append(
                f"Set aside {counted(lapsed, 'ruling')} of yours that the game no longer comes to."
            )
        return " ".join(filter(None, notices))

    @property
    def question(self) -> Prompt | None:
        """Play waits for its answer."""
        if overlap := self._paster.doubt():
            pasted = self.state.unplaced[0].lines
            answers = [placement_words(placement, len(pasted)) for placement in overlap.placements]
            return Prompt(0, _quote(pasted[overlap.example]), doubt_words(overlap), answers)
        return self._prompt() if self.referee.question else None

    @property
    def suggestion(self) -> Prompt | None:
        return self._prompt() if self.referee.suggestion and not self.state.unplaced else None

    def add_chat(self, new: Sequence[Said], may_overlap: bool) -> None:
        self._paster.add(Paste(tuple(new), may_overlap))
        has_done_nothing = not (self.referee.table.steps or self.referee.asking or self.state.unplaced)
        if may_overlap and new and has_done_nothing and not self._paster.skipped:
            self._notice = why_nothing(new, self.referee.game, self.referee.notes.names)

    def call_standing(self) -> None:
        self.referee.call_standing()

    def take_back_paste(self) -> None:
        self._notice = f"Took back a paste of {counted(self._paster.take_back(), 'line')}."

    def answer(self, choice: int | None, always: bool = False) -> None:
        """An answer to the question, or else to the suggestion, counted from 1. With None, it does not count."""
        prompt = self.question or self.suggestion
        asking = self.referee.asking
        if prompt is None:
            raise TavernError("There is no question to answer.")
        if choice is not None and not 1 <= choice <= len(prompt.answers):
            raise TavernError(f"There is no such answer. Choose from 1 to {len(prompt.answers)}, or none.")
        if overlap := self._paster.doubt():
            self._paster.choose(overlap.placements[choice - 1] if choice else None)
        elif asking is None or choice is None:
            self._rule(Ruling(self.reader.heard, "dismissal", prompt.line))
        elif (chosen := asking.answers[choice - 1]).alias:
            self.also_known_as(*chosen.alias)
        else:
            self._rule(
                Ruling(
                    self.reader.heard,
                    "always" if always else "answer",
                    prompt.line,
                    chosen.steps,
                    chosen.coin,
                )
            )

    def step(self, typed: str) -> None:
        self.rule(typed_steps(typed, self.referee.table))

    def rule(self, steps: Steps) -> None:
        self._rule(Ruling(self.reader.heard, "steps", steps=steps))

    def undo(self) -> None:
        last = tuple(taken.step for taken in self.referee.table.recent[-1:])
        # If the line that made the step is put right, there is no longer anything to take back.
        verdicts = self.state.verdicts.items()
        line = next((n for n, v in verdicts if v.mark == "taken" and v.step == self.referee.table.steps), 0)
        self._rule(Ruling(self.reader.heard, "undo", line, last))

    def correct(self, number: int, speaker: str | None, text: str | None, count: int = 1) -> None:
        """Empty text makes so many lines mere talk, and None has them heard afresh as they were said."""
        state = self.state
        self._must_have_line(number)
        numbers = range(number, min(number + count, len(state.lines) + 1))
        self.reader.rewind_to_change(numbers)
        if text is not None:
            for each in numbers:
                who = (speaker or state.lines[each - 1].speaker) if text else None
                state.corrections[each] = Said(who, text, trusted=True)
        self.reader.read_on()
        verdict = state.verdicts.get(number)
        if text and verdict and verdict.mark in ("unread", "refused"):
            raise TavernError(
                f"{quoted(text)} is no move there. {verdict.why if verdict.mark == 'refused' else ''}".strip()
            )

    def explain(self, number: int) -> list[str]:
        """Why a line was read as it was. This leaves the session at that line, so it is not to be saved."""
        self._must_have_line(number)
        if number > self.reader.heard:
            return ["It waits behind a question, and has not been read yet."]
        if number in self.state.settled:
            return ["An earlier version of Tavern Dice read this line, and its reading stands."]
        self.reader.rewind_to_before(number)
        self.reader.read_on(upto=number - 1)
        said = self.state.corrections.get(number) or self.state.lines[number - 1]
        if said.trusted and not said.text:
            return ["You said that it was only talk."]
        was_ruled_on = any(ruling.line == number and not ruling.lapsed for ruling in self.state.rulings.items)
        reasons = explain(said, self.referee.game, self.referee.notes.names)
        return [*reasons, "You have ruled on it since."] if was_ruled_on else reasons

    def change_rules(self, changes: Mapping[str, object]) -> None:
        """From the start, for a table that was playing by them all along."""
        was = read_stored_record(self.state.opening).opening
        self._begin_again(Record.begin(was.new(was.players, was.rules.changed(changes), "real")))

    def change_players(self, typed: Sequence[TypedPlayer]) -> None:
        """From the start, for a game that was begun with the wrong names, order or purses."""
        was = read_stored_record(self.state.opening).opening
        self._begin_again(Record.begin(was.new(read_players(typed), was.rules, "real")))

    def also_known_as(self, speaker: str, player: str) -> None:
        name = self.referee.game.player(player).name
        self._rename(self.state.setup.names.with_alias(speaker, name), speaker)
        self._notice = f"What {printable(speaker)} says and rolls is {name}'s."

    def name_a_coin(self, coin: str, worth: str) -> None:
        word, amount = read_coin(coin, worth)
        if word == NUMBER:
            # From now on only, since earlier numbers were each counted as the Roller said.
            self._rule(Ruling(self.reader.heard, "coin", coin=(word, amount)))
        else:
            self._rename(self.state.setup.names.with_worth(word, amount), word)

    def set_thrower(self, speaker: str) -> None:
        names = self.state.setup.names
        self._rename(replace(names, thrower=speaker or None), speaker, names.thrower or "")

    def _prompt(self) -> Prompt | None:
        asking = self.referee.asking
        if asking is None:
            return None
        labels = [answer.label.replace(": ", " ").replace(";", ",") for answer in asking.answers]
        about = asking.about
        return Prompt(about.line, f"{about.label}: {about.text}", asking.why, labels, asking.habit)

    def _must_have_line(self, number: int) -> None:
        if not 1 <= number <= len(self.state.lines):
            raise TavernError("There is no such line.")

    def _rule(self, ruling: Ruling) -> None:
        if len(self.state.rulings) >= MOST_RULINGS:
            raise Refusal("too-many", f"A game keeps {MOST_RULINGS:,} rulings at most. Start another.")
        self.reader.rule(ruling)

    def _rename(self, names: ChatNames, *words: str) -> None:
        """Read again from the first line that has one of these words. Nothing before it can have changed."""
        self.state.setup = replace(self.state.setup, names=names)
        first = self._first_line(lambda said: any(_has(said, word) for word in words if word))
        if first is None:
            self.reader.take_up_names()
        else:
            self.reader.rewind_to_before(first)
        self.reader.read_on()

    def _first_line(self, test: Callable[[Said], bool]) -> int | None:
        """Among those that have been heard."""
        lines = self.state.lines
        if self._paster.older and self._paster.has_journal:
            raise TooFarBack
        heard = enumerate(lines.items[: self.reader.heard - lines.start], lines.start + 1)
        return next((number for number, said in heard if test(said)), None)

    def _begin_again(self, record: Record) -> None:
        state = self.state
        state.checkpoints.replace_from(0, [Checkpoint(Notes())])
        state.opening = record.to_toml()
        self.reader.base = table_of(record)
        self.reader.rewind_to_before(1)
        self.reader.read_on()


def _has(said: Said, word: str) -> bool:
    return name_key(word) in name_key(f"{said.speaker} {said.asker} {said.text}")


def _quote(said: Said) -> str:
    return f"{said.speaker}: {said.text}" if said.speaker else said.text
