"""Words for the moment at hand: what each move does and costs, and the rule behind it."""

from msgspec import Struct

from tavern_dice.core.dealings import find_thing
from tavern_dice.core.errors import TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option, keeping
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step
from tavern_dice.narration.steps import show_step
from tavern_dice.narration.story import narrate, valuable_name
from tavern_dice.narration.words import ButtonStyle, words_for
from tavern_dice.pastimes.pastime import plain_pastime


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
    return Offer(
        verb.name,
        price,
        label,
        meaning,
        warning,
        words.style(game, option),
        verb.confirm or (peril and warning),
    )


def handy_amounts(game: Game, option: Option) -> list[int]:
    """A few round amounts from an option's range, with both its ends, unless the low one is a trifle."""
    unit = game.buy_in
    # Half of 5sp would bring copper into every purse.
    smallest = unit // 2 if unit % 20 == 0 else unit
    amounts = {option.least, option.most, smallest, unit, 2 * unit, 5 * unit}
    least = min(max(option.least, smallest), option.most)
    return sorted(amount for amount in amounts if least <= amount <= option.most)


def stake_warning(player: Player, amount: int) -> str:
    staked = player.would_stake(amount)
    return f"This puts {listed(map(valuable_name, staked))} into the pot." if staked else ""


def round_warning(game: Game, player: Player) -> str:
    """What starting a round could cost a player beyond coin."""
    if player.means < game.buy_in:
        ousted = f"{player.name} cannot afford another round, and will be ousted."
        if saving := thing_to_offer(game, player):
            return f"{ousted} Offering the pocketed {valuable_name(saving)} would keep them in."
        return ousted
    if staked := player.would_stake(game.highest_buy_in):
        will = "will" if staked == player.would_stake(game.buy_in) else "may"
        goods = listed(map(valuable_name, staked))
        return f"{player.name} is short of coin, so {goods} {will} go into the pot."
    return ""


def thing_to_offer(game: Game, player: Player) -> Valuable | None:
    """The cheapest pocketed valuable that would pay for a round which they cannot otherwise afford."""
    short = game.buy_in - player.means
    if short <= 0:
        return None
    enough = [thing for thing in player.valuables if thing.pocketed and short <= thing.worth]
    return min(enough, key=lambda thing: thing.worth, default=None)


def leaving_warning(game: Game, name: str) -> str:
    wagers = [w for w in game.bank.aside.wagers if w.on is None and name in (w.player, w.other)]
    if not wagers:
        return ""
    rivals = listed(dict.fromkeys(w.other if w.player == name else w.player for w in wagers))
    return f"{name}'s wager against {rivals} will still stand, and can then only be lost."


def request_words(game: Game, step: Step) -> str:
    """A dealing that has not happened yet, as it will be told."""
    if step.verb == "calls off":
        return f"{step.player} and {step.other} call off their wagers."
    if step.verb == "wagers off":
        return "Every wager and prize goes back."
    try:
        return " ".join(narrate(game.apply(step)[1]))
    except TavernError:
        return f"{show_step(step)}."


def doubts(game: Game, step: Step) -> list[str]:
    """The reasons to ask twice before a legal step is taken."""
    if step.verb == "abandon":
        return [f"This calls off the {'contest' if game.contest else 'round'}, and gives everything back."]
    if game.contest:
        return []
    if step.verb == "offers" and game.rules.change:
        thing = find_thing(game.player(step.player or ""), step.thing or "", pocketed=True)
        owed = f"its winner owes up to {coin(thing.worth)} in change, from their own coin"
        return [f"If {thing.name} goes into a pot, {owed}."]
    if step.verb == "offers":
        return [f"This table gives no change, so {step.thing} could be lost whole for one small payment."]
    if step.verb == "leaves":
        return list(filter(None, [leaving_warning(game, step.player or "")]))
    asked = game.pending()
    if not (step.player and (option := asked.option(step.verb))):
        return []
    words = words_for(game)
    staking = stake_warning(game.player(step.player), asked.cost(step))
    found = words.verbs[step.verb].confirm, staking, words.peril(game, option)
    return list(filter(None, found))


def explain(game: Game) -> str:
    if game.contest:
        return plain_pastime(game.contest.shape).about
    return words_for(game).explain(game)


def cheapest_choice(game: Game, leaving: bool) -> Step:
    """The cheapest choice that leaves the player in the game. One who is leaving drops out of the round too."""
    asked, verbs = game.pending(), words_for(game).verbs
    if keep := keeping(asked):
        return Step(keep.verb, asked.player, keep.picks[-1])
    steps = [step for step in asked.steps() if verbs[step.verb].style != "danger"]
    return min(steps, key=lambda step: (asked.cost(step), (verbs[step.verb].style == "main") == leaving))
