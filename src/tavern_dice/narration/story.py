"""Events as sentences. The result is plain text: each front end escapes it in its own way."""

from collections.abc import Iterable, Sequence

from tavern_dice.core import events as common
from tavern_dice.core.bank import Debt, Wager
from tavern_dice.core.errors import listed
from tavern_dice.core.events import Event
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.player import Stake, Valuable
from tavern_dice.core.steps import Dice, show_dice
from tavern_dice.narration.contests import tell_of_contest
from tavern_dice.narration.words import Words
from tavern_dice.pastimes.pastime import Pastime
from tavern_dice.registry import games, kit_part, rule_named

DICE_KIND_NAMES = {
    "thrown": "The table throws the dice",
    "real": "Real dice",
    "loadable": "The game master may load the dice",
}


def narrate(events: Iterable[Event], pastimes: Sequence[Pastime] = ()) -> list[str]:
    """A line for each event that is worth one. `pastimes` have the words for a table's own contests."""
    return [line for event in events if (line := tell(event, pastimes))]


def tell(event: Event, pastimes: Sequence[Pastime] = ()) -> str | None:
    if isinstance(event, common.ContestEvent):
        return tell_of_contest(event, pastimes)
    if event.game:
        return kit_part(event.game, Words).tell(event)
    return _round(event) or _seating(event) or _dealing(event) or _debt(event)


def valuable_name(valuable: Valuable) -> str:
    return f"{valuable.name} ({coin(valuable.worth)})"


def stake_name(stake: Stake) -> str:
    return coin(stake) if isinstance(stake, int) else valuable_name(stake)


def terms(wager: Wager | common.Wagered) -> str:
    """As in "Ada wagers 5gp against Bram's 15gp that Cole wins the round"."""
    what = "head to head" if wager.on is None else f"that {wager.on} wins the round"
    stake, counter = stake_name(wager.stake), stake_name(wager.counter)
    return f"{wager.player} wagers {stake} against {wager.other}'s {counter}, {what}"


def owing(debt: Debt) -> str:
    return f"{debt.debtor} owes {debt.creditor} {coin(debt.amount)}"


def holdings(copper: int, valuables: Sequence[Valuable]) -> str:
    """As in "2gp and silver ring (25gp)"."""
    return listed([*([coin(copper)] if copper or not valuables else []), *map(valuable_name, valuables)])


def a_die(face: int) -> str:
    return f"an {face}" if face == 8 else f"a {face}"


def a_roll(dice: Dice, showing: Dice) -> str:
    thrown = a_die(dice[0]) if len(dice) == 1 else show_dice(dice)
    return thrown if dice == showing else f"{thrown}, making {show_dice(showing)}"


def _round(event: Event) -> str | None:
    match event:
        case common.RoundBegan(number):
            return f"Round {number} begins."
        case common.TooFewPlayers():
            return "Too few players are left for a round."
        case common.Abandoned():
            return "The round is abandoned, and everything goes back to how it was."
        case common.Spun(player, at):
            where = "straight back" if at == player else f"at {at}"
            return f"{player} spins the dagger, and it points {where}."
        case common.Fumbled(player):
            return f"{player} fumbles the dagger and must spin again."
        case common.DiceRolled(player, dice, showing):
            return f"{player} rolls {a_roll(dice, showing)}."
        case common.Staked(player, valuable):
            return f"{player} is short of coin, so {valuable_name(valuable)} goes into the pot."
        case common.Ousted(player, owed, due):
            return f"{player} cannot afford the {coin(owed)} {due} and is ousted."
        case common.LastOneLeft(player):
            return f"Only {player} is left."
        case common.Won(player, amount, valuables, in_coin):
            return f"{player} wins {holdings(in_coin if valuables else amount, valuables)}."
        case common.ChangeGiven(player, to, amount):
            return f"{player} gives {to} {coin(amount)} in change."
        case common.CreditLapsed(player, amount):
            return f"{player} gets nothing back for {coin(amount)} of unspent credit."
    return None


def _seating(event: Event) -> str | None:
    match event:
        case common.Joined(player, amount, returning):
            if returning:
                return f"{player} returns to the table{f' with {coin(amount)} more' if amount else ''}."
            return f"{player} sits down with {coin(amount)}."
        case common.Left(player):
            return f"{player} leaves the table."
        case common.PurseSet(player, before, after):
            return f"{player}'s purse is changed from {coin(before)} to {coin(after)}."
        case common.ValuableGained(player, valuable):
            return f"{player} brings out {valuable_name(valuable)} to play with."
        case common.ValuableLost(player, valuable):
            return f"{player} no longer has {valuable_name(valuable)} to play with."
        case common.SeatTaken(player, seat):
            return f"{player} moves to seat {seat}."
        case common.RulesChanged(rules):
            changes = [(rule_named(name), stored) for name, stored in rules]
            told = [f"{rule.tell(rule.from_stored(stored))}." for rule, stored in changes]
            return " ".join(["The house rules change.", *told])
        case common.DiceChanged(dice):
            return f"From now on: {DICE_KIND_NAMES[dice].lower()}."
    return None


def _dealing(event: Event) -> str | None:
    match event:
        case common.GameChanged(to):
            return f"The table turns to {games()[to].title}."
        case common.Watching(player, amount):
            return f"{player} comes to watch, with {coin(amount)}."
        case common.Handed(player, to, what):
            return f"{player} {'pays' if isinstance(what, int) else 'gives'} {to} {stake_name(what)}."
        case common.Pocketed(player, valuable):
            if valuable.pocketed:
                return f"{player} pockets {valuable_name(valuable)}, and will not pay with it."
            return f"{player} will pay with {valuable_name(valuable)} if coin runs short."
        case common.PrizeStaked(player, valuable):
            return f"{player} stakes {valuable_name(valuable)} as a prize for the next round's winner."
        case common.PrizeWon(player, owner, valuable):
            whose = "back" if player == owner else f"{owner}'s prize,"
            return f"{player or 'The temple'} takes {whose} {valuable_name(valuable)}."
        case common.Wagered():
            return f"{terms(event)}."
        case common.WagerWon(player, loser, won, _, conceded):
            how = f"{loser} concedes the wager, and {player}" if conceded else f"{player} wins the wager, and"
            return f"{how} takes {stake_name(won)}{'' if conceded else f' from {loser}'}."
        case common.HandedBack(player, what):
            return f"{stake_name(what)} goes back to {player}."
    return None


def _debt(event: Event) -> str | None:
    match event:
        case common.Lent(player, to, amount, debt):
            in_all = f" {to} now owes {coin(debt)}." if debt > amount else ""
            return f"{player} lends {to} {coin(amount)}.{in_all}"
        case common.Owed(player, to, amount, debt):
            in_all = f" more, making {coin(debt)}" if debt > amount else ""
            return f"{player} owes {to} {coin(amount)}{in_all}."
        case common.Repaid(player, to, amount, debt):
            left = f"still owes {coin(debt)}" if debt else "owes them nothing more"
            return f"{player} repays {to} {coin(amount)}, and {left}."
        case common.Forgiven(player, debtor, amount):
            return f"{player} forgives {debtor}'s debt of {coin(amount)}."
    return None
