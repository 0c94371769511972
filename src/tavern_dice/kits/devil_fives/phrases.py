"""How the moves of Devil Fives are typed and spoken."""

import re

from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.parsing.phrases import I_WILL, NUMBERS, Phrases

_PICKING_UP = (
    rf"{I_WILL}(?:(buy|bargain)\w*,? (?:and )?)?(?:pick(?:s|ing)? up|re-?roll(?:s|ing)?) (?:the|an?|my) (\w+)"
)


class DevilFivesPhrases(Phrases[DevilFives]):
    meanings = {
        ("buys",): "buys, buy, buying, bought, buys a die, buy a die",
        ("bargains",): "bargains, bargain",
        ("passes",): "passes, pass, passing, passed, stops, stop, folds, fold, folding",
        ("drinks",): "drinks, drink",
        ("refuses",): "refuses, refuse, declines, decline",
    }
    shorthand = {"roll": "buys", "yes": "drinks", "y": "drinks", "no": "refuses", "n": "refuses"}
    sayings = {
        rf"^{I_WILL}buy(?:s|ing)? (?:another|one more)(?: die)?$": "buy",
        rf"^{I_WILL}(?:take|strike|make)s? the (?:devil's )?bargain$": "bargain",
    }
    guesses = {r"^(?:one more|another)(?: die)?$": "buy"}
    everyday = (rf"{I_WILL}(?:stop|decline|bought|passed)",)
    unsaid = ("buys", "bargains", "passes")

    def from_chat(self, words: str, game: DevilFives) -> str:
        if pick := re.fullmatch(_PICKING_UP, words):
            return f"{pick[1] or 'buy'} {NUMBERS.get(pick[2], pick[2])}"
        return super().from_chat(words, game)
