"""Every way of playing, by name, and the one door through which an NPC moves."""

import random
from collections.abc import Callable

from tavern_dice.core.errors import IllegalStep, TavernError, Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.names import clean_label, word_key
from tavern_dice.core.steps import Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.npcs import devil_fives, knucklebones
from tavern_dice.npcs.regulars import REGULARS, Regular, find_regular
from tavern_dice.odds.coach import advise
from tavern_dice.records.steps import read_move

Choose = Callable[[Game, random.Random], Step | str]

RANDOM = "random"
_ROUNDS_A_CUP = 3
_added: dict[str, Choose] = {}


def add_npc(style: str, choose: Choose) -> None:
    """Add a style. `choose(game, rng)` returns the move, as a `Step` or as text such as "raises 5sp"."""
    style = clean_label(style, "An NPC's style")
    taken = [RANDOM, "all", "everyone", *REGULARS, *(regular.name for regular in REGULARS.values())]
    if word_key(style) in map(word_key, taken):
        raise Unreadable(f"The name {quoted(style)} is taken. Give your NPC another.")
    _added[style] = choose


def find_style(word: str) -> str:
    """A regular's style, `random`, or one that was added."""
    for style in (RANDOM, *_added):
        if word_key(style) == word_key(word):
            return style
    return find_regular(word).style


def npc_step(style: str, game: Game, rng: random.Random) -> Step:
    """The choice that the game waits for, made in this style. An unknown style plays steadily."""
    if game.asked.kind != "choice":
        raise IllegalStep(f"An NPC has no choice to make here. {game.asked.possible()}")
    if style == RANDOM:
        return any_step(game, rng)
    if style in _added:
        return _added_step(style, game, rng)
    regular = REGULARS.get(style) or REGULARS["steady"]
    if regular.thinks:
        return advise(game).best.step
    return _within_nerve(regular, game, _habit(regular.style, game, rng))


def any_step(game: Game, rng: random.Random) -> Step:
    """Evenly among the verbs, then evenly among that verb's dice or amounts."""
    option = rng.choice(game.asked.options)
    if option.most:
        return Step(option.verb, game.asked.player, amount=rng.randint(option.least, option.most))
    return Step(option.verb, game.asked.player, rng.choice(option.picks) if option.picks else ())


def _habit(style: str, game: Game, rng: random.Random) -> Step:
    if style == "drunk":
        # He drinks on his own account too, so he fades in a game without the drinking rule.
        cups = game.player(game.asked.player or "").drinks + game.rounds // _ROUNDS_A_CUP
        slip = rng.random() < min(0.05 + 0.06 * cups, 0.75)
        if slip and not game.asked.option("drinks"):
            return any_step(game, rng)
        style = "steady"
    if isinstance(game, DevilFives):
        return devil_fives.choose(style, game)
    assert isinstance(game, Knucklebones)
    return knucklebones.choose(style, game, rng)


def _within_nerve(regular: Regular, game: Game, step: Step) -> Step:
    """The step, or as much of it as this regular would pay for."""
    asked, name = game.asked, step.player or ""
    cost = asked.cost(step)
    if not cost or game.before is None:
        return step
    player, began = game.player(name), game.before.player(name).means
    allowed = player.means if regular.stakes_valuables else player.coin + player.credit
    # A pittance is never too much, or a table of poor regulars would pass the dice round all night.
    if step.verb != "buys":
        owed_anyway = (isinstance(game, Knucklebones) and game.round.ante) or game.buy_in
        staked = max(0, began - player.means - owed_anyway)
        allowed = min(allowed, max(began * regular.nerve // 100, game.buy_in) - staked)
    if cost <= allowed:
        return step
    first = asked.options[0]
    if step.verb == "antes":
        return Step("antes", name, amount=max(allowed, first.least))
    if step.verb == "raises" and allowed > first.cost:
        return Step("raises", name, amount=allowed - first.cost)
    return Step(
        "stays" if step.verb == "raises" and first.cost <= max(allowed, 0) else asked.options[-1].verb, name
    )


def _added_step(style: str, game: Game, rng: random.Random) -> Step:
    try:
        step = _added[style](game, rng)
        if isinstance(step, str):
            step = read_move(step, game, game.asked.player)
    except Exception as error:
        raise TavernError(f"The NPC {quoted(style)} failed. {type(error).__name__}: {error}") from error
    if not isinstance(step, Step) or not game.asked.allows(step):
        raise IllegalStep(f"The NPC {quoted(style)} chose {quoted(step)}. {game.asked.possible()}")
    return step
