"""Games set up to ask one question, with purses that never run short."""

from collections.abc import Sequence

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Pending
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Dice, Step, show_dice
from tavern_dice.games.devil_fives.game import DevilFives, Turn
from tavern_dice.games.devil_fives.gods import ALL_DICE, FIVE
from tavern_dice.games.devil_fives.rules import DevilFivesRules
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.rules import MOST_SEATS, KnucklebonesRules

YOU = "You"


def _company(count: int, your_seat: int) -> list[Player]:
    return [Player(YOU if seat == your_seat else f"Player {seat + 1}", MAX_AMOUNT) for seat in range(count)]


def dealt(rules: KnucklebonesRules, hands: Sequence[Dice], your_seat: int = 0) -> Knucklebones:
    """The start of the betting, at the least ante."""
    if len(hands) > MOST_SEATS:
        raise TavernError(f"Knucklebones seats {MOST_SEATS} at most, and that is {len(hands)} hands.")
    game = Knucklebones.new(
        _company(len(hands), your_seat), replace(rules, seats=MOST_SEATS, max_ante=rules.ante)
    )
    game, _ = game.apply(Step("round"))
    for hand in hands:
        game, _ = game.apply(Step("rolls", game.asked.player, hand))
    return game


def keeping(
    rules: KnucklebonesRules, hand: Dice, final: Sequence[Dice], later: Sequence[Dice]
) -> Knucklebones:
    """Your re-roll, after the `final` hands and before the `later` ones."""
    game = dealt(rules, [*final, hand, *later], len(final))
    while game.phase != "keep":
        game, _ = game.apply(Step("stays", game.asked.player))
    for dice in final:
        game, _ = game.apply(Step("keeps", game.asked.player, dice))
    return game


def spinning(rules: DevilFivesRules, players: int) -> DevilFives:
    """Your spin, the first of the round."""
    seats = DevilFives.new((), rules).seats
    if not 2 <= players <= seats:
        raise TavernError(f"Devil Fives seats 2 to {seats} players, not {players}.")
    return DevilFives.new(_company(players, 0), rules).apply(Step("round"))[0]


def rolling(
    rules: DevilFivesRules, dice: Dice, players: int, pot: int | None = None, bargained: bool = False
) -> DevilFives:
    """Your choice with these dice down, by default on the round's opening offering."""
    if not 2 <= len(dice) <= ALL_DICE:
        raise TavernError(f"A turn of Devil Fives shows two to five dice, not {len(dice)}.")
    game = spinning(replace(rules, drinking=False), players)
    if pot is not None and pot < players:
        raise TavernError(f"With {players} players the offering holds {format_amount(players)} at least.")
    pot = pot or game.pot
    # The engine judges the last die. A five goes last only if it must, since rolling one can end a turn.
    *down, last = sorted(dice, key=lambda face: face != FIVE)
    game = replace(
        game,
        bank=replace(game.bank, pot=pot, pot_coin=pot),
        phase="roll",
        turn=Turn(YOU, tuple(down), (), down.count(FIVE), bargained),
        asked=Pending("roll", YOU, count=1, sides=game.sides),
    )
    game, _ = game.apply(Step("rolls", YOU, (last,)))
    if game.asked.kind != "choice":
        why = "you must pass" if game.in_round else "you have the four gods, and take the offering"
        raise TavernError(f"With {show_dice(dice)} there is nothing to choose: {why}.")
    return game
