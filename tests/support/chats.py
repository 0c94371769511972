"""Made-up evenings of chat, and a chat game that is stored as a server would store it."""

import json
import random

from msgspec.structs import replace

from tavern_dice import Player, Record, Step, new_game, npc_step, read_record, throw
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.sources import Source, take_in
from tavern_dice.referee.chat_game.state import TooFarBack
from tavern_dice.referee.hearing.dagger import dagger_sides, spin_by_face
from tavern_dice.service import chat_work
from tavern_dice.storage.chats import StoredChat

NAMES = ("Ada", "Tom", "Wren")
_TALK = ("*yawns*", "What a night.", "That is the {}th tale I have heard of the miller.", "Ha!")


def opening(game="knucklebones"):
    return replace(
        new_game(game, [Player(name, 10**8) for name in NAMES], preset="friendly"), dice_kind="real"
    )


def as_chat(step, asked):
    """A step as its player would roll or say it."""
    if step.verb == "round":
        return []
    dice, sides = step.dice, asked.sides
    if step.verb == "spins":
        sides = dagger_sides(asked)
        dice = [next(face for face in range(1, sides + 1) if spin_by_face(asked, face, sides) == step)]
    if step.verb in ("rolls", "spins"):
        return [f"{step.player}: Roll {len(dice)}d{sides}: {' + '.join(map(str, dice))} = Total: {sum(dice)}"]
    return [f"{step.player}: *{step.move}*"]


def an_evening(length, name="knucklebones", seed=1, talk=0.4):
    """About so many lines of play and talk, to the end of a round, and the game that they lead to."""
    game, rng, lines = opening(name), random.Random(seed), []
    while len(lines) < length or game.in_round:
        asked = game.pending()
        if asked.kind == "round":
            step = Step("round")
        else:
            step = npc_step("steady", game, rng) if asked.kind == "choice" else throw(asked, rng)
        lines += as_chat(step, asked)
        if rng.random() < talk:
            lines.append(f"{rng.choice([*NAMES, 'Olm'])}: {rng.choice(_TALK).format(len(lines) + 20)}")
        game, _ = game.apply(step)
    return lines, game


class StoredGame:
    """Each change starts from the bytes that the last one left."""

    def __init__(self, game=None, text="", saved_whole=b""):
        self.entries, self.saved_whole, self.version, self.whole_loads = [], saved_whole, 0, 0
        if saved_whole:
            self._keep(chat_work.look(self.whole, 200))
        else:
            self._keep(chat_work.begin_game(Record.begin(game or opening()), Source(text)))

    @property
    def whole(self):
        return StoredChat(self.version, None, self.entries, self.saved_whole)

    def _keep(self, outcome):
        self.version, self.snapshot, self.view = outcome.version, outcome.snapshot, json.loads(outcome.answer)
        if outcome.to_save:
            self.entries.append(outcome.to_save.entry)
            self.saved_whole = b""
            if outcome.to_save.snapshot:
                self.on_disk = outcome.to_save.snapshot, len(self.entries)

    def do(self, action, *arguments):
        action = getattr(ChatSession, action) if isinstance(action, str) else action
        try:
            self._keep(chat_work.change(StoredChat(self.version, self.snapshot), 200, action, arguments))
        except TooFarBack:
            self.whole_loads += 1
            self._keep(chat_work.change(self.whole, 200, action, arguments))
        return self

    def paste(self, *lines):
        return self.do(take_in, Source("\n".join(lines)))

    def reopened(self):
        """The Roller's view as the snapshot in memory, the one on disk and the whole journal each give it."""
        snapshot, count = self.on_disk
        ways = (
            StoredChat(self.version, self.snapshot),
            StoredChat(self.version, snapshot, self.entries[count:]),
            self.whole,
        )
        views = [json.loads(self._look(stored).answer) for stored in ways]
        return [
            (view["roller"], view["calls"], view["table"]["players"], view["table"]["undo"]) for view in views
        ]

    def _look(self, stored):
        try:
            return chat_work.look(stored, 200)
        except TooFarBack:
            return chat_work.look(self.whole, 200)

    @property
    def roller(self):
        return self.view["roller"]

    @property
    def record(self):
        return read_record(chat_work.record_text(self.whole))

    @property
    def purses(self):
        return [player["coin"] for player in self.view["table"]["players"]]
