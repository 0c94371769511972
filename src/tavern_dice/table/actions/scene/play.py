"""The scene in play at a table: carrying out what `scene.consequences` says, and telling everyone of it."""

from collections.abc import Iterable, Sequence

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.steps import Step
from tavern_dice.scene import cheating, consequences
from tavern_dice.scene.consequences import Consequence, Ruling, Situation
from tavern_dice.scene.state import Accusation, ConditionSet, SceneChange
from tavern_dice.table.actions.scene.remarks import let_an_npc_remark
from tavern_dice.table.actions.scene.requests import drop_npcs_proposals
from tavern_dice.table.draft import Draft
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Mover, Table


def take(draft: Draft, step: Step, by: Mover) -> None:
    """A move of the game, with whatever the scene makes of it."""
    _carry_out_a_move(draft, consequences.of_a_step(_situation(draft), step), by)
    if step.verb == "round" and draft.table.game.in_round:
        drop_npcs_proposals(draft)


def take_throw(draft: Draft, honest: Step, by: Mover, face: int | None) -> None:
    """A throw of the table's own. `face` is the one that a person tries for."""
    table = draft.table
    sides = table.game.sides
    if face is not None and (honest.verb != "rolls" or not 1 <= face <= sides):
        raise IllegalStep(f"An attempt to cheat goes with a roll, and names a face from 1 to {sides}.")
    if face is None and table.seat(honest.player or "").npc and by != "absence":
        face = cheating.npc_face(table.scene, table.game, table.rounds_begun)
    _carry_out_a_move(draft, consequences.of_a_throw(_situation(draft), honest, face, _company(table)), by)
    if not draft.waits_for_a_ruling:
        give_verdict(draft)


def open_accusation(draft: Draft, accuser: str, accused: str) -> None:
    _carry_out(draft, consequences.of_an_accusation(_situation(draft), accuser, accused))


def give_verdict(draft: Draft, ruling: Ruling = "dice") -> None:
    """It does nothing unless an accusation is open."""
    if draft.table.scene.open_accusation:
        _carry_out(draft, consequences.of_a_ruling(_situation(draft), draft.table.round_steps, ruling))


def pay_fines(draft: Draft) -> None:
    _carry_out(draft, consequences.of_a_break(_situation(draft)))


def send_off_the_drunk(draft: Draft) -> None:
    table = draft.table
    for name in table.playing:
        if table.scene.condition(name).is_under and not table.seat(name).leaving:
            draft.set_seat(name, leaving=True)


def _situation(draft: Draft) -> Situation:
    table = draft.table
    return Situation(
        scene=table.scene,
        game=table.game,
        base=table.base,
        rounds_begun=table.rounds_begun,
        styles=table.styles,
        rng=draft.rng,
        steps=table.steps,
        npcs=[seat.name for seat in table.seats.values() if seat.npc],
    )


def _company(table: Table) -> list[str]:
    """Those who might notice a tell: the players, and anyone out of the game who still has a seat."""

    def looks_on(name: str) -> bool:
        seat = table.seat(name)
        return name != table.scene.house and (seat.watcher or seat.key is not None)

    return [player.name for player in table.game.players if player.in_game or looks_on(player.name)]


def _carry_out_a_move(draft: Draft, changes: Sequence[Consequence], by: Mover) -> None:
    """An NPC may remark on it, before any accusation that it leads to."""
    before = draft.table.game
    told = len(draft.happenings)
    _carry_out(draft, [change for change in changes if not isinstance(change, Accusation)], by)
    let_an_npc_remark(draft, before, draft.happenings[told:])
    _carry_out(draft, [change for change in changes if isinstance(change, Accusation)])


def _carry_out(draft: Draft, changes: Iterable[Consequence], by: Mover = "person") -> None:
    for change in changes:
        if isinstance(change, Step):
            draft.step(change, by)
        else:
            _change_scene(draft, change)


def _change_scene(draft: Draft, change: SceneChange) -> None:
    was = draft.table.scene
    match change:
        case Accusation(accuser, accused, check, insight, None):
            draft.say(accuser, "accuses")
            what = (
                "accusation" if check.d20 else "accusation-unrolled" if change.unrolled else "accusation-told"
            )
            draft.do(change, Note(what, accuser, other=accused, roll=check.d20 or check.total, bonus=insight))
            draft.say(accused, "accused")
        case Accusation(accuser, accused, verdict=verdict) if verdict and _is_open(draft.table, accuser):
            draft.do(change, Note(verdict, accuser, other=accused))
            if verdict != "dropped":
                draft.say(accused, verdict)
        case ConditionSet(name, condition):
            draft.do(change)
            if condition.state > was.condition(name).state:
                draft.do(Note(f"state-{condition.state}", name))
            if condition.barred and not was.condition(name).barred:
                _lose_place_in_line(draft, name)
        case _:
            draft.do(change)


def _is_open(table: Table, accuser: str) -> bool:
    accusation = table.scene.open_accusation
    return accusation is not None and accusation.accuser == accuser


def _lose_place_in_line(draft: Draft, name: str) -> None:
    if draft.table.seat(name).waiting is not None:
        draft.set_seat(name, waiting=None)
