"""How the moves of Devil Fives are typed and spoken."""

from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.kits.devil_fives.heard import BUYING, DRINKING, buy_meant, drink_meant
from tavern_dice.parsing.cues import Gist, Sayings
from tavern_dice.parsing.phrases import Meaning, Phrases


class DevilFivesPhrases(Phrases[DevilFives]):
    meanings = {
        ("buys",): "buys, buy, buying, bought, buys a die, buy a die",
        ("bargains",): "bargains, bargain",
        ("passes",): "passes, pass, passing, passed, stops, stop, folds, fold, folding",
        ("drinks",): "drinks, drink",
        ("refuses",): "refuses, refuse, declines, decline",
    }
    shorthand = {"roll": "buys", "yes": "drinks", "y": "drinks", "no": "refuses", "n": "refuses"}

    def sayings(self, game: DevilFives) -> tuple[Sayings, ...]:
        return (DRINKING if game.phase == "drink" else BUYING,)

    def meant(self, said: Gist, game: DevilFives, player: str) -> Meaning:
        if game.pending().kind != "choice":
            return Meaning()
        return drink_meant(said, player) if game.phase == "drink" else buy_meant(said, game.pending(), player)

    def unsaid(self, game: DevilFives) -> list[Step]:
        return [step for step in game.pending().steps() if step.verb != "refuses"]
