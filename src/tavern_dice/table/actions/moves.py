"""Making a move."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.names import word_key
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, CONTEST_STEPS, Step
from tavern_dice.narration.prompts import doubts
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.habits import habits_for
from tavern_dice.parsing.steps import read_move
from tavern_dice.table.actions.contests.playing import play_in_contest
from tavern_dice.table.actions.scene.play import take, take_throw
from tavern_dice.table.actions.throws import table_throws
from tavern_dice.table.actions.turns import (
    asked_player_is_under,
    is_callers_turn,
    real_throw_is_owed,
)
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Mover, Table

_MOST_AT_ONCE = 20


def post_move(
    draft: Draft, caller: Caller, version: int, move: str, and_roll: bool = False, cheat: int | None = None
) -> Step:
    """A move without a name, for whoever's turn it is. Returns the step that it was read as."""
    caller.must_belong()
    draft.must_be_at(version)
    draft.must_be_open()
    draft.must_not_be_paused()
    table = draft.table
    asked = draft.table.game.pending()
    if move.strip().lower() == "abandon":
        caller.must_host()
    is_own_turn = asked.player in caller.seats and not caller.host
    if is_own_turn and asked_player_is_under(table) and not real_throw_is_owed(table):
        raise Refusal("not-allowed", f"{asked.player} is under the table.")
    if asked.player is not None and not (caller.host or is_callers_turn(table, caller)):
        raise Refusal("not-your-turn", f"It is {asked.player}'s turn.")
    if is_keeping_on(move, table.game):
        return keep_on(draft, caller)
    try:
        step = read_move(move, table.game, asked.player or next(iter(caller.seats), None))
    except IllegalStep as error:
        raise IllegalStep(f"{error} {asked.possible()}") from None
    play(draft, caller, step, and_roll, cheat)
    return step


def routine_step(table: Table) -> Step | None:
    """The choice that the table would make for someone who asked it to keep on, if it is safe to make unseen."""
    game = table.game
    if game.pending().kind != "choice" or game.dice_kind == "real" or table.paused:
        return None
    step = habits_for(game).routine(game)
    return None if step is None or doubts(game, step) else step


def is_keeping_on(move: str, game: Game) -> bool:
    verb = words_for(game).keeping_on
    return verb is not None and word_key(move) in (word_key(verb.name), word_key(verb.doing))


def keep_on(draft: Draft, caller: Caller) -> Step:
    """Make a routine choice and its throw again and again, until there is a real one. Returns the first."""
    first = routine_step(draft.table)
    if first is None:
        raise IllegalStep(f"This choice must be made by hand. {draft.table.game.pending().possible()}")
    for _ in range(_MOST_AT_ONCE):
        step = routine_step(draft.table)
        if step is None:
            break
        play(draft, caller, step, and_roll=True)
    return first


def enter_bought_die(draft: Draft, caller: Caller, bought: Step, die: str) -> None:
    """With real dice, to say what one more die showed is to buy it: but only at the plain price, in coin."""
    game = draft.table.game
    if game.dice_kind != "real" or not _is_a_plain_buy(bought, draft.game_before, game):
        raise IllegalStep(
            "A die can be entered with its purchase only if it is real, and a plain buy in coin."
        )
    play(draft, caller, read_move(f"rolls {die}", game, bought.player))


def _is_a_wish_to_roll(step: Step, game: Game) -> bool:
    verb = words_for(game).verbs.get(step.verb)
    return bool(verb and verb.rolls_at_once)


def _is_a_plain_buy(step: Step, before: Game, after: Game) -> bool:
    paid_in_coin = before.bank.pot_valuables == after.bank.pot_valuables
    return _is_a_wish_to_roll(step, before) and paid_in_coin


def play(draft: Draft, caller: Caller, step: Step, and_roll: bool = False, cheat: int | None = None) -> None:
    """A person's step. With `and_roll`, a cheap choice that is only the wish to roll also throws the dice.

    `cheat` is the face that they try for with that throw.
    """
    game = draft.table.game
    asked = draft.table.game.pending()
    draft.must_not_be_paused()
    if game.contest or step.verb in CONTEST_STEPS:
        if cheat is not None:
            raise IllegalStep("Nobody cheats at a contest.")
        play_in_contest(draft, caller, step, and_roll)
        return
    if step.verb == "abandon":
        caller.must_host()
    if step.verb == "round" and not game.in_round:
        _must_be_free_to_start(draft.table, caller)
    if step.verb in BETWEEN_ROUNDS - {"round"}:
        raise IllegalStep(f"Seats, purses and rules are not changed by a move. {asked.possible()}")
    if cheat is not None and not draft.table.scene.options.cheating:
        raise IllegalStep("Nobody can cheat at this table.")
    if step.verb in CHANCE and game.dice_kind != "real":
        if step.dice or step.pointed_at or step.verb == "fumbles":
            raise IllegalStep('This table throws the dice and spins the dagger. Just say "rolls" or "spins".')
        if step == Step(f"{asked.kind}s", asked.player):
            throw_for(draft, "person", cheat)
            return
    take(draft, step, "person")
    if cheat is None:
        throws_too = and_roll and _is_a_plain_buy(step, game, draft.table.game)
    else:
        throws_too = _is_a_wish_to_roll(step, game)
    if throws_too and game.dice_kind != "real":
        throw_for(draft, "person", cheat)
    elif cheat is not None:
        raise IllegalStep("An attempt to cheat goes with a roll, or with buying a die.")


def _must_be_free_to_start(table: Table, caller: Caller) -> None:
    if table.settings.held:
        raise Refusal("paused", "The game master has paused the table.")
    if table.host_starts_round and not caller.host:
        raise Refusal("not-allowed", "The game master starts this round.")


def throw_for(draft: Draft, by: Mover, face: int | None = None) -> None:
    """Have the table make the roll or spin that is owed."""
    take_throw(draft, table_throws(draft), by, face)
