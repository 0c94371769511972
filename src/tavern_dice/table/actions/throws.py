"""The dice that a table throws: sealed, loaded, or by plain chance."""

import re

from msgspec.structs import replace

from tavern_dice.core.chance import throw
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import Step
from tavern_dice.fair_dice.seals import SealedSource
from tavern_dice.records.record import RANDOMNESS
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import LoadsSet, RandomnessAdded

_HOST = ""
"""The game master among the givers of randomness. No player can have this name."""


def table_throws(draft: Draft) -> Step:
    """The roll or spin that is owed: from the seal, or else as it was seen or is loaded, or by plain chance."""
    table = draft.table
    asked = table.game.pending()
    sealing = table.sealing
    if sealing and sealing.seal.secret:
        source = SealedSource(sealing.seal.secret, sealing.seal.randomness, len(sealing.throws) + 1)
        return throw(asked, source)
    rng = draft.rng("dice")
    step = throw(asked, rng)
    if seen := table.seen_throw:
        if asked.kind == "spin":
            return seen if seen.pointed_at in asked.targets else step
        return replace(step, dice=(seen.dice + step.dice)[: asked.count])
    for at, load in enumerate(table.loads):
        fits = load.target in asked.targets if asked.kind == "spin" else bool(load.dice)
        if fits and load.player in (None, asked.player):
            unused = load.dice[asked.count :]
            rest = [replace(load, dice=unused)] if unused else []
            draft.do(LoadsSet((*table.loads[:at], *rest, *table.loads[at + 1 :])))
            if asked.kind == "spin":
                return Step.spin(asked.player, load.target)
            dice = (load.dice + step.dice)[: asked.count]
            return replace(step, dice=tuple(rng.sample(dice, len(dice))))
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
