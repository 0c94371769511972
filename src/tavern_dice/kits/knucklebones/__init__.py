"""All that is Knucklebones' own, but its rules."""

from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.board import KnucklebonesBoard
from tavern_dice.kits.knucklebones.coach import KnucklebonesSolver
from tavern_dice.kits.knucklebones.habits import KnucklebonesHabits
from tavern_dice.kits.knucklebones.measures import KnucklebonesMeasures
from tavern_dice.kits.knucklebones.phrases import KnucklebonesPhrases
from tavern_dice.kits.knucklebones.words import KnucklebonesWords
from tavern_dice.registry import Kit

_PARTS = (
    KnucklebonesWords,
    KnucklebonesPhrases,
    KnucklebonesBoard,
    KnucklebonesHabits,
    KnucklebonesSolver,
    KnucklebonesMeasures,
)
KIT = Kit(Knucklebones, tuple(part() for part in _PARTS), nicknames=("knucklebone", "knuckle", "bones"))
