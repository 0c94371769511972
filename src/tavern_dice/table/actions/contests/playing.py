"""Playing a contest out: who may take each step, and the d20s that the table throws."""

from tavern_dice.core.contest import CHECK_TOTALS, Contest
from tavern_dice.core.contests.play import BEGIN, CHECK
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.events import ContestEnded
from tavern_dice.core.steps import Step
from tavern_dice.npcs import contests as tempers
from tavern_dice.scene.characters import check
from tavern_dice.table.actions.contests.entries import let_npcs_bet, take_part
from tavern_dice.table.actions.contests.modifiers import modifier_of, modifiers_in, pastime_of
from tavern_dice.table.actions.contests.opening import open_as_written
from tavern_dice.table.actions.turns import throws_by_hand
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Mover


def play_in_contest(draft: Draft, caller: Caller, step: Step, and_roll: bool = False) -> None:
    """A person's step, whose turn has been checked. With `and_roll`, trying for a mark also throws for it."""
    table = draft.table
    contest = table.game.contest
    if step.verb == "contest":
        open_as_written(draft, caller, step)
    elif contest is None:
        draft.step(step)
    elif step.verb in ("enters", "backs", "stakes"):
        take_part(draft, caller, step)
    elif step.player is None:
        caller.must_host()
        if step == BEGIN:
            table.game.apply(step)
            let_npcs_bet(draft)
        _take(draft, step, "person")
    elif step == Step(CHECK.verb, table.game.pending().player) and contest.checking:
        _throw(draft, contest, "person")
    elif step.verb == CHECK.verb and not (caller.host or throws_by_hand(table, step.player)):
        raise IllegalStep('This table throws the d20. Just say "checks".')
    else:
        _take(draft, step, "person")
        trying = draft.table.game.contest
        if and_roll and step.verb == "tries" and trying and not throws_by_hand(table, step.player):
            _throw(draft, trying, "person")


def take_due_step(draft: Draft, contest: Contest, by: Mover) -> None:
    """For an NPC or a runner, or for someone who has gone or run out of time."""
    table = draft.table
    style = table.seat(contest.acting.name).npc
    if contest.checking:
        _throw(draft, contest, by)
    elif style and by == "npc":
        _take(draft, tempers.dare(style, contest, modifiers_in(table, contest), draft.rng("npc")), by)
    else:
        _take(draft, tempers.safest_dare(contest), by)


def _throw(draft: Draft, contest: Contest, by: Mover) -> None:
    table = draft.table
    name = contest.acting.name
    skill = pastime_of(table, contest).skill
    bonus = modifier_of(table, contest, name)
    told = None if contest.has_runners else table.scene.condition(name).totals.get(skill)
    made = check(bonus, told, draft.rng("contest"))
    if made.d20:
        draft.do(Note("contest-roll", name, roll=made.d20, bonus=bonus))
    else:
        draft.do(table.scene.changed(name, skill))
    _take(
        draft, Step.with_number(CHECK.verb, name, min(max(made.total, CHECK_TOTALS[0]), CHECK_TOTALS[-1])), by
    )


def _take(draft: Draft, step: Step, by: Mover) -> None:
    told = len(draft.happenings)
    draft.step(step, by)
    for happening in draft.happenings[told:]:
        if isinstance(happening, ContestEnded) and (winner := happening.ending.winner):
            draft.say(winner, "wins")
