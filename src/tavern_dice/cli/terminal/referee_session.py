"""The Roller's terminal: typed answers on this thread, the growing log on another."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import show_commands, show_purses
from tavern_dice.core.errors import TavernError
from tavern_dice.narration.prompts import explain
from tavern_dice.parsing.rollers import find_roll
from tavern_dice.records.files import NotSaved
from tavern_dice.referee.logs import Log
from tavern_dice.referee.referee import Referee, Voice
from tavern_dice.referee.talk import WINDOW, Said, is_heading, read_talk
from tavern_dice.referee.typed import typed_steps

_POLL_SECONDS = 0.25
_STYLES: dict[Voice, str] = {"call": "", "flag": "yellow", "aside": "dim", "question": "bold cyan"}
_ANSWERS = {"y": 1, "yes": 1, "n": None, "no": None}
_COIN = re.compile(r"(?i)((?:an? )?(?!ante|stake|raise|bet)\w+) (?:is|are|=) (\d.*)")
_COMMANDS = [
    ("stay, raise 2gp, 3 5 7", "a move or roll for whoever's turn it is"),
    ("round, abandon", "start a round, or call it off"),
    ("NAME: joins 20gp", "between rounds; also leaves, purse 20gp"),
    ("NAME: pays 5gp to OTHER", "between rounds; also gives, stakes, pockets, watches 20gp"),
    ("NAME: wagers 5gp against OTHER", "head to head, or add: on WHO"),
    ("game devil-fives", "change game"),
    ("undo", "take back the last step"),
    ("Enter", "repeat whose turn it is"),
    ("table", "show every purse"),
    ("paste", "paste some chat, then type end"),
    ("CHAT NAME is PLAYER", "hear another name as a player"),
    ("a lion is 1gp", "name one of the table's own coins"),
    ("quit", "stop; the game is saved"),
]


def teller(screen: Screen, voice: Voice, text: str) -> None:
    screen.say_whole(text, _STYLES[voice])


class RefereeSession:
    def __init__(self, screen: Screen, referee: Referee, log: Log | None) -> None:
        self.screen, self.referee, self.log = screen, referee, log
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._trouble = ""

    @property
    def _names(self) -> list[str]:
        return self.referee.notes.names.known(self.referee.game)

    def run(self) -> None:
        """Until quit or Ctrl-C or, with no log to follow, the end of input."""
        self._catch_up()
        follower = threading.Thread(target=self._follow)
        follower.start()
        try:
            with suppress(EOFError):
                while (line := self.screen.ask("")).lower() not in ("quit", "q", "exit"):
                    self._obey(line)
                self._stopping.set()
            # In short waits, which Ctrl-C can break on Windows too.
            while self.log and follower.is_alive():
                follower.join(_POLL_SECONDS)
        except KeyboardInterrupt:
            self.screen.say()
        finally:
            self._stopping.set()
            follower.join()
        self._catch_up()

    def _follow(self) -> None:
        while self.log and not self._stopping.wait(_POLL_SECONDS):
            self._catch_up()

    def _catch_up(self) -> None:
        with self._lock:
            try:
                if self.log:
                    self.log.names = self._names
                if heard := self.log.new_lines() if self.log else []:
                    self.referee.listen(heard)
                elif self._trouble:
                    self.referee.listen()
                self._trouble = ""
            except NotSaved as error:
                if self._trouble != str(error):
                    self.screen.say(f"{error} The chat waits until the game can be saved.", "bold red")
                self._trouble = str(error)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except TavernError as error:
                self.screen.say(str(error), "yellow")

    def _obey(self, line: str) -> None:
        referee, word = self.referee, line.lower()
        pasting = word == "paste" or is_heading(line)
        pasted = self._pasted([] if word == "paste" else [line]) if pasting else []
        with self._refusing():
            question = referee.question
            numbered = question and len(question.answers) > 1 and re.fullmatch("[1-9]", word)
            if pasting:
                referee.listen((said, None) for said, _ in read_talk(pasted, known=self._names))
            elif word in ("?", "help"):
                self.screen.say(explain(referee.game))
                show_commands(self.screen, _COMMANDS)
            elif word in ("table", "purses"):
                show_purses(self.screen, referee.game)
            elif not word:
                referee.call_standing()
            elif word == "undo":
                referee.undo()
            elif word in ("y", "yes") and question and len(question.answers) > 1:
                raise TavernError("Which one? Type its number.")
            elif word == "always":
                referee.answer(1, always=True)
            elif numbered or word in _ANSWERS:
                referee.answer(int(word) if numbered else _ANSWERS[word])
            else:
                self._step_or_chat(line)

    def _pasted(self, lines: list[str]) -> list[str]:
        self.screen.say("When all the chat is pasted, type end on a line of its own.", "dim")
        with suppress(EOFError):
            while (line := self.screen.ask("")).lower() != "end":
                lines += line.split("\n")
        return lines

    def _step_or_chat(self, line: str) -> None:
        """A line with a name may have been pasted, so only a record's own verb is taken on trust."""
        referee = self.referee
        speaker, is_, player = line.rpartition(" is ")
        if is_ and ":" not in line and referee.game.bank.seat_of(player) is not None:
            referee.also_known_as(speaker.strip(), player)
            return
        if coin := _COIN.fullmatch(line):
            referee.name_a_coin(coin[1], coin[2])
            return
        said, _ = next(read_talk(line.split("\n")), (Said(None, line), 0))
        if line.startswith(WINDOW) or (said.speaker and find_roll(line)):
            referee.listen([(said, None)])
            return
        try:
            steps = typed_steps(line, referee.local)
        except TavernError:
            if not (said.speaker and (referee.question or referee.means_anything(said))):
                raise
            steps = ()
        if steps and (not said.speaker or referee.question or said.text.lower().startswith(steps[-1].verb)):
            referee.rule(steps)
        elif referee.question or referee.means_anything(said):
            referee.listen([(said, None)])
        else:
            raise TavernError(f"Taken as talk. For the step, type: {steps[-1]}")
