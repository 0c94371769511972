"""Events as sentences. The result is plain text: each front end escapes it in its own way."""

from collections.abc import Iterable

from tavern_dice.core import events as both
from tavern_dice.core.errors import listed
from tavern_dice.core.events import Event
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import Dice, show_dice
from tavern_dice.games.devil_fives import events as devil
from tavern_dice.games.devil_fives.gods import missing_gods
from tavern_dice.games.knucklebones import events as bones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, WILD
from tavern_dice.narration.hands import hand_name, why_better

DICE_KIND_NAMES = {
    "thrown": "The table throws the dice",
    "real": "Real dice",
    "loadable": "The game master may load the dice",
}


def narrate(events: Iterable[Event]) -> list[str]:
    """A line for each event that is worth one."""
    return [line for event in events if (line := tell(event))]


def tell(event: Event) -> str | None:
    return _devil_fives(event) or _knucklebones(event) or _round(event) or _seating(event)


def valuable_name(valuable: Valuable) -> str:
    return f"{valuable.name} ({coin(valuable.worth)})"


def a_die(face: int) -> str:
    return f"an {face}" if face == 8 else f"a {face}"


def _roll(dice: Dice) -> str:
    return a_die(dice[0]) if len(dice) == 1 else show_dice(dice)


def _round(event: Event) -> str | None:
    match event:
        case both.RoundBegan(number):
            return f"Round {number} begins."
        case both.TooFewPlayers():
            return "Too few players are left for a round."
        case both.Abandoned():
            return "The round is abandoned, and everything goes back to how it was."
        case both.Staked(player, valuable):
            return f"{player} is short of coin, so {valuable_name(valuable)} goes into the pot."
        case both.Ousted(player, owed, due):
            return f"{player} cannot afford the {coin(owed)} {due} and is ousted."
        case both.LastOneLeft(player):
            return f"Only {player} is left."
        case both.Won(player, amount, valuables):
            goods = f", with {listed(map(valuable_name, valuables))}" if valuables else ""
            return f"{player} wins {coin(amount)}{goods}."
        case both.ChangeGiven(player, to, amount):
            return f"{player} gives {to} {coin(amount)} in change."
        case both.CreditLapsed(player, amount):
            return f"{player} gets nothing back for {coin(amount)} of unspent credit."
    return None


def _seating(event: Event) -> str | None:
    match event:
        case both.Joined(player, amount, returning):
            if returning:
                return f"{player} returns to the table{f' with {coin(amount)} more' if amount else ''}."
            return f"{player} sits down with {coin(amount)}."
        case both.Left(player):
            return f"{player} leaves the table."
        case both.PurseSet(player, before, after):
            return f"{player}'s purse is changed from {coin(before)} to {coin(after)}."
        case both.ValuableGained(player, valuable):
            return f"{player} brings out {valuable_name(valuable)} to play with."
        case both.ValuableLost(player, valuable):
            return f"{player} no longer has {valuable_name(valuable)} to play with."
        case both.SeatTaken(player, seat):
            return f"{player} moves to seat {seat}."
        case both.RulesChanged(rules):
            return f"The house rules change: {listed(f'{name} is now {value}' for name, value in rules)}."
        case both.DiceChanged(dice):
            return f"From now on: {DICE_KIND_NAMES[dice].lower()}."
    return None


def _devil_fives(event: Event) -> str | None:
    match event:
        case devil.OfferingMade(each, spinner):
            return f"Everyone puts {coin(each)} into the offering, and {spinner} takes up the dagger."
        case devil.Spun(player, at):
            return (
                f"{player} spins the dagger, and it points {'straight back' if at == player else f'at {at}'}."
            )
        case devil.Fumbled(player):
            return f"{player} fumbles the dagger and must spin again."
        case devil.SpinPaidFor(player, amount):
            return f"{player} pays a pittance of {coin(amount)} to spin again."
        case devil.DiceRolled(player, dice, showing):
            return (
                f"{player} rolls {_roll(dice)}{'' if dice == showing else f', making {show_dice(showing)}'}."
            )
        case devil.Drank(player, drinks):
            return f"{player} drinks to the emperors (cup {drinks})."
        case devil.Booted(player):
            return f"{player} refuses the cup, insults the empire and is booted from the game."
        case devil.FourGods(player, showing):
            missing = missing_gods(showing)
            emperors = "an emperor" if len(missing) == 1 else "emperors"
            help_ = f", with {emperors} standing in for {listed(map(str, missing))}" if missing else ""
            return f"The four gods answer {player}{help_}!"
        case devil.DevilCame(player, price):
            return f"Devil fives! The devil asks {coin(price)} of {player} to roll on."
        case devil.Bought(player, amount, bargain, picked_up):
            if bargain:
                pick = f" and picks up {a_die(picked_up)}" if picked_up else ""
                return f"{player} strikes the devil's bargain for {coin(amount)}{pick}."
            return f"{player} pays {coin(amount)} {f'to pick up {a_die(picked_up)}' if picked_up else 'for a die'}."
        case devil.Passed(player, "extra-five"):
            return f"Another five! The devil collects, and {player} must pass."
        case devil.Passed(player, "too-dear"):
            return f"{player} cannot afford the bargain and must pass."
        case devil.Passed(player):
            return f"{player} passes."
    return None


def _knucklebones(event: Event) -> str | None:
    match event:
        case bones.AnteCalled(player, amount):
            return f"{player} is the Roller, and everyone antes {coin(amount)}."
        case bones.HandRolled(player, dice, showing, hand):
            making = "" if dice == showing else f", making {show_dice(showing)}"
            return f"{player} rolls {_roll(dice)}{making}: {hand_name(hand)}."
        case bones.Stayed(player, amount):
            return f"{player} pays {coin(amount)} to stay." if amount else f"{player} stays."
        case bones.Raised(player, by, stake):
            return f"{player} raises by {coin(by)}, to a stake of {coin(stake)}."
        case bones.WentOut(player, full):
            return f"{player} calls full out." if full else f"{player} goes out."
        case bones.Declared(player):
            return f"{player} declares for a Hand of Death!"
        case bones.Kept(player, dice):
            return f"{player} keeps {'all five' if len(dice) == HAND_SIZE else show_dice(dice)}."
        case bones.Showdown(hands, best):
            (first, hand), (second, runner_up) = hands[:2]
            if len(best) > 1:
                return f"Showdown: {listed(best)} tie with {hand_name(hand)}."
            return (
                f"Showdown: {first} has {hand_name(hand)}. {second} comes next with "
                f"{hand_name(runner_up)}, but {why_better(hand, runner_up)}."
            )
        case bones.CountOffCalled(players, 1):
            return f"Count Off! {listed(players)} roll one die each. Highest wins, and a 1 loses at once."
        case bones.CountOffCalled(players, die):
            return f"{listed(players)} are still tied. Count Off, die {die} of {HAND_SIZE}."
        case bones.CountOffRolled(player, face):
            return f"{player} rolls {a_die(face)}{' and loses the Count Off' if face == WILD else ''}."
        case bones.CountOffWon(player):
            return f"{player} wins the Count Off."
        case bones.JudgedByTheDead(worth):
            return (
                f"Five dice and still tied: Judged By The Dead! {coin(worth)} goes to the temple of Kelemvor."
            )
        case bones.Fined(player, amount, missed):
            cause = f"{player} missed the Hand of Death" if missed else f"{player}'s Hand of Death is beaten"
            return f"{cause}, and the fine is {coin(amount)}."
        case bones.DeathPaid(player, pot, shares, unpaid):
            paying = listed(f"{name} pays {coin(share)}" for name, share in shares)
            short = f" Nobody can cover the last {coin(unpaid)}, and it goes unpaid." if unpaid else ""
            return f"Hand of Death! {player} is owed five times the pot of {coin(pot)}: {paying}.{short}"
    return None
