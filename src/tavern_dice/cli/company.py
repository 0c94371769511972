"""Who sits at a terminal game, from its flags."""

import re

from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_name
from tavern_dice.core.player import Player
from tavern_dice.core.steps import DiceKind
from tavern_dice.games.knucklebones.rules import MOST_SEATS
from tavern_dice.npcs import REGULARS, find_style, next_regular
from tavern_dice.records.record import Record
from tavern_dice.records.steps import read_valuable


def read_player(text: str, purse: int) -> tuple[Player, str | None]:
    """ "Old Tom: 3gp 5sp; silver ring worth 25gp; timid" as a player and, if given, an NPC style."""
    name, _, rest = text.partition(":")
    player, style = Player(clean_name(name), purse), None
    for part in filter(None, map(str.strip, rest.split(";"))):
        if re.search(r"(?i)\sworth\s", part):
            player = replace(player, valuables=(*player.valuables, read_valuable(part)))
        elif re.search(r"\d", part) and not re.fullmatch(r"[^\W\d]\w*", part):
            player = replace(player, coin=parse_amount(part))
        elif " " in part:
            read_valuable(part)  # Refuses it, asking for its worth.
        else:
            style = find_style(part)
    return player, style


def _style_named(name: str) -> str:
    """An NPC named after a regular or a style plays like one."""
    try:
        return find_style(name)
    except Unreadable:
        return "steady"


def seat_company(
    game: type[Game],
    rules: HouseRules,
    dice: DiceKind,
    people: list[str],
    npcs: list[str],
    more: int,
    purse: int,
) -> Record:
    """People first, then the NPCs named, then `more` regulars."""
    count, seats = len(people) + len(npcs) + more, game.new((), rules).seats
    if count > seats:
        remedy = f" The option --seats allows up to {MOST_SEATS}." if "seats" in rules.catalogue() else ""
        raise Unreadable(f"That is {count} players, and {game.title} has {seats} seats.{remedy}")
    players: list[Player] = []
    cast: dict[str, str] = {}
    for text, is_npc in (*((text, False) for text in people), *((text, True) for text in npcs)):
        player, style = read_player(text, purse)
        if is_npc and player.name.casefold() in REGULARS:
            player = replace(player, name=REGULARS[player.name.casefold()].name)
        players.append(player)
        if is_npc or style:
            cast[player.name] = style or _style_named(player.name)
    for _ in range(more):
        regular = next_regular(game.new(players, rules))
        players.append(Player(regular.name, purse))
        cast[regular.name] = regular.style
    return Record.begin(game.new(players, rules, dice), cast)
