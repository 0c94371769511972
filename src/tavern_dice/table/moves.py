"""Making a move, and who may make it."""

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.events import Event
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.narration.prompts import handy_amounts
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.talk import remark
from tavern_dice.parsing.steps import read_move
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Talk
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Mover, Table
from tavern_dice.table.throws import table_throws


def post_move(draft: Draft, caller: Caller, version: int, move: str, and_roll: bool = False) -> Step:
    """A move without a name, for whoever's turn it is. Returns the step that it was read as."""
    caller.must_belong()
    draft.must_be_at(version)
    draft.must_be_open()
    table, asked = draft.table, draft.table.game.pending()
    if move.strip().lower() == "abandon":
        caller.must_host()
    if asked.player is not None and not (caller.host or is_awaited(table, caller)):
        raise Refusal("not-your-turn", f"It is {asked.player}'s turn.")
    try:
        step = read_move(move, table.game, asked.player or next(iter(caller.seats), None))
    except IllegalStep as error:
        raise IllegalStep(f"{error} {asked.possible()}") from None
    play(draft, caller, step, and_roll)
    return step


def play(draft: Draft, caller: Caller, step: Step, and_roll: bool = False) -> None:
    """A person's step. With `and_roll`, a cheap choice that is only the wish to roll also throws the dice."""
    game, asked = draft.table.game, draft.table.game.pending()
    if step.verb == "abandon":
        caller.must_host()
    if step.verb in BETWEEN_ROUNDS - {"round"}:
        raise IllegalStep(f"Seats, purses and rules are not changed by a move. {asked.possible()}")
    if step.verb in CHANCE and game.dice_kind != "real":
        if step.dice or step.target or step.verb == "fumbles":
            raise IllegalStep('This table throws the dice and spins the dagger. Just say "rolls" or "spins".')
        if step == Step(f"{asked.kind}s", asked.player):
            step = table_throws(draft)
    take(draft, step, "person")
    verb = words_for(game).verbs.get(step.verb)
    in_coin = draft.table.game.bank.pot_valuables == game.bank.pot_valuables
    if and_roll and verb and verb.rolls_at_once and in_coin and game.dice_kind != "real":
        take(draft, table_throws(draft), "person")


def take(draft: Draft, step: Step, by: Mover) -> None:
    """Take a step, and let one NPC remark on it. One remark is colour, and several at once are noise."""
    table, told = draft.table, len(draft.happenings)
    draft.step(step, by)
    events = [happening for happening in draft.happenings[told:] if isinstance(happening, Event)]
    rng = draft.rng("talk")
    for player in table.game.players:
        style = table.seat(player.name).npc
        if style and player.in_game and (said := remark(style, player.name, table.game, events, rng)):
            draft.do(Talk(player.name, style, *said))
            return


def is_awaited(table: Table, caller: Caller) -> bool:
    """Whether the step that is owed in a round is the caller's to take, without stepping in for anyone."""
    seat = table.asked_seat
    if seat is None or table.settings.closed:
        return False
    # With one set of real dice, the game master may be throwing for everyone.
    if caller.host and (seat.puppet or real_throw_is_owed(table)):
        return True
    return seat.name in caller.seats or bool(caller.seats and anyone_may_throw(table))


def real_throw_is_owed(table: Table) -> bool:
    return table.game.dice_kind == "real" and table.game.pending().kind in ("roll", "spin")


def anyone_may_throw(table: Table) -> bool:
    """Real dice are owed by someone with no hands, so a neighbour throws for them."""
    seat = table.asked_seat
    return bool(seat and (seat.npc or seat.leaving)) and real_throw_is_owed(table)


def postable_moves(table: Table) -> list[str]:
    """Moves that can be posted as they stand. Real dice cannot be listed: only the thrower knows them."""
    game, asked = table.game, table.game.pending()
    if table.settings.closed:
        return []
    if asked.kind in ("roll", "spin") and game.dice_kind != "real":
        return [f"{asked.kind}s"]
    if asked.kind == "spin":
        return [*(f"spins {name}" for name in asked.targets), "fumbles"]
    listing = []
    for option in asked.options:
        if option.most:
            listing += [f"{option.verb} {format_amount(amount)}" for amount in handy_amounts(game, option)]
        else:
            listing += [step.move for step in option.steps(None)]
    return listing
