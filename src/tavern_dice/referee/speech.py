"""What a player's words come to at this moment of the game: legal steps, and any reason to ask about them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product

from msgspec import Struct

from tavern_dice.core.errors import IllegalStep, TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.core.steps import Step
from tavern_dice.parsing.cues import Gist, gist
from tavern_dice.parsing.phrases import Meaning, phrases_for
from tavern_dice.parsing.prose import in_character

Reading = tuple[Step, ...]

ROUND = Step("round")
_NEW_ROUND = re.compile(
    r'(?i)[\W\s]*(?:\w+[,!.] )?(?:(?:new|next) (?:round|hand|game)|ante up)(?:,? \w+)?[.!" ]*'
)
"""Not "another round", which in a tavern is ale."""


class Understood(Struct, frozen=True):
    readings: tuple[Reading, ...] = ()
    doubt: str = ""


def after(game: Game, steps: Reading) -> Game:
    for step in steps:
        game, _ = game.apply(step)
    return game


def opened(game: Game) -> tuple[Game, Reading]:
    """The game in which to look for a step: between rounds, the next round's first will start it."""
    start = (ROUND,) if not game.in_round and game.pending().options else ()
    return after(game, start), start


def _gists(text: str, player: str, game: Game, coins: Mapping[str, int]) -> Iterator[Gist]:
    others = tuple(p.name for p in game.players if p.in_game and p.name != player)
    for sayings in phrases_for(game).sayings(game):
        yield gist(text, sayings, player, others, tuple(coins.items()))


def sounds_like_a_move(text: str, player: str, game: Game, coins: Mapping[str, int], later: bool) -> bool:
    """At a moment that is near or, unless only a `later` one will do, now."""
    gists = islice(_gists(text, player, game, coins), later, None)
    return any(not cue.doubt for found in gists for cue in found.cues)


def understand(text: str, player: str, game: Game, coins: Mapping[str, int]) -> Understood:
    """IllegalStep if the words are plainly a move, and it is not allowed."""
    playing, start = opened(game)
    asked = playing.pending()
    if start and _NEW_ROUND.fullmatch(in_character(text)):
        return Understood((start,), "" if player == asked.player else f"{player} does not open this round.")
    if not (start or (asked.kind == "choice" and player == asked.player)):
        return Understood()
    found = phrases_for(game).meant(next(_gists(text, player, playing, coins)), playing, player)
    if len(text) >= MAX_STEP_LENGTH:
        found = Meaning(found.steps, "The line is too long to be read whole.")
    if start and found.steps == start:
        return Understood((start,), found.doubt) if player == asked.player else Understood()
    if legal := [step for step in found.steps if asked.allows(step)]:
        dear = any((step.amount or 0) >= 100 * game.buy_in for step in legal)
        doubt = found.doubt or ("That is a hundred times the usual stake, or more." if dear else "")
        return Understood(tuple((*start, step) for step in legal), doubt)
    if found.steps and not found.doubt:
        if bent := next(_with_rules_bent(found.steps[0], game), None):
            return bent
        if player == asked.player:
            _refuse(found.steps[0], playing)
    return Understood()


def _refuse(step: Step, game: Game) -> None:
    try:
        game.apply(step)
    except IllegalStep as error:
        raise IllegalStep(str(error).removesuffix(game.pending().possible()).strip()) from None


def _with_rules_bent(step: Step, game: Game) -> Iterator[Understood]:
    """The least changes of house rules that would let a round open with this step."""
    if game.pot:
        return
    bends, rules = phrases_for(game).bends, game.rules
    undone = (Step("abandon"),) if game.in_round else ()
    choices = product(*([None, *((name, value) for value in values)] for name, values in bends.items()))
    for changes in sorted((tuple(filter(None, choice)) for choice in choices), key=len)[1:]:
        steps = (*undone, Step("rules", rules=changes), ROUND, step)
        with suppress(TavernError):
            after(game, steps)
            now = listed(f'"{rules.rule(name).tell(rules.written()[name])}"' for name, _ in changes)
            then = listed(f'"{rules.rule(name).tell(value)}"' for name, value in changes)
            yield Understood(
                (steps,), f"This table plays with {now}, which does not allow that. {then} would."
            )
