"""What only the game master may change."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from tavern_dice.coach.solver import has_solver, must_have_solver
from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import BETWEEN_ROUNDS, Step
from tavern_dice.npcs.regulars import find_regular
from tavern_dice.parsing.faces import read_faces
from tavern_dice.registry import find_game
from tavern_dice.table.accusations import conclude
from tavern_dice.table.draft import Draft
from tavern_dice.table.journal import LoadsSet, RequestsSet, Revealed
from tavern_dice.table.keys import Caller
from tavern_dice.table.log import Note
from tavern_dice.table.moves import play
from tavern_dice.table.purses import steps_to_hold
from tavern_dice.table.seats import add_npc, known_seat, readmit, sit, spare_seats
from tavern_dice.table.staging import change_game
from tavern_dice.table.state import Load

MAX_LOADS = 20
REGULARS_AT_A_TABLE = 3
TIMER_SECONDS = range(5, 3601)


def take_steps(draft: Draft, caller: Caller, *steps: Step) -> None:
    """Steps of the record's language, as the game master types them. Each means what its button would."""
    draft.must_host(caller)
    for step in steps:
        if step.verb == "rules":
            set_rules(draft, caller, dict(step.rules))
        elif step.verb == "game":
            change_game(draft, caller, find_game(step.target or ""), dict(step.rules))
        elif step.verb in BETWEEN_ROUNDS - {"round"}:
            draft.step(step)
            if step.verb in ("joins", "watches") and step.player:
                new = step.player not in draft.table.seats
                draft.set_seat(
                    step.player,
                    free=new or draft.table.seat(step.player).free,
                    watcher=step.verb == "watches",
                )
                readmit(draft, caller, step.player)
        else:
            play(draft, caller, step, and_roll=True)


def set_rules(
    draft: Draft, caller: Caller, settings: Mapping[str, object], preset: str | None = None
) -> None:
    """Only the rules that really change go on the record."""
    draft.must_host(caller)
    now = draft.table.game.rules
    wanted, before = now.preset(preset, settings) if preset else now.rescaled(settings), now.written()
    after = wanted.written()
    changes = tuple((name, as_text(after[name])) for name in after if after[name] != before[name])
    if changes:
        draft.step(Step("rules", rules=changes))


def set_dice(draft: Draft, caller: Caller, kind: str) -> None:
    draft.must_host(caller)
    if kind != draft.table.game.dice_kind:
        conclude(draft)
        draft.step(Step("dice", target=kind))


def set_options(
    draft: Draft,
    caller: Caller,
    *,
    locked: bool | None = None,
    timer: int | None = None,
    coach: bool | None = None,
    purse: int | None = None,
    more_seats: bool | None = None,
    hushed: bool | None = None,
    npc_dice: bool | None = None,
) -> None:
    draft.must_host(caller)
    if timer and timer not in TIMER_SECONDS:
        least, most = TIMER_SECONDS[0], TIMER_SECONDS[-1]
        raise IllegalStep(f"A turn timer runs for {least} to {most} seconds; 0 is off.")
    if coach:
        must_have_solver(draft.table.game)
    given = {"locked": locked, "timer": timer, "coach": coach, "purse": purse, "more_seats": more_seats}
    given |= {"hushed": hushed, "npc_dice": npc_dice}
    was = draft.table.settings
    changes = {name: value for name, value in given.items() if value not in (None, getattr(was, name))}
    if changes:
        draft.set_settings(**changes)
    if "locked" in changes:
        draft.do(Note("locked" if locked else "unlocked"))
    if "timer" in changes:
        draft.do(Note("timer-on", seconds=timer) if timer else Note("timer-off"))
    if "coach" in changes:
        draft.do(Note("coach-in" if coach else "coach-out"))
    if "hushed" in changes:
        draft.do(Note("hushed" if hushed else "unhushed"))
    if "npc_dice" in changes:
        draft.do(Note("npc-dice-on" if npc_dice else "npc-dice-off"))


def set_closed(draft: Draft, caller: Caller, closed: bool) -> None:
    caller.must_host()
    if closed == draft.table.settings.closed:
        return
    conclude(draft)
    if closed and draft.table.game.in_round:
        draft.step(Step("abandon"))
    if closed and draft.table.game.bank.aside.stakes():
        draft.step(Step("wagers off"))
    draft.set_settings(closed=closed)
    draft.do(Note("closed" if closed else "reopened"))


def set_purse(draft: Draft, caller: Caller, name: str, coin: int) -> None:
    draft.must_host(caller)
    seat = known_seat(draft.table, name)
    if draft.table.game.bank.seat_of(seat.name) is None and seat.watcher:
        arrival = Step("watches", seat.name, amount=coin)
        requests = draft.table.requests
        draft.do(
            RequestsSet(
                tuple(
                    replace(r, step=arrival) if r.step.player == seat.name and r.step.verb == "watches" else r
                    for r in requests
                )
            )
        )
    elif draft.table.game.bank.seat_of(seat.name) is None:
        draft.set_seat(seat.name, waiting=coin)
    elif draft.table.game.player(seat.name).coin != coin:
        draft.step(Step("purse", seat.name, amount=coin))


def set_valuables(draft: Draft, caller: Caller, name: str, wanted: Sequence[Valuable]) -> None:
    draft.must_host(caller)
    for step in steps_to_hold(draft.table.game.player(name), wanted):
        draft.step(step)


def move_seat(draft: Draft, caller: Caller, name: str, place: int) -> None:
    draft.must_host(caller)
    draft.step(Step("sits", draft.table.game.player(name).name, amount=place))


def set_npc(draft: Draft, caller: Caller, name: str, style: str | None, puppet: bool | None) -> None:
    draft.must_host(caller)
    seat = known_seat(draft.table, name)
    if not seat.npc:
        raise IllegalStep(f"{seat.name} is not an NPC.")
    style = find_regular(style).style if style else seat.npc
    draft.set_seat(seat.name, npc=style, puppet=seat.puppet if puppet is None else puppet)


def free_seat(draft: Draft, caller: Caller, name: str) -> None:
    """Void a lost key, so that its player can claim the seat from another device."""
    draft.must_host(caller)
    seat = known_seat(draft.table, name)
    if seat.npc:
        raise IllegalStep(f"{seat.name} is an NPC.")
    draft.set_seat(seat.name, key=None, free=True)
    draft.do(Note("seat-freed", seat.name))


def free_every_seat(draft: Draft, caller: Caller, but: Collection[str]) -> None:
    draft.must_host(caller)
    for seat in draft.table.seats.values():
        if seat.key and seat.name not in but:
            free_seat(draft, caller, seat.name)


def start_with_regulars(draft: Draft, caller: Caller, name: str, key: str) -> None:
    """One person against the regulars, with the coach in and the first round begun."""
    sit(draft, caller, name, key)
    for _ in range(min(REGULARS_AT_A_TABLE, spare_seats(draft.table))):
        add_npc(draft, caller)
    set_options(draft, caller, coach=has_solver(draft.table.game))
    draft.settle()
    play(draft, caller, Step("round"))


def load_dice(draft: Draft, caller: Caller, player: str | None, dice: str | None, target: str | None) -> None:
    draft.must_host(caller)
    table, game = draft.table, draft.table.game
    if game.dice_kind != "loadable":
        raise IllegalStep("Dice can be loaded only at a table that tells its players so.")
    if (dice is None) == (target is None) or (target is not None and not game.has_dagger):
        raise IllegalStep(
            "Give either the faces to come or, in a game with a dagger, whom the dagger will point at."
        )
    faces = () if dice is None else read_faces(dice, game.sides)
    if len(table.loads) >= MAX_LOADS or len(faces) > MAX_LOADS:
        raise IllegalStep(f"No more than {MAX_LOADS} loads, of {MAX_LOADS} dice each, can wait at once.")
    aimed = None if target is None else game.player(target).name
    draft.do(LoadsSet((*table.loads, Load(game.player(player).name if player else None, faces, aimed))))


def clear_loads(draft: Draft, caller: Caller) -> None:
    draft.must_host(caller)
    draft.do(LoadsSet(()))


def mark_restored(draft: Draft) -> None:
    """Play went on after the backup was made, so the secret that it holds may be out."""
    draft.do(Note("restored"))
    if draft.table.sealing:
        draft.do(Revealed())
