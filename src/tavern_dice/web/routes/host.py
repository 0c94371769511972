"""Routes for the game master."""

from pydantic import Field
from starlette.responses import Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.limits import MAX_VALUABLES
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import DiceKind
from tavern_dice.table.actions import closing, house_rules, loads, purses, seats, settings, talk
from tavern_dice.table.actions.take_backs import undo
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Starter
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import (
    TABLE,
    Amount,
    Body,
    Rules,
    RulingSeconds,
    ValuableIn,
    WithName,
    WithVersion,
)
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Game master")


class TableChanges(Body):
    rules: Rules | None = None
    preset: str | None = None
    lively: bool | None = Field(None, description="Switch the lively rules on or off, and leave the others.")
    dice: DiceKind | None = None
    locked: bool | None = None
    timer: int | None = Field(None, description="Seconds for a turn; 0 is off.")
    coach: bool | None = None
    purse: Amount | None = Field(None, description="What a newcomer sits down with.")
    more_seats: bool | None = Field(None, description="Add seats for those who wait.")
    closed: bool | None = None
    hushed: bool | None = Field(None, description="Only the host may talk.")
    npc_dice: bool | None = Field(None, description="Where the dice are real, the table throws the NPCs'.")
    held: bool | None = Field(None, description="Pause everything that runs by itself.")
    ruling_seconds: RulingSeconds = None
    starter: Starter | None = None
    free_seats_but: list[str] | None = Field(
        None, description="Void every seat's key, except for these names."
    )


class RulesDraft(Body):
    rules: Rules
    preset: str | None = Field(None, description="What the other rules are, if not as they stand.")


class SeatChanges(WithName):
    purse: Amount | None = None
    valuables: list[ValuableIn] | None = Field(None, max_length=MAX_VALUABLES)
    place: int | None = Field(None, description="The seat to move to, counted from 1.")
    style: str | None = None
    puppet: bool | None = Field(None, description="The NPC waits for the host to choose its moves.")
    free: bool = Field(False, description="Void the seat's key, and let its player claim it again by name.")
    muted: bool | None = None


class NewNpc(Body):
    name: str | None = None
    style: str | None = None


class NewLoad(Body):
    player: str | None = None
    dice: str | None = None
    target: str | None = None


@router.patch("", responses=TABLE)
async def change_table(table: ThisTable, body: TableChanges) -> Response:
    """Rules and the kind of dice change between rounds only. Closing abandons a round in play."""

    def change(draft: Draft, caller: Caller) -> None:
        caller.must_host()
        if body.closed is False:
            closing.set_closed(draft, caller, False)
        if body.rules is not None or body.preset is not None:
            house_rules.set_rules(draft, caller, body.rules or {}, body.preset)
        if body.lively is not None:
            house_rules.set_lively(draft, caller, body.lively)
        if body.dice is not None:
            house_rules.set_dice(draft, caller, body.dice)
        options = body.model_dump(
            include={
                "locked",
                "timer",
                "coach",
                "more_seats",
                "hushed",
                "npc_dice",
                "held",
                "ruling_seconds",
                "starter",
            },
            exclude_none=True,
        )
        if body.purse is not None:
            options["purse"] = parse_amount(body.purse)
        if options:
            settings.set_options(draft, caller, **options)
        if body.free_seats_but is not None:
            seats.free_every_seat(draft, caller, body.free_seats_but)
        if body.closed:
            closing.set_closed(draft, caller, True)

    return await table.act(change)


@router.post("/rules-preview", openapi_extra=CHANGES_NOTHING)
async def preview_rules(table: ThisTable, body: RulesDraft) -> Response:
    """Every rule as it would stand after this change, or null if the change would be refused."""
    now = (await table.look()).table.game.rules
    try:
        wanted = now.preset(body.preset, body.rules) if body.preset else now.rescaled(body.rules)
        return as_json(wanted.written())
    except Unreadable:
        return as_json(None)


@router.patch("/seats", responses=TABLE)
async def change_seat(table: ThisTable, body: SeatChanges) -> Response:
    """Purses, valuables and places change between rounds only."""

    def change(draft: Draft, caller: Caller) -> None:
        caller.must_host()
        if body.purse is not None:
            purses.set_purse(draft, caller, body.name, parse_amount(body.purse))
        if body.valuables is not None:
            purses.set_valuables(draft, caller, body.name, [v.read() for v in body.valuables])
        if body.place is not None:
            seats.move_seat(draft, caller, body.name, body.place)
        if body.style is not None or body.puppet is not None:
            seats.set_npc(draft, caller, body.name, body.style, body.puppet)
        if body.muted is not None:
            talk.mute(draft, caller, body.name, body.muted)
        if body.free:
            seats.free_seat(draft, caller, body.name)

    return await table.act(change)


@router.post("/npcs", responses=TABLE)
async def add_npc(table: ThisTable, body: NewNpc) -> Response:
    return await table.act(seats.add_npc, body.name, body.style)


@router.post("/restock", responses=TABLE)
async def restock_an_npc(table: ThisTable, body: WithName) -> Response:
    """Bring back one who was caught or cleaned out, with a fresh purse if they need one."""
    return await table.act(seats.restock, body.name)


@router.post("/undo", responses=TABLE)
async def take_back(table: ThisTable, body: WithVersion) -> Response:
    """A player may also undo their own real throw, until anyone plays on from it."""
    return await table.act(lambda draft, caller: undo(draft, caller, body.meant_for(draft)))


@router.post("/loads", responses=TABLE)
async def load_the_dice(table: ThisTable, body: NewLoad) -> Response:
    """Set coming faces or a coming spin, at a table whose dice are loadable."""
    return await table.act(loads.load_dice, body.player, body.dice, body.target)


@router.delete("/loads", responses=TABLE)
async def clear_the_loads(table: ThisTable) -> Response:
    return await table.act(loads.clear_loads)
