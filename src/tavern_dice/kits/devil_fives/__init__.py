"""All that is Devil Fives' own, but its rules."""

from tavern_dice.coach.measures import Counted, Measures
from tavern_dice.core.events import Ousted
from tavern_dice.games.devil_fives.events import Booted, Bought, DevilCame, FourGods, Passed
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.kits.devil_fives.board import DevilFivesBoard
from tavern_dice.kits.devil_fives.habits import DevilFivesHabits
from tavern_dice.kits.devil_fives.phrases import DevilFivesPhrases
from tavern_dice.kits.devil_fives.words import DevilFivesWords
from tavern_dice.registry import Kit

_COUNTED: Counted = {
    "four gods": FourGods,
    "the devil came": DevilCame,
    "someone ousted": Ousted,
    "someone booted": Booted,
    "a bargain": lambda event: isinstance(event, Bought) and event.bargain,
    "an extra five": lambda event: isinstance(event, Passed) and event.why == "extra-five",
}
_PARTS = (
    DevilFivesWords(),
    DevilFivesPhrases(),
    DevilFivesBoard(),
    DevilFivesHabits(),
    Measures(_COUNTED, has_turns=True),
)
_ALSO_CALLED = ("devils fives", "devil's fives", "devil", "fives")
KIT = Kit(DevilFives, _PARTS, _ALSO_CALLED, solver=f"{__name__}.solver")
