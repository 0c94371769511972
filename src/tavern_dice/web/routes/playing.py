"""Routes for opening a table, sitting down and playing."""

import asyncio
import time
from functools import partial

from fastapi import Request
from pydantic import BaseModel, Field
from starlette.responses import Response

from tavern_dice.core.coins import using
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.steps import DiceKind
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.text_files import decode
from tavern_dice.records.record import Record
from tavern_dice.registry import find_game
from tavern_dice.scene.den import Den
from tavern_dice.scene.den_scaling import in_coins
from tavern_dice.table.actions import moves, seats, throws
from tavern_dice.table.actions.opening import open_den, start_with_regulars
from tavern_dice.table.actions.scene.cheating_and_drink import set_scene
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, new_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Starter, Table
from tavern_dice.table.views.table import own_view
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import (
    TABLE,
    TOML_BODY,
    Body,
    CoinsIn,
    IdAndHostKey,
    Rules,
    RulingSeconds,
    WithName,
    WithVersion,
)
from tavern_dice.web.serving.rate_limits import RECORD_BYTES_PER_CALL
from tavern_dice.web.visits import MAX_KEYS, Password, ThisTable, ThisVisit

router = new_router("/api", "Playing")


class NewTable(Body):
    game: str | None = Field(None, examples=["devil-fives", "knucklebones"])
    den: str | None = Field(None, description="The id of a den, in place of a game and its settings.")
    cheating: bool = Field(False, description="Players may cheat and accuse. The dice are then loadable.")
    rules: Rules | None = None
    preset: str = Field(
        "as-written", description="What the rules left out are: friendly, lively or as-written."
    )
    dice: DiceKind = "thrown"
    coins: CoinsIn = None
    ruling_seconds: RulingSeconds = None
    starter: Starter | None = None
    password: str | None = None
    regulars_for: str | None = Field(None, description="Seat this name with NPCs, and begin the first round.")


class NewSeat(WithName):
    key: str | None = Field(
        None,
        pattern=r"^[A-Za-z0-9_-]{32,128}$",
        description="A random key of your own making, so that you can ask again if the answer is lost.",
    )
    queue: bool = Field(False, description="At a full table, wait for a seat instead of being refused.")
    watch: bool = Field(False, description="Bring a purse, but stay out of the game.")


class Move(WithVersion):
    move: str = Field(examples=["round", "rolls", "raises 5sp"])
    and_roll: bool = Field(False, description="If the move only buys a cheap die, throw it at once.")
    cheat: int | None = Field(None, description="The face that one die of this throw is to show.")
    die: str | None = Field(None, description="With real dice, what the die that this move buys showed.")


class KeysHeld(Body):
    keys: list[str] = Field(max_length=MAX_KEYS)
    editing: bool = Field(False, description="The game master is changing the house rules.")


class Randomness(Body):
    seal: str
    value: str
    if_in_time: bool = Field(
        False, description="If it comes too late, answer with the table instead of refusing."
    )


class NameAndSeatKey(BaseModel):
    seat_key: str
    name: str


class NewTableKeys(IdAndHostKey):
    seat: NameAndSeatKey | None = None


class TableFromRecord(IdAndHostKey):
    notice: str


# Routes are tried in order, so the two busiest come first.
@router.post("/tables/{id}/moves", responses=TABLE)
async def make_a_move(table: ThisTable, body: Move) -> Response:
    """The host may move for whoever's turn it is."""

    def make(draft: Draft, caller: Caller) -> None:
        step = moves.post_move(draft, caller, body.meant_for(draft), body.move, body.and_roll, body.cheat)
        if body.die is not None:
            moves.enter_bought_die(draft, caller, step, body.die)

    return await table.act(make)


@router.post("/tables/{id}/randomness", responses=TABLE)
async def add_randomness(table: ThisTable, body: Randomness) -> Response:
    """Mix 32 hexadecimal digits into the dice of the seal with this hash, before its first throw."""
    try:
        return await table.act(throws.add_randomness, body.seal, body.value)
    except Refusal as refusal:
        if refusal.code != "stale" or not body.if_in_time:
            raise
        return await table.act(lambda draft, caller: None)


def _empty_game(body: NewTable, den: Den | None) -> Game:
    if den:
        if body.model_fields_set & {"game", "rules", "preset", "dice"}:
            raise Unreadable("A den has its own game, rules and dice.")
        return den.empty_game()
    if body.game is None:
        raise Unreadable("Say which game, or which den.")
    if body.cheating and body.dice == "real":
        raise Unreadable("Cheating needs the table to throw the dice.")
    game = find_game(body.game)
    with using(read_coins(body.coins)):
        rules = game.Rules.preset(body.preset, body.rules)
        return game.new((), rules, "loadable" if body.cheating else body.dice)


@router.post("/tables", status_code=201, response_model_exclude_none=True)
async def open_table(visit: ThisVisit, body: NewTable, password: Password) -> NewTableKeys:
    def prepare(draft: Draft, caller: Caller) -> None:
        if den:
            open_den(draft, den, body.den or "")
        if body.cheating:
            set_scene(draft, caller, {"cheating": True})
        set_options(draft, caller, ruling_seconds=body.ruling_seconds, starter=body.starter)
        if body.regulars_for is not None:
            start_with_regulars(draft, caller, body.regulars_for, seat_key)

    def started(table: Table) -> NewTableKeys:
        seated = [NameAndSeatKey(seat_key=seat_key, name=name) for name in Caller.at(table, [seat_key]).seats]
        return NewTableKeys(id=table.id, host_key=host_key, seat=seated[0] if seated else None)

    den = None if body.den is None else (await visit.find_den(body.den))[0]
    if den and body.coins is not None:
        den = in_coins(den, read_coins(body.coins))
    record = Record.begin(_empty_game(body, den))
    host_key = new_key()
    seat_key = new_key()
    await visit.must_be_allowed_to_create(body.password or password)
    update = await visit.site.tables.open(
        record, host_key, prepare, lambda table: visit.receipt(started(table))
    )
    return started(update.table)


@router.post("/records", status_code=201, openapi_extra=TOML_BODY)
async def open_table_from_a_record(
    visit: ThisVisit, request: Request, password: Password, ruling_seconds: int | None = None
) -> TableFromRecord:
    """Every person's seat is left free, to be claimed by name."""

    def reopened(table: Table) -> TableFromRecord:
        return TableFromRecord(id=table.id, host_key=host_key, notice=file.notice())

    body = await request.body()
    await visit.must_be_allowed_to_create(password)
    visit.spend(1 + len(body) // RECORD_BYTES_PER_CALL)
    try:
        file = await asyncio.to_thread(decode, body)
    except Unreadable as error:
        raise Unreadable(f"That file cannot be opened. {error}") from None
    host_key = new_key()
    update = await visit.site.tables.open_text(
        file.text,
        host_key,
        partial(set_options, ruling_seconds=ruling_seconds),
        lambda table: visit.receipt(reopened(table)),
    )
    return reopened(update.table)


@router.get("/tables/{id}", responses=TABLE)
async def look_at_table(table: ThisTable) -> Response:
    return as_json((await table.look()).view(table.brief))


@router.post("/tables/{id}/state", openapi_extra=CHANGES_NOTHING)
async def look_with_keys(table: ThisTable, body: KeysHeld) -> Response:
    """What the WebSocket first tells the holder of these keys, for a page that cannot have one."""
    update = await table.look()
    presence = await table.site.tables.presence(table.id)
    caller = Caller.at(update.table, body.keys)
    presence.hear(caller, caller, body.editing, beating=True)
    return as_json(update.state(own_view(update.table, caller), table.brief, time.time(), presence.company))


@router.post("/tables/{id}/seats", status_code=201)
async def take_a_seat(table: ThisTable, body: NewSeat) -> NameAndSeatKey:
    """During a round, the seat is taken when the round ends."""

    def sit(draft: Draft, caller: Caller) -> NameAndSeatKey:
        known = len(draft.table.seats)
        name = seats.sit(draft, caller, body.name, key, body.queue, body.watch)
        if len(draft.table.seats) > known and not caller.host:
            table.site.rate_limits.new_players.spend(f"{table.address} at {table.id}")
        return NameAndSeatKey(seat_key=key, name=name)

    key = body.key or new_key()
    return await table.act_for_answer(sit)


@router.post("/tables/{id}/leave", responses=TABLE)
async def leave_or_remove(table: ThisTable, body: WithName) -> Response:
    return await table.act(seats.leave, body.name)


@router.post("/tables/{id}/return", responses=TABLE)
async def come_back(table: ThisTable, body: WithName) -> Response:
    return await table.act(seats.come_back, body.name)


@router.post("/tables/{id}/hurry", status_code=204)
async def hurry_the_npcs(table: ThisTable) -> None:
    await table.site.tables.hurry(table.id, table.keys)
