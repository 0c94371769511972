"""What lies on a table of Knucklebones."""

from msgspec import Struct

from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD, Category, rank_hand
from tavern_dice.games.knucklebones.round import Phase
from tavern_dice.kits.knucklebones.hand_names import CATEGORY_NAMES, hand_name
from tavern_dice.kits.knucklebones.spoken_keeps import made_with
from tavern_dice.narration.board import Board, Mark, Place, Spread


class HoldingView(Struct, frozen=True):
    player: str
    dice: list[int]
    hand: str | None
    category: Category | None
    wilds: Dice
    paid: int
    still_in: bool
    declared: bool
    leads: bool
    count_off: Dice


class KnucklebonesView(Struct, frozen=True):
    phase: Phase
    stake: int
    holdings: list[HoldingView]


class KnucklebonesBoard(Board[Knucklebones]):
    marks = {WILD: Mark("wild", "*", "magenta")}
    hands = {str(category): name for category, name in CATEGORY_NAMES.items()}

    def spread(self, game: Knucklebones) -> Spread:
        places = []
        for held in self.for_page(game).holdings:
            notes = tuple(filter(None, (held.hand, "declared" if held.declared else None)))
            places.append(Place(held.player, tuple(held.dice), notes, held.still_in, held.leads))
        dice = game.round.lap[game.round.at].dice if game.in_round else ()
        if len(dice) < HAND_SIZE:
            return Spread(tuple(places))
        return Spread(tuple(places), dice, rank_hand(dice).wilds)

    def for_page(self, game: Knucklebones) -> KnucklebonesView:
        leaders, holdings = _leaders(game), []
        for held in game.round.lap:
            hand = rank_hand(held.dice) if len(held.dice) == HAND_SIZE else None
            name, category, wilds = (hand_name(hand), hand.category, hand.wilds) if hand else (None, None, ())
            standing = held.paid, held.still_in, held.declared, held.player in leaders, held.count_off
            holdings.append(HoldingView(held.player, sorted(held.dice), name, category, wilds, *standing))
        return KnucklebonesView(game.phase, game.round.stake, holdings)

    def handy_keeps(self, hand: Dice) -> list[Dice]:
        return list(dict.fromkeys((made_with(hand), hand)))


def _leaders(game: Knucklebones) -> tuple[str, ...]:
    """Once hands have tied, it is the Count Off that says who leads."""
    tied = [game.round.lap[place] for place in game.round.tied]
    if not tied:
        return game.leaders()
    best = max(held.count_off for held in tied)
    return tuple(held.player for held in tied if held.count_off in (best, best[:-1]))
