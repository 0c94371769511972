"""Words for the moment at hand: what each move does and costs, and the rule behind it."""

from msgspec import Struct

from tavern_dice.core.errors import listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.narration.story import valuable_name
from tavern_dice.narration.words import ButtonStyle, words_for


class Offer(Struct, frozen=True):
    name: str
    price: str
    """Empty when the move is free."""
    label: str
    meaning: str
    warning: str
    style: ButtonStyle = "main"
    confirm: str = ""


def offer(game: Game, option: Option) -> Offer:
    words, name = words_for(game), game.pending().player
    if name is None:
        return Offer("Next round", "", "Next round", "start a round", "")
    verb, meaning, player = words.verbs[option.verb], words.meaning(game, option), game.player(name)
    price = coin(option.cost) if option.cost else ""
    if option.most:
        price = " to ".join(coin(amount) for amount in sorted({option.least, option.most}))
        if option.cost:
            meaning = f"match {coin(option.cost)}, then {meaning}"
    warning = stake_warning(player, option.cost + option.least)
    if not warning and (staked := player.would_stake(option.cost + option.most)):
        safe = coin(player.coin + player.credit - option.cost)
        warning = f"More than {safe} puts {valuable_name(staked[0])} into the pot."
    label = f"{verb.name}: {price}" if price else verb.name
    peril = words.peril(game, option)
    warning = f"{warning} {peril}".strip()
    return Offer(verb.name, price, label, meaning, warning, verb.style, verb.confirm or (peril and warning))


def handy_amounts(game: Game, option: Option) -> list[int]:
    """A few round amounts from an option's range, with both its ends."""
    unit = game.buy_in
    amounts = {option.least, option.most, unit // 2, unit, 2 * unit, 5 * unit}
    return sorted(amount for amount in amounts if option.least <= amount <= option.most)


def stake_warning(player: Player, amount: int) -> str:
    staked = player.would_stake(amount)
    return f"This puts {listed(map(valuable_name, staked))} into the pot." if staked else ""


def round_warning(game: Game, player: Player) -> str:
    """What starting a round could cost a player beyond coin."""
    if player.means < game.buy_in:
        return f"{player.name} cannot afford another round, and will be ousted."
    if staked := player.would_stake(game.highest_buy_in):
        will = "will" if staked == player.would_stake(game.buy_in) else "may"
        goods = listed(map(valuable_name, staked))
        return f"{player.name} is short of coin, so {goods} {will} go into the pot."
    return ""


def doubts(game: Game, step: Step) -> list[str]:
    """The reasons to ask twice before a legal step is taken."""
    if step.verb == "abandon":
        return ["This calls off the round, and gives everything back."]
    asked = game.pending()
    if not (step.player and (option := asked.option(step.verb))):
        return []
    words = words_for(game)
    staking = stake_warning(game.player(step.player), asked.cost(step))
    found = words.verbs[step.verb].confirm, staking, words.peril(game, option)
    return list(filter(None, found))


def explain(game: Game) -> str:
    return words_for(game).explain(game)
