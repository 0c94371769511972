"""Routes for refereeing a game that is played in some other chat."""

import asyncio
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query
from pydantic import Base64Bytes, BaseModel, Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.core.money import DEFAULT_PURSE, parse_amount
from tavern_dice.core.names import new_name
from tavern_dice.core.player import Player
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game import MOST_LINES
from tavern_dice.referee.chat_view import WINDOW
from tavern_dice.referee.sources import Source, follow, stop_following, take_in
from tavern_dice.registry import find_game
from tavern_dice.service.chat_games import Change, ChatGames
from tavern_dice.storage import chats
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.routes.bodies import Amount, Body, Named, Rules
from tavern_dice.web.site import ThisVisit, Visit, as_json, download

router = APIRouter(prefix="/api", tags=["Chat games"])
_BYTES_PER_CALL = 16_384
Words = Annotated[str, Field(max_length=MAX_STEP_LENGTH)]
Label = Annotated[str, Field(max_length=120)]


class ChatIn(Body):
    text: str = ""
    file: Base64Bytes | None = Field(None, strict=False, description="A file's bytes, in Base64.")
    log: Words | None = Field(None, description="A path to follow, or empty for Neverwinter's usual one.")
    from_start: bool = Field(False, description="Also read what the log holds already.")

    async def source(self, visit: Visit) -> Source:
        if self.log is not None and not await visit.is_owner():
            raise Refusal("not-allowed", "Only the server's owner can follow a log.")
        chat = self.text if self.file is None else self.file
        if self.file == b"":
            raise Unreadable("That file is empty.")
        visit.spend(len(chat) // _BYTES_PER_CALL)
        return Source(chat, self.log, self.from_start)


class PlayerIn(Named):
    purse: Amount | None = None


class NewChat(ChatIn):
    game: str
    players: list[PlayerIn] = Field(max_length=50, description="In turn order.")
    preset: str = "as-written"
    rules: Rules | None = None
    password: str | None = None

    def record(self) -> Record:
        game = find_game(self.game)
        if len(self.players) < 2:
            raise Unreadable("A game needs two players or more.")
        purses = [DEFAULT_PURSE if p.purse is None else parse_amount(p.purse) for p in self.players]
        players = [Player(new_name(p.name), purse) for p, purse in zip(self.players, purses, strict=True)]
        return Record.begin(game.new(players, game.Rules.preset(self.preset, self.rules), "real"))


class Begun(BaseModel):
    id: str
    notice: str


class Answer(Body):
    choice: int | None = Field(description="Counted from 1. With null, the line does not count.")
    always: bool = False


class Typed(Body):
    step: Words


class Correction(Body):
    speaker: Label | None = None
    count: int = Field(1, ge=1, le=MOST_LINES, description="Of lines, from this one on.")
    text: Words | None = Field(
        description="Empty for mere talk, or null to put the line back as it was said."
    )


class RuleChanges(Body):
    rules: Rules


class Alias(Body):
    speaker: Label = Field(min_length=1)
    player: Label


class Coin(Body):
    name: Label
    worth: Label


class Thrower(Body):
    speaker: Label


@dataclass
class ChatVisit:
    visit: Visit
    games: ChatGames
    id: str
    version: int | None
    back: int

    async def change(self, change: Change, source: Source | None = None) -> Response:
        keeper = await self.visit.keeper()
        return as_json(await self.games.change(self.id, keeper, self.version, self.back, change, source))

    async def read_again(self, change: Change) -> Response:
        self.visit.spend()
        return await self.change(change)


async def _chat_visit(
    visit: ThisVisit,
    chat_id: Annotated[str, Path(alias="id")],
    version: Annotated[int | None, Query(ge=0, lt=2**31, description="The one last seen.")] = None,
    back: Annotated[int, Query(ge=1, le=MOST_LINES, description="How many lines to show.")] = WINDOW,
) -> ChatVisit:
    return ChatVisit(visit, visit.site.chat_games, chat_id, version, back)


ThisChat = Annotated[ChatVisit, Depends(_chat_visit)]


@router.post("/chat-speakers")
async def propose_players(visit: ThisVisit, body: ChatIn) -> Response:
    """Who speaks and rolls in some chat, and which game its dice suggest."""
    visit.spend()
    return as_json(await visit.site.chat_games.propose(visit.address, await body.source(visit)))


@router.get("/chats")
async def list_chat_games(visit: ThisVisit) -> Response:
    return as_json(await asyncio.to_thread(chats.kept_by, visit.site.tables.store, await visit.keeper()))


@router.post("/chats", status_code=201)
async def begin_a_chat_game(visit: ThisVisit, body: NewChat) -> Begun:
    """It is kept under the caller's key, as dens are."""
    site, keeper, record = visit.site, await visit.keeper(), body.record()
    await visit.may_open_a_table(body.password)
    source, most = await body.source(visit), site.rate_limits.limits.tables
    chat_id, notice = await site.chat_games.open(keeper, record, source, most)
    return Begun(id=chat_id, notice=notice)


@router.get("/chats/{id}")
async def look_at_a_chat_game(chat: ThisChat) -> Response:
    """Without the Roller's key, only the board and the calls. Null if it is still at `version`."""
    keeper = await chat.visit.keeper() if chat.visit.keys else ""
    return as_json(await chat.games.look(chat.id, keeper, chat.version or 0, chat.back))


@router.get("/chats/{id}/record", response_class=PlainTextResponse)
async def download_a_chat_games_record(chat: ThisChat) -> Response:
    chat.visit.spend()
    return download(await chat.games.record(chat.id), "text/plain", f"chat-game-{chat.id}.toml")


@router.delete("/chats/{id}", status_code=204)
async def delete_a_chat_game(chat: ThisChat) -> None:
    await chat.games.remove(chat.id, await chat.visit.keeper())


@router.post("/chats/{id}/chat")
async def add_chat(chat: ThisChat, body: ChatIn) -> Response:
    source = await body.source(chat.visit)
    return await chat.change(partial(take_in, source=source), source)


@router.post("/chats/{id}/log")
async def read_the_log_on(chat: ThisChat) -> Response:
    """Hear what the followed log has gained."""
    return await chat.change(follow)


@router.delete("/chats/{id}/log")
async def stop_following_the_log(chat: ThisChat) -> Response:
    return await chat.change(stop_following)


@router.post("/chats/{id}/answer")
async def answer_the_question(chat: ThisChat, body: Answer) -> Response:
    return await chat.change(methodcaller("answer", body.choice, body.always))


@router.post("/chats/{id}/steps")
async def take_a_step(chat: ThisChat, body: Typed) -> Response:
    """As the Roller would type it at the terminal."""
    return await chat.change(methodcaller("step", body.step.strip()))


@router.post("/chats/{id}/undo")
async def take_back_a_step(chat: ThisChat) -> Response:
    return await chat.change(methodcaller("undo"))


@router.put("/chats/{id}/lines/{number}")
async def correct_a_line(chat: ThisChat, number: int, body: Correction) -> Response:
    return await chat.read_again(methodcaller("correct", number, body.speaker, body.text, body.count))


@router.patch("/chats/{id}/rules")
async def change_rules_from_the_start(chat: ThisChat, body: RuleChanges) -> Response:
    return await chat.read_again(methodcaller("change_rules", body.rules))


@router.post("/chats/{id}/aliases")
async def say_whose_a_name_is(chat: ThisChat, body: Alias) -> Response:
    return await chat.read_again(methodcaller("also_known_as", body.speaker, body.player))


@router.post("/chats/{id}/coins")
async def name_a_coin(chat: ThisChat, body: Coin) -> Response:
    return await chat.read_again(methodcaller("name_a_coin", body.name, body.worth))


@router.put("/chats/{id}/thrower")
async def say_who_rolls_for_all(chat: ThisChat, body: Thrower) -> Response:
    return await chat.read_again(methodcaller("set_thrower", body.speaker.strip()))
