"""The Roller's terminal: typed answers on this thread, the growing log on another."""

import re
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVarTuple

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import show_commands, show_purses
from tavern_dice.core.errors import TavernError, printable, quoted
from tavern_dice.narration.prompts import explain
from tavern_dice.narration.steps import show_step
from tavern_dice.parsing.rollers import find_roll
from tavern_dice.records.files import NotSaved
from tavern_dice.records.record import Record
from tavern_dice.referee.calls import MARK
from tavern_dice.referee.chat_game.session import ChatSession, Prompt
from tavern_dice.referee.hearing.explaining import explain as explain_line
from tavern_dice.referee.hearing.lines import Flag, hear
from tavern_dice.referee.hearing.pending_lines import PendingLine
from tavern_dice.referee.hearing.speech import opened
from tavern_dice.referee.hearing.typed import typed_steps
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.recorded_game import RecordedGame
from tavern_dice.referee.referee import Told, Voice
from tavern_dice.referee.speakers import why_nothing
from tavern_dice.referee.transcripts.logs import Heard, Log, read_paste
from tavern_dice.referee.transcripts.talk import WINDOW, Said, is_heading, read_talk
from tavern_dice.table.local import Saver

Ts = TypeVarTuple("Ts")

_POLL_SECONDS = 0.25
_STYLES: dict[Voice, str] = {"call": "", "flag": "yellow", "aside": "dim"}
_ANSWERS = {"y": 1, "yes": 1, "n": None, "no": None}
_COIN = re.compile(r"(?i)((?:an? )?(?!ante|stake|raise|bet)\w+) (?:is|are|=) (\d.*)")
_COMMANDS = [
    ("stay, raise 2gp, 3 5 7", "a move or roll for whoever's turn it is"),
    ("round, abandon", "start a round, or call it off"),
    ("NAME: joins 20gp", "between rounds; also leaves, purse 20gp"),
    ("NAME: pays 5gp to OTHER", "between rounds; also gives, stakes, pockets, watches 20gp"),
    ("NAME: lends 5gp to OTHER", "also owes and repays; or: forgives OTHER"),
    ("NAME: wagers 5gp against OTHER", "head to head, or add: on WHO"),
    ("game devil-fives", "change game"),
    ("undo", "take back the last step"),
    ("undo paste", "take back the last paste"),
    ("why, or why WORDS", "explain how the last line was read, or how some words would be"),
    ("Enter", "repeat whose turn it is"),
    ("table", "show every purse"),
    ("paste", "paste some chat, then type end"),
    ("CHAT NAME is PLAYER", "hear another name as a player"),
    ("a lion is 1gp", "name one of the table's own coins"),
    ("a number is 1gp", "say what a bet with no coin is counted in"),
    ("quit", "stop; the game is saved"),
]


class RefereeSession:
    def __init__(self, screen: Screen, record: Record, notes: Notes, saver: Saver, log: Log | None) -> None:
        self.screen = screen
        self.game = RecordedGame(record, notes, saver, self._tell)
        self.log = log
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._trouble = ""
        self._asked: Prompt | None = None
        self._is_answering = False
        self._told: deque[Told] = deque(maxlen=2000)

    @property
    def _names(self) -> list[str]:
        return self.game.notes.names.known(self.game.game)

    def run(self, transcript: list[Heard]) -> None:
        """Until quit or Ctrl-C or, with no log to follow, the end of input."""
        game = self.game
        game.save()
        if self.log:
            self.screen.say_whole(f"Following {printable(str(self.log.path))}", "dim")
        self.screen.say(f"Lines marked {MARK} are for pasting into the chat. Type ? for help.", "dim")
        game.do(ChatSession.call_standing)
        game.listen(transcript)
        if transcript and not game.record.steps and not game.session.referee.asking:
            chat = [said for said, _ in transcript if said]
            self.screen.say(why_nothing(chat, game.game, game.notes.names), "yellow")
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
                self.game.listen(self.log.new_lines() if self.log else [])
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

    def _tell(self, told: list[Told], notice: str) -> None:
        if self.game.session.has_read_again:
            # Only what has changed is told again, and how the game now stands.
            told = [each for each in told[:-1] if each not in self._told] + told[-1:]
        self._told += told
        if notice:
            self.screen.say(notice, "dim")
        for each in told:
            self.screen.say_whole(each.text, _STYLES[each.voice])
        session = self.game.session
        prompt = session.question or session.suggestion
        if prompt and prompt != self._asked:
            is_question = session.question is not None
            self.screen.say_whole(_asking(prompt, is_question), "bold cyan" if is_question else "cyan")
        elif self._asked and not prompt and not self._is_answering:
            self.screen.say("Never mind that: the chat has settled it.", "dim")
        self._asked = prompt

    def _obey(self, line: str) -> None:
        word = line.lower()
        is_pasting = word == "paste" or is_heading(line)
        pasted = self._pasted([] if word == "paste" else [line]) if is_pasting else []
        with self._refusing():
            game = self.game
            prompt = self._asked
            has_several = prompt is not None and len(prompt.answers) > 1
            if is_pasting:
                game.do(ChatSession.add_chat, read_paste("\n".join(pasted), self._names), True)
            elif word in ("?", "help"):
                self.screen.say(explain(game.game))
                show_commands(self.screen, _COMMANDS)
            elif word in ("table", "purses"):
                show_purses(self.screen, game.game)
            elif word.partition(" ")[0] == "why":
                self._say_why(line[len("why") :].strip())
            elif not word:
                self._asked = None
                game.do(ChatSession.call_standing)
            elif word == "undo":
                self._decide(ChatSession.undo)
            elif word == "undo paste":
                self._decide(ChatSession.take_back_paste)
            elif word in ("y", "yes") and has_several:
                raise TavernError("Which one? Type its number.")
            elif word == "always":
                self._decide(ChatSession.answer, 1, True)
            elif word in _ANSWERS:
                self._decide(ChatSession.answer, _ANSWERS[word], False)
            elif has_several and re.fullmatch("[1-9]", word):
                self._decide(ChatSession.answer, int(word), False)
            else:
                self._step_or_chat(line)

    def _decide(self, action: Callable[[ChatSession, *Ts], None], *arguments: *Ts) -> None:
        self._is_answering = True
        try:
            self.game.do(action, *arguments)
        finally:
            self._is_answering = False

    def _say_why(self, words: str) -> None:
        """Of the last line that was heard, or of some words as if whoever's turn it is had said them."""
        game = self.game
        if words:
            said = Said(opened(game.game)[0].pending().player, words)
            reasons = explain_line(said, game.game, game.notes.names)
        else:
            reasons = game.explain_last_line()
        self.screen.say_whole("\n".join(reasons), "dim")

    def _pasted(self, lines: list[str]) -> list[str]:
        self.screen.say("When all the chat is pasted, type end on a line of its own.", "dim")
        with suppress(EOFError):
            while (line := self.screen.ask("")).lower() != "end":
                lines += line.split("\n")
        return lines

    def _step_or_chat(self, line: str) -> None:
        """A line with a name may have been pasted, so only a record's own verb is taken on trust."""
        game = self.game
        speaker, is_, player = line.rpartition(" is ")
        if is_ and ":" not in line and game.game.bank.seat_of(player) is not None:
            self._decide(ChatSession.also_known_as, speaker.strip(), player)
            return
        if coin := _COIN.fullmatch(line):
            self._decide(ChatSession.name_a_coin, coin[1], coin[2])
            self.screen.say("That coin is known from now on.", "dim")
            return
        said, _ = next(read_talk(line.split("\n")), (Said(None, line), 0))
        if line.startswith(WINDOW) or (said.speaker and find_roll(line)):
            game.do(ChatSession.add_chat, [said], False)
            return
        referee = game.session.referee
        is_heard = isinstance(hear(said, 0, game.game, game.notes.names), PendingLine | Flag)
        may_be_chat = bool(referee.question) or is_heard
        try:
            steps = typed_steps(line, referee.table)
        except TavernError:
            if not (said.speaker and may_be_chat):
                raise
            steps = ()
        if steps and (not said.speaker or referee.asking or said.text.lower().startswith(steps[-1].verb)):
            self._decide(ChatSession.rule, steps)
        elif may_be_chat:
            game.do(ChatSession.add_chat, [said], False)
        else:
            raise TavernError(f"Taken as talk. For the step, type: {show_step(steps[-1])}")


def _asking(prompt: Prompt, is_question: bool) -> str:
    speaker, _, words = prompt.quote.partition(": ")
    opening = "?" if is_question else "Perhaps:"
    lines = [f"{opening} {printable(speaker)}: {quoted(' '.join(words.split()), 160)}", f"  {prompt.why}"]
    labels = [printable(label) for label in prompt.answers]
    if len(labels) == 1:
        offer = labels[0] if labels[0] == "Count it" else f'Take it as "{labels[0]}"'
        lines.append(f"  {offer}? Type y, n, {'always, ' if prompt.habit else ''}or the right step.")
    else:
        lines += [f"  {number}  {label}" for number, label in enumerate(labels, 1)]
        lines.append(
            "  Type a number, n for none, or the right step."
            if prompt.line
            else "  Type a number, or n to drop the paste."
        )
    if not is_question:
        lines[-1] += " Play goes on meanwhile."
    return "\n".join(lines)
