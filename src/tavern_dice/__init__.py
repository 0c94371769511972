"""Devil Fives and Knucklebones. The names in `__all__` are the public API; everything else may change."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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

_HOMES = {
    "core.chance": "throw",
    "core.errors": "Ambiguous IllegalStep TavernError Unreadable",
    "core.events": "Event",
    "core.game": "Game",
    "core.money": "format_amount parse_amount",
    "core.pending": "Option Pending",
    "core.player": "Player Valuable",
    "core.steps": "Step",
    "games.knucklebones.hands": "Hand rank_hand",
    "narration.story": "narrate",
    "npcs.styles": "add_npc npc_step",
    "parsing.record_file": "load_record read_record",
    "parsing.steps": "read_step",
    "parsing.toml_text": "BadFile",
    "records.record": "Record",
    "registry": "new_game",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `tavern-dice --help` does not pay for the engine.
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
