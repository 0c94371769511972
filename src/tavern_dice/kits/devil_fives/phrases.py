"""How the moves of Devil Fives are typed and spoken."""

from functools import cached_property
from pathlib import Path

from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.kits.devil_fives.heard import buy_meant, drink_meant
from tavern_dice.parsing.phrases import Phrases
from tavern_dice.sayings.books import Book, Sayings, read_book
from tavern_dice.sayings.evidence import Evidence
from tavern_dice.sayings.meanings import Meaning


class DevilFivesPhrases(Phrases[DevilFives]):
    meanings = {
        ("buys",): "buys, buy, buying, bought, buys a die, buy a die",
        ("bargains",): "bargains, bargain",
        ("passes",): "passes, pass, passing, passed, stops, stop, folds, fold, folding",
        ("drinks",): "drinks, drink",
        ("refuses",): "refuses, refuse, declines, decline",
    }
    shorthand = {"roll": "buys", "yes": "drinks", "y": "drinks", "no": "refuses", "n": "refuses"}

    @cached_property
    def book(self) -> Book:
        return read_book(Path(__file__).with_name("sayings.toml"))

    def sayings(self, game: DevilFives) -> tuple[Sayings, ...]:
        return (self.book.moments["drink" if game.phase == "drink" else "buy"],)

    def meant(self, said: Evidence, game: DevilFives, player: str) -> Meaning:
        if game.pending().kind != "choice":
            return Meaning()
        if game.phase == "drink":
            return drink_meant(said, player, self.book)
        return buy_meant(said, game.pending(), player, self.book)

    def unsaid(self, game: DevilFives) -> list[Step]:
        return [step for step in game.pending().steps() if step.verb != "refuses"]
