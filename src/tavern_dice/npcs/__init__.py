"""The tavern's regulars: players whose choices the program makes."""

from tavern_dice.npcs.regulars import REGULARS, Regular, find_regular, next_regular
from tavern_dice.npcs.styles import add_npc, find_style, npc_step
from tavern_dice.npcs.talk import table_talk

__all__ = [
    "REGULARS",
    "Regular",
    "add_npc",
    "find_regular",
    "find_style",
    "next_regular",
    "npc_step",
    "table_talk",
]
