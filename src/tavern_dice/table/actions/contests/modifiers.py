"""What each entrant adds to their checks."""

from tavern_dice.core.contest import Contest
from tavern_dice.pastimes.pastime import Pastime, pastime_for
from tavern_dice.scene.characters import contest_modifier
from tavern_dice.table.stored.state import Table


def pastime_of(table: Table, contest: Contest) -> Pastime:
    return pastime_for(contest.name, contest.shape, table.scene.own_pastimes)


def modifier_of(table: Table, contest: Contest, name: str) -> int:
    pastime = pastime_of(table, contest)
    if contest.has_runners:
        return pastime.form_of(name)
    return contest_modifier(table.scene.character(name), table.scene.condition(name), pastime.skill)


def modifiers_in(table: Table, contest: Contest) -> dict[str, int]:
    return {entrant.name: modifier_of(table, contest, entrant.name) for entrant in contest.entrants}
