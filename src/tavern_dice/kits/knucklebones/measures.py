"""What the lab counts in Knucklebones."""

from tavern_dice.coach.measures import Measures
from tavern_dice.games.knucklebones import events as bones


class KnucklebonesMeasures(Measures):
    events = {
        "showdown": bones.Showdown,
        "a raise": bones.Raised,
        "a declaration": bones.Declared,
        "Count Off": bones.CountOffCalled,
        "a fine": bones.Fined,
        "Hand of Death paid": bones.DeathPaid,
        "Judged By The Dead": bones.JudgedByTheDead,
        "Rich Palm shown": lambda e: isinstance(e, bones.Showdown) and e.hands[0][1].category == "rich-palm",
    }
