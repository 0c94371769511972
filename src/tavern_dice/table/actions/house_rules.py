"""Changing the house rules, the kind of dice, or the game itself."""

from collections.abc import Mapping

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.scene.den import implied_rules
from tavern_dice.table.actions.loads import forget_planned_throws
from tavern_dice.table.actions.scene.play import give_verdict
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller


def set_rules(
    draft: Draft, caller: Caller, settings: Mapping[str, object], preset: str | None = None
) -> None:
    """Only the rules that really change go on the record."""
    draft.must_host(caller)
    now = draft.table.game.rules
    _change_rules_to(draft, now.preset(preset, settings) if preset else now.rescaled(settings))


def set_lively(draft: Draft, caller: Caller, lively: bool) -> None:
    draft.must_host(caller)
    game = draft.table.game
    if game.rules.is_lively is None:
        raise IllegalStep(f"{game.title} has no lively rules.")
    if game.rules.is_lively != lively:
        _change_rules_to(draft, game.rules.livened(lively))


def _change_rules_to(draft: Draft, wanted: HouseRules) -> None:
    before = draft.table.game.rules.stored()
    changes = tuple((name, value) for name, value in wanted.stored().items() if value != before[name])
    if changes:
        draft.step(Step("rules", rules=changes))


def set_dice(draft: Draft, caller: Caller, kind: str) -> None:
    draft.must_host(caller)
    if kind != draft.table.game.dice_kind:
        give_verdict(draft)
        draft.step(Step.change_dice(kind))


def change_game(
    draft: Draft, caller: Caller, kind: type[Game], settings: Mapping[str, object] | None = None
) -> None:
    """The friendly preset, at the same stake and with enough seats."""
    draft.must_host(caller)
    draft.must_be_a_break("The game is changed")
    table = draft.table
    players = len(table.game.bank.seated) + sum(seat.waiting is not None for seat in table.seats.values())
    carried = {
        kind.stake_rule: format_amount(table.game.buy_in),
        **implied_rules(kind, players, table.scene.options.drink),
    }
    rules = kind.Rules.preset("friendly", {**carried, **(settings or {})})
    stored = rules.stored()
    draft.step(Step.change_game(kind.name, tuple((name, stored[name]) for name in rules.recorded)))
    forget_planned_throws(draft)
    if table.settings.coach and not has_solver(kind):
        draft.set_settings(coach=False)
