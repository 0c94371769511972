"""Every way of playing, by name, and the one door through which an NPC moves."""

import random
from collections.abc import Callable

from msgspec.structs import replace

from tavern_dice.coach.solver import advise, has_solver
from tavern_dice.core.errors import IllegalStep, TavernError, Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.names import clean_label, word_key
from tavern_dice.core.steps import Step
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.habits import any_step, habits_for
from tavern_dice.npcs.regulars import REGULARS, Regular, find_regular, regular_for
from tavern_dice.npcs.stakes import at_stake, best_for_all_stakes
from tavern_dice.parsing.steps import read_move

Choose = Callable[[Game, random.Random], Step | str]

RANDOM = "random"
_ROUNDS_A_CUP = 3
_LONG_SHOT = 10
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
    if game.pending().kind != "choice":
        raise IllegalStep(f"An NPC has no choice to make here. {game.pending().possible()}")
    if style == RANDOM:
        return any_step(game, rng)
    if style in _added:
        return _added_step(style, game, rng)
    regular = regular_for(style)
    if regular.thinks and has_solver(game):
        return best_for_all_stakes(game, advise(game))
    extra = at_stake(game, game.pending().player or "")
    step = _habit(
        regular.style, replace(game, bank=replace(game.bank, pot=game.pot + extra)) if extra else game, rng
    )
    return _within_nerve(regular, game, _fighting(game, step, extra, rng) if extra else step, extra)


def slip(style: str, game: Game, rng: random.Random) -> Step | None:
    """Any move at all, within their nerve, unless one of them would cost the seat."""
    if any(words_for(game).verbs[option.verb].confirm for option in game.pending().options):
        return None
    return _within_nerve(regular_for(style), game, any_step(game, rng), 0)


def _fighting(game: Game, step: Step, extra: int, rng: random.Random) -> Step:
    """Nobody gives up a prize to save a small part of its worth."""
    asked = game.pending()
    play_on, gives_up = asked.options[0], len(asked.options) > 1 and step.verb == asked.options[-1].verb
    if gives_up and play_on.cost * _LONG_SHOT <= extra:
        chosen = habits_for(game).choose("reckless", game, rng)
        return chosen if chosen.verb in (play_on.verb, step.verb) else play_on.steps(asked.player)[0]
    return step


def _habit(style: str, game: Game, rng: random.Random) -> Step:
    asked = game.pending()
    if style == "drunk":
        # He drinks on his own account too, so he fades in a game without the drinking rule.
        cups = game.player(asked.player or "").drinks + game.rounds // _ROUNDS_A_CUP
        if rng.random() < min(0.05 + 0.06 * cups, 0.75) and (slipped := slip(style, game, rng)):
            return slipped
    return habits_for(game).choose("steady" if style in ("drunk", "sharp") else style, game, rng)


def _within_nerve(regular: Regular, game: Game, step: Step, extra: int) -> Step:
    """The step, or as much of it as this regular would pay for."""
    asked, name, habits = game.pending(), step.player or "", habits_for(game)
    cost, option = asked.cost(step), asked.option(step.verb)
    if not (cost and option and game.before):
        return step
    player, began = game.player(name), game.before.player(name).means
    allowed = player.means if regular.stakes_valuables else player.coin + player.credit
    if step.verb not in habits.always_worth_it:
        staked = max(0, began - player.means - habits.owed_anyway(game))
        allowed = min(allowed, max(began * regular.nerve // 100, game.buy_in) + extra // 2 - staked)
    if cost <= allowed:
        return step
    if option.most and (len(asked.options) == 1 or allowed >= option.cost + option.least):
        return Step(step.verb, name, amount=max(allowed - option.cost, option.least))
    first, way_out = asked.options[0], asked.options[-1]
    return (first if option.most and first.cost <= max(allowed, 0) else way_out).steps(name)[0]


def _added_step(style: str, game: Game, rng: random.Random) -> Step:
    try:
        step = _added[style](game, rng)
        if isinstance(step, str):
            step = read_move(step, game, game.pending().player)
    except Exception as error:
        raise TavernError(f"The NPC {quoted(style)} failed. {type(error).__name__}: {error}") from error
    if not isinstance(step, Step) or not game.pending().allows(step):
        raise IllegalStep(f"The NPC {quoted(style)} chose {quoted(step)}. {game.pending().possible()}")
    return step
