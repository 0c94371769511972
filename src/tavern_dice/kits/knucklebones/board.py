"""What lies on a table of Knucklebones."""

from msgspec import Struct

from tavern_dice.core.steps import Dice
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD, Category, Hand, rank_hand
from tavern_dice.games.knucklebones.round import Holding, Phase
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
    kind: str | None
    """The hand's name without its faces."""
    telling: Dice
    """The faces that make the hand, or all of them where only the spare dice part it from another."""


class KnucklebonesView(Struct, frozen=True):
    phase: Phase
    stake: int
    holdings: list[HoldingView]


class KnucklebonesBoard(Board[Knucklebones]):
    marks = {WILD: Mark("wild", "*", "magenta")}
    hands = {str(category): name for category, name in CATEGORY_NAMES.items()}
    examples = {
        "high-dice": (10, 8, 7, 4, 2),
        "pair": (6, 6),
        "three-of-a-kind": (4, 4, 4),
        "two-pair": (9, 9, 3, 3),
        "four-of-a-kind": (7, 7, 7, 7),
        "bread-basket": (8, 8, 8, 2, 2),
        "hand-of-death": (1, 1, 1, 1, 1),
        "straight": (4, 5, 6, 7, 8),
        "rich-palm": (9, 9, 9, 9, 9),
    }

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
        leaders = _leaders(game)
        thrown = [held for held in game.round.lap if held.still_in and len(held.dice) == HAND_SIZE]
        hands = [rank_hand(held.dice) for held in thrown]
        holdings = [_holding(held, held.player in leaders, hands) for held in game.round.lap]
        return KnucklebonesView(game.phase, game.round.stake, holdings)

    def handy_keeps(self, hand: Dice) -> list[Dice]:
        return list(dict.fromkeys((made_with(hand), hand)))


def _holding(held: Holding, leads: bool, all_in: list[Hand]) -> HoldingView:
    hand = rank_hand(held.dice) if len(held.dice) == HAND_SIZE else None
    telling: Dice = ()
    if hand:
        alike = sum((other.category, other.core) == (hand.category, hand.core) for other in all_in)
        telling = tuple(sorted(held.dice)) if alike > 1 else made_with(held.dice)
    return HoldingView(
        player=held.player,
        dice=sorted(held.dice),
        hand=hand_name(hand) if hand else None,
        category=hand.category if hand else None,
        wilds=hand.wilds if hand else (),
        paid=held.paid,
        still_in=held.still_in,
        declared=held.declared,
        leads=leads,
        count_off=held.count_off,
        kind=CATEGORY_NAMES[hand.category] if hand else None,
        telling=telling,
    )


def _leaders(game: Knucklebones) -> tuple[str, ...]:
    """Once hands have tied, it is the Count Off that says who leads."""
    tied = [game.round.lap[place] for place in game.round.tied]
    if not tied:
        return game.leaders()
    best = max(held.count_off for held in tied)
    return tuple(held.player for held in tied if held.count_off in (best, best[:-1]))
