"""A referee to feed with made-up chat."""

from msgspec.structs import replace

from tavern_dice import Record, read_record
from tavern_dice.records.files import NotSaved
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.notes import Notes, read_notes
from tavern_dice.referee.recorded_game import RecordedGame
from tavern_dice.referee.transcripts.logs import read_transcript
from tests.support.helpers import after, bones, devil

RESTING = bones("Ada", "Tom", max_ante="3gp")
DEALING = after(bones("Ada", "Tom"), "round")
BETTING = after(DEALING, "Ada: rolls 1 5 5 7 9; Tom: rolls 2 3 4 7 9")
KEEPING = after(BETTING, "Ada: stays; Tom: stays")
BUYING = after(devil("Tom", "Ada"), "round; Tom: spins Ada; Ada: rolls 1 2")
FIVE_DOWN = after(BUYING, "Ada: buys; Ada: rolls 2; Ada: buys; Ada: rolls 5; Ada: buys; Ada: rolls 1")
ROLL = "Roll 5d10: 9 + 1 + 4 + 9 + 10 = Total: 33"


def moves(steps):
    return "; ".join(step.move for step in steps)


class Book:
    """A refereed game whose record is saved to memory."""

    def __init__(self, game=None, saved=None):
        self.saved, self.told, self.failing = saved, [], False
        game = game and replace(game, dice_kind="real")
        record = read_record(saved) if saved else Record(opening=game, game=game)
        self.referee = RecordedGame(record, read_notes(record) if saved else Notes(), self, self.tell)

    def write(self, record, comment):
        if self.failing:
            raise NotSaved("The disk is full.")
        self.saved = replace(record, comments=((len(record.steps), comment),))

    def add(self, steps, comment):
        record = self.referee.record
        self.write(replace(record, steps=(*record.steps, *steps)), comment)

    def tell(self, told, notice):
        self.told += [(each.voice, each.text) for each in told]

    def read(self, text, bookmark=None):
        known = self.referee.notes.names.known(self.referee.game)
        self.referee.listen(read_transcript(text, bookmark or {}, known))
        return self

    def do(self, name, *arguments):
        """One of a session's methods."""
        self.referee.do(getattr(ChatSession, name), *arguments)
        return self

    @property
    def question(self):
        return self.referee.session.question

    @property
    def suggestion(self):
        return self.referee.session.suggestion

    @property
    def marks(self):
        return {number: verdict.mark for number, verdict in self.referee.session.state.verdicts.items()}

    @property
    def moves(self):
        return moves(self.referee.record.steps)

    @property
    def offered(self):
        return [moves(answer.steps) for answer in self.referee.session.referee.asking.answers]

    def said(self, *voices):
        return " ".join(text for voice, text in self.told if voice in voices)


def heard(game, *lines):
    return Book(game).read("\n".join(lines))
