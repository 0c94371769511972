"""Making a move at a hosted table, and taking one back."""

import random
import re

from msgspec.structs import replace

from tavern_dice.core.chance import throw
from tavern_dice.core.errors import IllegalStep, listed
from tavern_dice.core.events import Event
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.npcs import table_talk
from tavern_dice.records.seals import RANDOMNESS, SealedSource
from tavern_dice.records.steps import read_move
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.journal import LoadsSet, RandomnessAdded, Retracted, Said, retracted
from tavern_dice.tables.keys import Caller
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.table import Line, Mover, Table

SYSTEM = random.SystemRandom()
_HOST = ""
"""The game master among the givers of randomness. No player can have this name."""


def post_move(draft: Draft, caller: Caller, version: int, move: str) -> None:
    """A move without a name, for whoever's turn it is."""
    caller.must_belong()
    draft.must_be_at(version)
    draft.must_be_open()
    table = draft.table
    asked = table.game.asked
    if move.strip().lower() == "abandon":
        caller.must_host()
    if asked.player is not None and not may_act(table, caller):
        raise Refusal("not-your-turn", f"It is {asked.player}'s turn.")
    try:
        step = read_move(move, table.game, asked.player or next(iter(caller.seats), None))
    except IllegalStep as error:
        raise IllegalStep(f"{error} {asked.possible()}") from None
    if step.verb == "abandon":
        caller.must_host()
    if step.verb in BETWEEN_ROUNDS - {"round"}:
        raise IllegalStep(f"Seats, purses and rules are not changed by a move. {asked.possible()}")
    if step.verb in CHANCE and table.game.dice_kind != "real":
        if step.dice or step.target or step.verb == "fumbles":
            raise IllegalStep('This table throws the dice and spins the dagger. Just say "rolls" or "spins".')
        if step.verb == f"{asked.kind}s":
            step = table_throws(draft)
    take(draft, step, "person")


def may_act(table: Table, caller: Caller) -> bool:
    """Whether the caller may take the step that is owed in a round."""
    seat = table.asked_seat
    if caller.host or (seat and seat.name in caller.seats):
        return True
    return bool(caller.seats) and anyone_may_throw(table)


def anyone_may_throw(table: Table) -> bool:
    """Real dice are owed by someone with no hands, so a neighbour throws for them."""
    seat, game = table.asked_seat, table.game
    return (
        bool(seat and (seat.npc or seat.leaving)) and game.dice_kind == "real" and game.asked.kind != "choice"
    )


def take(draft: Draft, step: Step, by: Mover) -> None:
    """Take a step, and let one NPC remark on it."""
    draft.step(step, by)
    table = draft.table
    events = [happening for happening in draft.happenings if isinstance(happening, Event)]
    for player in table.game.players:
        style = table.seat(player.name).npc
        if style and player.in_game and (talk := table_talk(style, player.name, events, SYSTEM)):
            draft.do(Said(Line("Talk", talk, player.name)))
            return


def table_throws(draft: Draft) -> Step:
    """The roll or spin that is owed: from the seal, or else from any load and plain chance."""
    table = draft.table
    asked, sealing = table.game.asked, table.sealing
    if sealing and sealing.seal.secret:
        return throw(
            asked, SealedSource(sealing.seal.secret, sealing.seal.randomness, len(sealing.throws) + 1)
        )
    step = throw(asked)
    for at, load in enumerate(table.loads):
        fits = load.target in asked.targets if asked.kind == "spin" else bool(load.dice)
        if fits and load.player in (None, asked.player):
            rest = [replace(load, dice=load.dice[asked.count :])] if load.dice[asked.count :] else []
            draft.do(LoadsSet((*table.loads[:at], *rest, *table.loads[at + 1 :])))
            dice = (load.dice + step.dice)[: asked.count]
            return replace(step, dice=tuple(SYSTEM.sample(dice, len(dice))), target=load.target)
    return step


def add_randomness(draft: Draft, caller: Caller, seal: str, value: str) -> None:
    caller.must_belong()
    draft.must_be_open()
    sealing = draft.table.sealing
    if not re.fullmatch(RANDOMNESS, value):
        raise IllegalStep("Randomness is 32 lower-case hexadecimal digits.")
    if sealing and sealing.seal.hash == seal and value in sealing.seal.randomness:
        return
    if sealing is None or sealing.seal.hash != seal or sealing.throws:
        raise Refusal("stale", "That seal takes no more randomness: its first die has been thrown.")
    giver = caller.seats[0] if caller.seats else _HOST
    if giver in sealing.givers:
        raise Refusal("stale", "This seat has added its randomness already.")
    draft.do(RandomnessAdded(giver, value))


def undoable(table: Table) -> int:
    """How many steps an undo would retract: a person's last, and what followed from it. 0 if none may be."""
    for count, taken in enumerate(reversed(table.recent), 1):
        verb = taken.step.verb
        if verb in ("joins", "leaves"):
            continue
        if verb in BETWEEN_ROUNDS or verb == "abandon" or (verb in CHANCE and table.game.dice_kind != "real"):
            return 0
        if taken.by in ("person", "timer") or verb in CHANCE:
            # A round that its players have all left since would be abandoned, and its result lost.
            anyone_left = any(t.step.verb == "leaves" for t in table.recent[-count:])
            return 0 if anyone_left and retracted(table, count, 0).deserted else count
    return 0


def undo(draft: Draft, caller: Caller, version: int) -> None:
    caller.must_host()
    draft.must_be_at(version)
    draft.must_be_open()
    count = undoable(draft.table)
    if not count:
        raise IllegalStep("There is nothing to take back: a choice stands once the next die is thrown.")
    steps = [taken.step for taken in draft.table.recent[-count:] if taken.step.verb not in BETWEEN_ROUNDS]
    draft.do(Retracted(count))
    draft.note(f"The game master takes back {listed(f'“{step}”' for step in steps)}.")
