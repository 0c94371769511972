"""Accusing a player of cheating, and the game master's ruling."""

from typing import Literal

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.scene import cheating
from tavern_dice.scene.characters import Check
from tavern_dice.scene.penalties import caught_steps
from tavern_dice.scene.state import Verdict
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Table

Ruling = Literal["dice", "caught", "caught-only", "cleared", "cleared-only", "dropped"]
"""What the check says, or the game master's own verdict. With `-only`, nobody pays or leaves."""


def suspects(table: Table, accuser: str) -> list[str]:
    """Those who were dealt into the latest round, and have not been caught in it."""
    if not (table.scene.options.cheating and table.rounds_begun) or table.base.dice_kind != "loadable":
        return []
    caught = {each.accused for each in table.scene.accusations if each.verdict == "caught"}
    dealt = (table.base.players[seat].name for seat in table.base.bank.seated)
    return [
        name for name in dealt if name != accuser and name not in caught and table.base.was_dealt_in(name)
    ]


def accuse(draft: Draft, caller: Caller, accused: str, round_: int, accuser: str | None = None) -> None:
    caller.must_belong()
    draft.must_be_open()
    table = draft.table
    if not table.scene.options.cheating:
        raise IllegalStep("Nobody can cheat at this table, so nobody can be accused.")
    if round_ != table.rounds_begun:
        raise Refusal("stale", "Another round has started, so it is too late for that accusation.")
    if not (accuser := accuser or next(iter(caller.seats), None)):
        raise IllegalStep("Say who makes the accusation.")
    accuser, accused = table.game.player(accuser).name, table.game.player(accused).name
    if accuser not in caller.seats:
        caller.must_host()
    if table.scene.open_accusation:
        draft.must_not_be_paused()
    if objection := cheating.objection(table.scene, table.game, accuser):
        raise IllegalStep(objection)
    if accused not in suspects(table, accuser):
        raise IllegalStep(
            "An accusation is of another player who was in this round, and has not been caught in it."
        )
    bring(draft, accuser, accused, draft.host_here or caller.host)


def bring(draft: Draft, accuser: str, accused: str, waits_for_host: bool) -> None:
    draft.say(accuser, "accuses")
    draft.do(*cheating.accuse(draft.table.scene, accuser, accused, draft.rng(f"insight {accuser}")))
    made = draft.table.scene.accusations[-1]
    what = "accusation" if made.check.d20 else "accusation-told"
    draft.do(Note(what, accuser, other=accused, roll=made.check.d20 or made.check.total, bonus=made.insight))
    draft.say(accused, "accused")
    if not waits_for_host:
        conclude(draft)


def rule(
    draft: Draft, caller: Caller, ruling: Ruling, total: int | None = None, accuser: str | None = None
) -> None:
    """`total` is an Insight check from the real table. `accuser` makes sure of which accusation is meant."""
    caller.must_host()
    accusation = draft.table.scene.open_accusation
    if accusation is None or accuser not in (None, accusation.accuser):
        raise Refusal("stale", "That accusation has been settled already.")
    if total is not None:
        draft.do(replace(accusation, check=Check(None, total)))
        draft.do(Note("accusation-told", accusation.accuser, other=accusation.accused, roll=total))
    if ruling.startswith("caught") and not draft.table.scene.attempt(
        accusation.accused, draft.table.rounds_begun
    ):
        raise IllegalStep(
            f"{accusation.accused} did not try to cheat in this round, and so cannot be caught."
        )
    conclude(draft, ruling)


def conclude(draft: Draft, ruling: Ruling = "dice") -> None:
    table = draft.table
    accusation, penalty = table.scene.open_accusation, not ruling.endswith("-only")
    if accusation is None:
        return
    found = cheating.finds(table.scene, accusation, table.rounds_begun)
    caught = found if ruling == "dice" else ruling.startswith("caught")
    verdict: Verdict = "caught" if caught else "dropped" if ruling == "dropped" else "cleared"
    accuser, accused = accusation.accuser, accusation.accused
    draft.do(replace(accusation, verdict=verdict, fine_owed=verdict == "cleared" and penalty))
    draft.do(Note(verdict, accuser, other=accused))
    if verdict != "dropped":
        draft.say(accused, verdict)
    if caught:
        draft.do(table.scene.changed(accuser, caught=(*table.scene.condition(accuser).caught, accused)))
    if caught and penalty:
        draft.do(draft.table.scene.changed(accused, barred=True), *table.scene.excusing(accused))
        if table.seat(accused).waiting is not None:
            draft.set_seat(accused, waiting=None)
        for step in caught_steps(
            table.game, table.base, table.round_steps, accused, accuser, table.scene.accusations
        ):
            draft.step(step)
