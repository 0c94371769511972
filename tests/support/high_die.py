"""High Die: everyone stakes a coin and throws a d8, and may pay as much again for a second throw."""

from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.events import DiceRolled, Event
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import About, HouseRules
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Option, Pending
from tavern_dice.core.steps import Step
from tavern_dice.narration.board import Board, Place, Spread
from tavern_dice.narration.words import Verb, Words
from tavern_dice.parsing.phrases import Phrases
from tavern_dice.registry import Kit


class HighDieRules(HouseRules, frozen=True, kw_only=True):
    stake: Annotated[int, About("Stake", "The price of each throw.")] = 100


class HighDieEvent(Event, frozen=True):
    game: ClassVar[str] = "high-die"


class Pushed(HighDieEvent, frozen=True):
    player: str


class Highest(HighDieEvent, frozen=True):
    players: tuple[str, ...]


class HighDie(Game, frozen=True, kw_only=True):
    name: ClassVar[str] = "high-die"
    title: ClassVar[str] = "High Die"
    sides: ClassVar[int] = 8
    Rules: ClassVar[type[HouseRules]] = HighDieRules
    stake_rule: ClassVar[str] = "stake"

    rules: HighDieRules
    before: "HighDie | None" = None
    waiting: tuple[int, ...] = ()
    """The seats that have yet to finish, starting with the one that acts."""
    faces: tuple[tuple[str, int], ...] = ()
    """Every throw of the round. A player's last one counts."""

    @property
    def seats(self) -> int:
        return 6

    @property
    def buy_in(self) -> int:
        return self.rules.stake

    def _open(self, lap: list[int], events: list[Event]) -> Self:
        bank = self.bank
        for seat in lap:
            bank = bank.pay(seat, self.rules.stake, events)
        return replace(self, faces=())._go_on(bank, tuple(lap), events)

    def _play(self, step: Step, events: list[Event]) -> Self:
        seat, rest, stake = self.waiting[0], self.waiting[1:], self.rules.stake
        player = self.players[seat]
        if step.verb == "holds":
            return self._go_on(self.bank, rest, events)
        if step.verb == "pushes":
            events.append(Pushed(player.name))
            return self._go_on(self.bank.pay(seat, stake, events), self.waiting, events)
        events.append(DiceRolled(player.name, step.dice, step.dice))
        game = replace(self, faces=(*self.faces, (player.name, step.dice[0])))
        if player.name in dict(self.faces) or player.means < stake:
            return game._go_on(self.bank, rest, events)
        return replace(game, asked=Pending("choice", player.name, (Option("pushes", stake), Option("holds"))))

    def _go_on(self, bank: Bank, waiting: tuple[int, ...], events: list[Event]) -> Self:
        if waiting:
            asked = Pending("roll", bank.players[waiting[0]].name, count=1, sides=self.sides)
            return replace(self, bank=bank, waiting=waiting, asked=asked)
        faces = dict(self.faces)
        best = tuple(name for name, face in faces.items() if face == max(faces.values()))
        events.append(Highest(best))
        return self._finish(bank, bank.seat_of(best[0]) if len(best) == 1 else None, events)


class HighDieWords(Words[HighDie]):
    blurb = "One die each, and one chance to do better."
    how_to_play = "# High Die\n\n## How to play\n\nThe highest d8 takes the pot. A tie feeds the temple.\n"
    verbs = {
        "pushes": Verb("Push", "throw again", "pushing", "main", rolls_at_once=True),
        "holds": Verb("Hold", "keep your die", "holding"),
    }
    deciding = (Highest,)

    def tell(self, event: Event) -> str | None:
        match event:
            case Pushed(player):
                return f"{player} pays to throw again."
            case Highest((player,)):
                return f"{player} has the highest die."
        return "The highest dice tie, so the temple takes the pot."

    def explain(self, game: HighDie) -> str:
        return f"The highest die wins. A second throw costs {format_amount(game.rules.stake)}."


class HighDiePhrases(Phrases[HighDie]):
    meanings = {("pushes",): "pushes, push, again", ("holds",): "holds, hold"}


class HighDieBoard(Board[HighDie]):
    def spread(self, game: HighDie) -> Spread:
        places = tuple(Place(name, (face,)) for name, face in dict(game.faces).items())
        return Spread(places, dice=places[-1].dice if places else ())


KIT = Kit(HighDie, (HighDieWords(), HighDiePhrases(), HighDieBoard()))
