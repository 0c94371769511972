"""Who speaks in a chat, and why it gave no move if it gave none."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tavern_dice.core.errors import listed, printable
from tavern_dice.core.game import Game
from tavern_dice.core.names import name_key
from tavern_dice.referee.hearing.roll_owners import owner_of
from tavern_dice.referee.transcripts.chat_names import ChatNames, bare_name
from tavern_dice.referee.transcripts.talk import Said, roll_in

_MOST_SPEAKERS = 20


class Speaker(Struct, frozen=True):
    name: str
    lines: int
    rolls: int


def speakers(chat: Sequence[Said]) -> list[Speaker]:
    """Those who roll, in the order that they first do, and then the most talkative."""
    names: dict[str, str] = {}
    lines, rolls = Counter[str](), Counter[str]()
    for said in chat:
        roll = roll_in(said.text)
        label = owner_of(said, roll) if roll else None if said.guessed or said.bot else said.speaker
        if label and (name := bare_name(label)):
            name = names.setdefault(name_key(name), name)
            (rolls if roll and roll.kinds != (20,) else lines)[name] += 1
    order = dict.fromkeys([*rolls, *(name for name, _ in lines.most_common())])
    return [Speaker(name, lines[name], rolls[name]) for name in order][:_MOST_SPEAKERS]


def why_nothing(chat: Sequence[Said], game: Game, names: ChatNames) -> str:
    found, rolls = speakers(chat), list(filter(None, (roll_in(said.text) for said in chat)))
    opener = game.apply(game.pending().steps()[0])[0].pending().player if game.pending().options else None
    ours = [roll for roll in rolls if roll.kinds[0] in (0, game.sides)]
    if not found:
        cause = 'No line says who is speaking. Each needs a name, as in "Ada: I stay", or a heading above it.'
    elif not any(names.seated(speaker.name, game) for speaker in found):
        cause = f"None of the players speaks in it. It has {listed(printable(s.name) for s in found[:8])}."
    elif not rolls:
        cause = "Nobody rolls any dice in it, or calls a round."
    elif not ours:
        cause = f"Its dice are d{rolls[0].kinds[0]}s, and {game.title} is played with d{game.sides}s."
    elif all(len(roll.faces) < len(roll.kinds) for roll in ours):
        cause = (
            "Its rolls give only their totals. Have everyone roll one die at a time, or use another roller."
        )
    else:
        cause = f"{opener} is first to play, and does not begin. Are the players listed in turn order?"
    return f"No move was found in the chat. {cause}"
