"""Which NPC speaks up after a move, if any. One remark is colour, and several at once are noise."""

from collections.abc import Sequence

from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.npcs.talk import HOW_OFTEN, Onlooker, noticed
from tavern_dice.table.draft import Draft
from tavern_dice.table.stored.log import Happening
from tavern_dice.table.stored.state import Table

_REPEATING = 0.04
"""How much less often someone speaks who has nothing new to say."""


def let_an_npc_remark(draft: Draft, before: Game, happenings: Sequence[Happening]) -> None:
    table = draft.table
    seated = (before.players[seat].name for seat in before.bank.seated)
    npcs = [name for name in seated if table.seat(name).npc and not table.scene.condition(name).is_under]
    if not npcs:
        return
    events = [happening for happening in happenings if isinstance(happening, Event)]
    seen = [
        (moment, name, about)
        for name in npcs
        for moment, about in noticed(_onlooker(table, name), table.base, table.game, events, table.chatter)
    ]
    rng = draft.rng("talk")
    for moment, often in HOW_OFTEN.items():
        able = [(name, about) for each, name, about in seen if each == moment]
        fresh = [(name, about) for name, about in able if draft.unused_lines(name, moment)]
        if able and rng.random() < (often if fresh else often * _REPEATING):
            name, about = rng.choice(fresh or able)
            draft.say(name, moment, about)
            return


def _onlooker(table: Table, name: str) -> Onlooker:
    cheats = [other for other, condition in table.scene.conditions.items() if condition.known_cheat]
    memory = table.memory
    if memory is None or (known := memory.known(name)) is None:
        return Onlooker(name, cheats)
    return Onlooker(name, cheats, [person.name for person in memory.people if person.id in known.ruined_by])
