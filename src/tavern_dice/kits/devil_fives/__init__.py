"""All that is Devil Fives' own, but its rules."""

from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.kits.devil_fives.board import DevilFivesBoard
from tavern_dice.kits.devil_fives.coach import DevilFivesSolver
from tavern_dice.kits.devil_fives.habits import DevilFivesHabits
from tavern_dice.kits.devil_fives.measures import DevilFivesMeasures
from tavern_dice.kits.devil_fives.phrases import DevilFivesPhrases
from tavern_dice.kits.devil_fives.words import DevilFivesWords
from tavern_dice.registry import Kit

_PARTS = (
    DevilFivesWords,
    DevilFivesPhrases,
    DevilFivesBoard,
    DevilFivesHabits,
    DevilFivesSolver,
    DevilFivesMeasures,
)
KIT = Kit(
    DevilFives,
    tuple(part() for part in _PARTS),
    nicknames=("devils fives", "devil's fives", "devil", "fives"),
)
