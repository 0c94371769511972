"""Who sits at a terminal game, from its flags."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import new_name
from tavern_dice.core.player import Player
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.npcs.styles import find_style
from tavern_dice.parsing.steps import read_valuable
from tavern_dice.records.record import Record
from tavern_dice.scene.den import Den
from tavern_dice.table.actions import seats
from tavern_dice.table.actions.names import unused_name
from tavern_dice.table.actions.purses import set_valuables
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST, LocalTable


def read_player(text: str, purse: int) -> tuple[Player, str | None]:
    """ "Old Tom: 3gp 5sp; silver ring worth 25gp; timid" as a player and, if given, an NPC style."""
    name, _, rest = text.partition(":")
    player, style = Player(new_name(name), purse), None
    for part in filter(None, map(str.strip, rest.split(";"))):
        if re.search(r"(?i)\sworth\s", part):
            player = replace(player, valuables=(*player.valuables, read_valuable(part)))
        elif any(map(str.isnumeric, part)) and not part.isidentifier():
            player = replace(player, coin=parse_amount(part))
        elif " " in part:
            read_valuable(part)  # Refuses it, asking for its worth.
        else:
            style = find_style(part)
    return player, style


def read_npc(text: str, purse: int) -> tuple[Player, str]:
    """One that is named after a regular or a style plays like one, unless it is given another."""
    player, style = read_player(text, purse)
    with suppress(Unreadable):
        style = style or find_style(player.name)
    return player, style or "steady"


def seat_company(
    empty: Game, people: list[str], npcs: list[str], more: int, purse: int, den: Den | None = None
) -> Record:
    """People first, then the NPCs named and the den's, then `more` regulars."""
    count = len(people) + len(npcs) + more + len(den.npcs if den else ())
    if count > empty.seats:
        most = empty.most_seats
        remedy = f" The option --seats allows up to {most}." if most > empty.seats else ""
        raise Unreadable(f"That is {count} players, and {empty.title} has {empty.seats} seats.{remedy}")
    draft = LocalTable(Record.begin(empty)).draft()
    draft.set_settings(purse=purse)
    for at, text in enumerate([*people, *npcs]):
        player, style = read_player(text, purse) if at < len(people) else read_npc(text, purse)
        if den and (known := den.in_party(player.name)):
            player = replace(player, name=known.name) if ":" in text else den.player(known)
        if at >= len(people) and player.name.casefold() in REGULARS:
            player = replace(player, name=unused_name(draft.table, REGULARS[player.name.casefold()].name))
        _seat(draft, player, style)
    for npc in den.npcs if den else ():
        _seat(draft, Player(npc.name, purse if npc.purse is None else npc.purse, npc.valuables), npc.style)
    for _ in range(more):
        seats.add_npc(draft, HOST)
    settle(draft)
    cast = {seat.name: seat.npc for seat in draft.table.seats.values() if seat.npc}
    return Record.begin(empty.new(draft.table.game.players, empty.rules, empty.dice_kind), cast)


def _seat(draft: Draft, player: Player, style: str | None) -> None:
    seats.add_player(draft, player.name, player.coin, npc=style)
    settle(draft)
    set_valuables(draft, HOST, player.name, player.valuables)
