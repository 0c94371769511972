"""The scene as a whole: opening a den, what the table allows, changing game, and keeping tonight as a den."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.den import Den, Person, implied_rules
from tavern_dice.scene.den_file import MAX_PARTY
from tavern_dice.scene.state import AttemptsRevealed, staged
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.purses import steps_to_hold
from tavern_dice.table.seats import add_player
from tavern_dice.table.state import Table


def open_den(draft: Draft, den: Den, den_id: str = "") -> None:
    """At a table that was opened with the den's own empty game."""
    draft.do(*staged(den, den_id))
    draft.set_settings(purse=den.purse)
    if den.cheating:
        draft.do(Note("cheating-on"))
    for npc in den.npcs:
        add_player(draft, npc.name, den.player(npc).coin, npc=npc.style)
    draft.settle()
    for npc in den.npcs:
        for step in steps_to_hold(draft.table.game.player(npc.name), npc.valuables):
            draft.step(step)


def set_scene(draft: Draft, caller: Caller, changes: Mapping[str, Any]) -> None:
    """By the fields of `Options`."""
    draft.must_host(caller)
    game, was = draft.table.game, draft.table.scene.options
    now = replace(was, **changes)
    if now.cheating != was.cheating:
        _must_be_a_break(draft, "Cheating is turned on or off")
        if (dice := "loadable" if now.cheating else "thrown") != game.dice_kind:
            draft.step(Step("dice", target=dice))
        draft.do(Note("cheating-on" if now.cheating else "cheating-off"))
    if now.drink != was.drink:
        if now.drink and game.rules.written().get("drinking") is False:
            draft.step(Step("rules", rules=(("drinking", "true"),)))
        draft.do(Note(f"drink-{now.drink or 'off'}"))
    if now != was:
        draft.do(now)


def reveal(draft: Draft, caller: Caller) -> None:
    caller.must_host()
    _must_be_a_break(draft, "Attempts are revealed")
    draft.do(AttemptsRevealed(), Note("revealed"))


def change_game(
    draft: Draft, caller: Caller, kind: type[Game], settings: Mapping[str, object] | None = None
) -> None:
    """The friendly preset, at the same stake and with enough seats."""
    draft.must_host(caller)
    _must_be_a_break(draft, "The game is changed")
    table = draft.table
    players = len(table.game.bank.seated) + sum(seat.waiting is not None for seat in table.seats.values())
    carried = {
        kind.stake_rule: format_amount(table.game.buy_in),
        **implied_rules(kind, players, table.scene.options.drink),
    }
    rules = kind.Rules.preset("friendly", {**carried, **(settings or {})}).written()
    draft.step(
        Step("game", target=kind.name, rules=tuple((name, as_text(value)) for name, value in rules.items()))
    )
    if table.settings.coach and not has_solver(kind):
        draft.set_settings(coach=False)


def _must_be_a_break(draft: Draft, what: str) -> None:
    if draft.table.game.in_round:
        raise IllegalStep(f"{what} between rounds only.")
    if draft.table.scene.open_accusation:
        draft.must_not_be_paused()


def as_a_den(table: Table) -> Den:
    """Everyone keeps what they hold, and has back what they have put aside."""
    game, scene = table.at_rest.apply(Step("wagers off"))[0], table.scene
    npcs, party = list[Person](), list[Person]()
    opened = scene.den or Den(f"{game.title} with the regulars", game.name)
    for player in game.players:
        style = table.seat(player.name).npc
        played_as = regular_for(style).style if style else (opened.in_party(player.name) or Person("")).style
        (npcs if style else party).append(
            Person(player.name, played_as, player.coin, player.valuables, scene.character(player.name))
        )
    absent = [person for person in opened.party if game.bank.seat_of(person.name) is None]
    written = game.rules.written()
    stake = {game.stake_rule: written[game.stake_rule]}
    friendly = game.Rules.preset("friendly", stake).written()
    npcs = npcs[: game.most_seats - 1]
    rules = stake | {name: value for name, value in written.items() if value != friendly[name]}
    if len(npcs) >= game.seats:
        rules.pop("seats", None)
    return replace(
        opened,
        game=game.name,
        rules=rules,
        purse=table.settings.purse,
        cheating=scene.options.cheating,
        drink=scene.options.drink,
        npcs=tuple(npcs),
        party=(*absent, *party)[-MAX_PARTY:],
    )
