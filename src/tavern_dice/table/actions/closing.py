"""Closing a table, and opening it again. Nothing that was waiting goes on past either."""

from collections.abc import Callable

from tavern_dice.core.steps import Step
from tavern_dice.table.actions.loads import forget_planned_throws
from tavern_dice.table.actions.scene.cheating_and_drink import forget_unjudged_drinks
from tavern_dice.table.actions.scene.play import give_verdict
from tavern_dice.table.actions.scene.tournaments import cut_short
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import ChallengeSet, LullEnded, RequestsSet
from tavern_dice.table.stored.log import Note


def set_closed(draft: Draft, caller: Caller, closed: bool) -> None:
    caller.must_host()
    if closed == draft.table.settings.closed:
        return
    if draft.table.memory and draft.table.memory.over:
        raise Refusal(
            "closed", "This evening is over, and its campaign has moved on. Open the next one from there."
        )
    if draft.table.settings.held:
        draft.set_settings(held=False)
    # On opening too, since an older release closed a table with things still waiting.
    _end_the_evening(draft)
    draft.set_settings(closed=closed)
    draft.do(Note("closed" if closed else "reopened"))


def _end_the_evening(draft: Draft) -> None:
    """What has been agreed is paid. What needed another round, or an answer, lapses."""
    give_verdict(draft)
    if draft.table.game.in_play:
        draft.step(Step("abandon"))
    if draft.table.lull:
        draft.do(LullEnded())
    _let_lapse(draft, lambda step: step.verb in ("wagers", "stakes"))
    settle(draft)
    _let_lapse(draft, lambda _: True)
    if draft.table.game.bank.aside.stakes():
        draft.step(Step("wagers off"))
    if draft.table.challenge:
        draft.do(ChallengeSet(None))
    cut_short(draft)
    forget_unjudged_drinks(draft)
    forget_planned_throws(draft)


def _let_lapse(draft: Draft, is_over: Callable[[Step], bool]) -> None:
    requests = draft.table.requests
    if lapsed := [request.step for request in requests if is_over(request.step)]:
        draft.do(RequestsSet(tuple(request for request in requests if not is_over(request.step))))
        draft.do(*(Note("lapsed", steps=(step,)) for step in lapsed))
