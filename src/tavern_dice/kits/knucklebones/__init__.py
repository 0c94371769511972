"""All that is Knucklebones' own, but its rules."""

from tavern_dice.coach.measures import Counted, Measures
from tavern_dice.games.knucklebones import events as bones
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.kits.knucklebones.board import KnucklebonesBoard
from tavern_dice.kits.knucklebones.habits import KnucklebonesHabits
from tavern_dice.kits.knucklebones.phrases import KnucklebonesPhrases
from tavern_dice.kits.knucklebones.words import KnucklebonesWords
from tavern_dice.registry import Kit

_COUNTED: Counted = {
    "showdown": bones.Showdown,
    "a raise": bones.Raised,
    "a declaration": bones.Declared,
    "Count Off": bones.CountOffCalled,
    "a fine": bones.Fined,
    "Hand of Death paid": bones.DeathPaid,
    "Judged By The Dead": bones.JudgedByTheDead,
    "Rich Palm shown": lambda e: isinstance(e, bones.Showdown) and e.hands[0][1].category == "rich-palm",
}
_MEASURES = Measures(_COUNTED)
_PARTS = KnucklebonesWords(), KnucklebonesPhrases(), KnucklebonesBoard(), KnucklebonesHabits(), _MEASURES
KIT = Kit(Knucklebones, _PARTS, ("knucklebone", "knuckle", "bones"), solver=f"{__name__}.solver")
