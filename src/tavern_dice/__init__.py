"""Devil Fives and Knucklebones. The names in `__all__` are the public API; everything else may change."""

from tavern_dice.core.chance import throw
from tavern_dice.core.errors import Ambiguous, IllegalStep, TavernError, Unreadable
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.games.knucklebones.hands import Hand, rank_hand
from tavern_dice.narration.story import narrate
from tavern_dice.npcs.styles import add_npc, npc_step
from tavern_dice.parsing.record_file import load_record, read_record
from tavern_dice.parsing.steps import read_step
from tavern_dice.parsing.toml_text import BadFile
from tavern_dice.records.record import Record
from tavern_dice.registry import new_game

__all__ = [
    "Ambiguous",
    "BadFile",
    "Event",
    "Game",
    "Hand",
    "IllegalStep",
    "Option",
    "Pending",
    "Player",
    "Record",
    "Step",
    "TavernError",
    "Unreadable",
    "Valuable",
    "add_npc",
    "format_amount",
    "load_record",
    "narrate",
    "new_game",
    "npc_step",
    "parse_amount",
    "rank_hand",
    "read_record",
    "read_step",
    "throw",
]
