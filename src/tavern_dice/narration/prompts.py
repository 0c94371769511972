"""Words for the moment at hand: what each move does and costs, and the rule behind it."""

from msgspec import Struct

from tavern_dice.core.errors import listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option
from tavern_dice.core.player import Player
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import EMPEROR, gods_needed, missing_gods
from tavern_dice.games.knucklebones.death import fine_for
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import CATEGORIES
from tavern_dice.narration.hands import CATEGORY_NAMES
from tavern_dice.narration.story import valuable_name

_OFFERS = {
    "round": ("Next round", "start a round"),
    "buys": ("Buy", "roll one more die"),
    "bargains": ("Bargain", "match the offering, and roll on"),
    "passes": ("Pass", "end your turn"),
    "drinks": ("Drink", "your character drinks, and plays on"),
    "refuses": ("Refuse", "be booted from the game"),
    "antes": ("Ante", "what everyone pays to play"),
    "stays": ("Stay", "stay in the round"),
    "raises": ("Raise", "lift the stake"),
    "declares": ("Declare", "go for a Hand of Death"),
    "out": ("Out", "lose what you paid"),
    "full out": ("Full out", "lose what you paid, and no more"),
    "keeps": ("Keep", "keep one to five dice, and roll the rest"),
}


class Offer(Struct, frozen=True):
    name: str
    price: str
    """Empty when the move is free."""
    meaning: str
    warning: str

    @property
    def label(self) -> str:
        return f"{self.name}: {self.price}" if self.price else self.name


def offer(game: Game, option: Option) -> Offer:
    name, meaning = _OFFERS[option.verb]
    price = coin(option.cost) if option.cost else ""
    if option.most:
        price = " to ".join(coin(amount) for amount in sorted({option.least, option.most}))
        if option.cost:
            meaning = f"match {coin(option.cost)}, then {meaning}"
    if option.picks and option.verb != "keeps":
        meaning = (
            f"{'match the offering, ' if option.verb == 'bargains' else ''}pick up a die and roll it again"
        )
    warning = ""
    if game.asked.player:
        player = game.player(game.asked.player)
        warning = stake_warning(player, option.cost + option.least)
        if not warning and (staked := player.would_stake(option.cost + option.most)):
            safe = coin(player.coin + player.credit - option.cost)
            warning = f"More than {safe} puts {valuable_name(staked[0])} into the pot."
        if isinstance(game, Knucklebones) and game.phase == "answer" and option.verb == "stays":
            meaning = "free now, but you help pay five times the pot if it comes off"
    return Offer(name, price, meaning, warning)


def stake_warning(player: Player, amount: int) -> str:
    staked = player.would_stake(amount)
    return f"This puts {listed(map(valuable_name, staked))} into the pot." if staked else ""


def round_warning(game: Game, player: Player) -> str:
    """What starting a round could cost a player beyond coin."""
    if player.means < game.buy_in:
        return f"{player.name} cannot afford another round, and will be ousted."
    most = game.rules.highest_ante if isinstance(game, Knucklebones) else game.buy_in
    if staked := player.would_stake(most):
        will = "will" if staked == player.would_stake(game.buy_in) else "may"
        return (
            f"{player.name} is short of coin, so {listed(map(valuable_name, staked))} {will} go into the pot."
        )
    return ""


def gods_wanted(game: DevilFives) -> str:
    dice = game.turn.dice
    missing, needed = missing_gods(dice), gods_needed(dice)
    if not needed:
        return "All four gods are here."
    if EMPEROR in dice:
        return f"Still needed: any {['one', 'two', 'three'][needed - 1]} of {listed(map(str, missing))}."
    return f"Still needed: {listed(map(str, missing))}."


def explain(game: Game) -> str:
    """The rule at hand, under this table's house rules."""
    if isinstance(game, DevilFives):
        return _devil_fives(game)
    assert isinstance(game, Knucklebones)
    return _knucklebones(game)


def _devil_fives(game: DevilFives) -> str:
    rules, pittance = game.rules, coin(game.rules.pittance)
    goal = (
        "Show 1, 2, 3 and 4, the four gods, to take the offering. A 6, an emperor, stands in for any of them."
    )
    ending = "rolling any five" if rules.after_bargain == "any-five" else "a third five showing"
    match game.phase:
        case "spin":
            return f"Whoever the dagger points at takes the dice. If it points back, the spinner pays {pittance}."
        case "roll":
            return goal
        case "drink":
            return "A six honours the emperors: the character drinks, or is booted, even on a winning roll."
        case "devil":
            return (
                "Two fives bring the devil. Pass for free, or bargain: pay the whole offering and a pittance "
                f"to roll on. After that, {ending} ends your turn."
            )
        case "buy":
            danger = (
                f"After your bargain, {ending} ends the turn." if game.turn.bargained else "Beware two fives."
            )
            return f"{goal} Each further die costs {pittance}. {danger}"
        case "over":
            return f"Everyone pays {coin(rules.offering)} into the offering, and the dagger picks who rolls. {goal}"


def _knucklebones(game: Knucklebones) -> str:
    order = f"From low to high: {', '.join(CATEGORY_NAMES[category] for category in CATEGORIES)}."
    death = (
        "A declarer re-rolls all but their 1s. Five 1s win five times the pot, "
        f"but are fined {coin(fine_for(game.round, game.rules))} against a straight or Rich Palm."
    )
    match game.phase:
        case "ante":
            return "The Roller names the ante. Everyone pays it, then rolls five dice."
        case "deal" | "reroll":
            return f"The best hand takes the pot, and 1s are wild. {order}"
        case "raise":
            bet = "Stay by matching the stake, raise it, or go out. Those still in then re-roll up to four dice."
            return (
                f"Stay, raise or go out. Or, holding a 1, declare. {death}"
                if game.asked.option("declares")
                else bet
            )
        case "answer":
            return f"{death} Stay and risk that, or call full out and lose only what you have put in."
        case "settle":
            return "The stake rose after your turn. Match it to stay, or go out. There are no more raises."
        case "keep":
            return f"Keep one to five dice and roll the rest, once. 1s are wild. {order}"
        case "count-off":
            return (
                "Tied players roll one die each. The highest wins, and a 1 loses at once. "
                "After five ties the pot goes to the temple."
            )
        case "over":
            return "Everyone antes and rolls five dice, bets once, then re-rolls. The best hand wins; 1s are wild."
