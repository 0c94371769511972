"""Accusing a player of cheating, and the game master's ruling."""

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.scene import cheating
from tavern_dice.scene.characters import Check
from tavern_dice.scene.consequences import Ruling
from tavern_dice.table.actions.names import must_not_be_the_house
from tavern_dice.table.actions.scene.play import give_verdict, open_accusation
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Table


def suspects(table: Table, accuser: str) -> list[str]:
    """Whom this player may accuse just now."""
    scene = table.scene
    if scene.open_accusation or table.settings.closed or table.game.bank.seat_of(accuser) is None:
        return []
    if accuser == scene.house or table.contest_came_last or _crowned_a_champion(table):
        return []
    if not scene.options.cheating or cheating.objection(scene, table.game, accuser):
        return []
    return cheating.suspects(scene, table.base, table.rounds_begun, accuser)


def _crowned_a_champion(table: Table) -> bool:
    """Whether the latest round did."""
    tournament = table.scene.tournament
    if not (tournament and tournament.champion and tournament.latest):
        return False
    return tournament.latest.number > table.base.rounds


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
    accuser = table.game.player(accuser).name
    accused = table.game.player(accused).name
    if accuser not in caller.seats:
        caller.must_host()
    must_not_be_the_house(table, accuser)
    if table.contest_came_last:
        raise Refusal("stale", "A contest has been opened, so it is too late for that accusation.")
    if _crowned_a_champion(table):
        raise Refusal("stale", "The champion has been crowned, so it is too late for that accusation.")
    if table.scene.open_accusation:
        draft.must_not_be_paused()
    if objection := cheating.objection(table.scene, table.game, accuser):
        raise IllegalStep(objection)
    if accused not in suspects(table, accuser):
        raise IllegalStep(
            "An accusation is of another player who was in this round, and has not been caught in it."
        )
    open_accusation(draft, accuser, accused)
    if not (draft.waits_for_a_ruling or caller.host):
        give_verdict(draft)


def rule(
    draft: Draft, caller: Caller, ruling: Ruling, total: int | None = None, accuser: str | None = None
) -> None:
    """`total` is an Insight check from the real table. `accuser` makes sure of which accusation is meant."""
    caller.must_host()
    accusation = draft.table.scene.open_accusation
    if accusation is None or accuser not in (None, accusation.accuser):
        raise Refusal("stale", "That accusation has been settled already.")
    if total is not None:
        draft.do(replace(accusation, check=Check(None, total), unrolled=False))
        draft.do(Note("accusation-told", accusation.accuser, other=accusation.accused, roll=total))
    give_verdict(draft, ruling)
