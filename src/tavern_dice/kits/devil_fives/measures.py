"""What the lab counts in Devil Fives."""

from tavern_dice.coach.measures import Measures
from tavern_dice.core.events import Ousted
from tavern_dice.games.devil_fives.events import Booted, Bought, DevilCame, FourGods, Passed


class DevilFivesMeasures(Measures):
    events = {
        "four gods": FourGods,
        "the devil came": DevilCame,
        "someone ousted": Ousted,
        "someone booted": Booted,
        "a bargain": lambda event: isinstance(event, Bought) and event.bargain,
        "an extra five": lambda event: isinstance(event, Passed) and event.why == "extra-five",
    }
