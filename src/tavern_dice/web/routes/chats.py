"""Routes for refereeing a game that is played in some other chat."""

from typing import Annotated

from msgspec import Raw
from pydantic import Base64Bytes, Field
from starlette.responses import PlainTextResponse, Response

from tavern_dice.core.coins import using
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.parsing.coins import read_coins
from tavern_dice.records.record import Record
from tavern_dice.referee.chat_game.pasting import MOST_LINES
from tavern_dice.referee.chat_game.players import TypedPlayer, read_players
from tavern_dice.referee.chat_game.session import ChatSession
from tavern_dice.referee.chat_game.sources import Source, follow, stop_following, take_in
from tavern_dice.registry import find_game
from tavern_dice.service.saved_as import SavedAs
from tavern_dice.table.refusals import Refusal
from tavern_dice.web.answers import as_json, download
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import Amount, Body, CoinsIn, Rules, WithName
from tavern_dice.web.visits import Password, ThisChat, ThisVisit, Visit

router = new_router("/api", "Chat games")
_BYTES_PER_CALL = 16_384
Words = Annotated[str, Field(max_length=MAX_STEP_LENGTH)]
Label = Annotated[str, Field(max_length=120)]


class ChatIn(Body):
    text: str = ""
    file: Base64Bytes | None = Field(None, strict=False, description="A file's bytes, in Base64.")
    log: Words | None = Field(None, description="A path to follow, or empty for Neverwinter's usual one.")
    from_start: bool = Field(False, description="Also read what the log holds already.")

    async def source(self, visit: Visit) -> Source:
        if self.log is not None and not visit.site.can.follow_logs:
            raise Refusal("not-allowed", "There are no logs to follow here.")
        if self.log is not None and not await visit.is_owner():
            raise Refusal("not-allowed", "Only the server's owner can follow a log.")
        chat = self.text if self.file is None else self.file
        if self.file == b"":
            raise Unreadable("That file is empty.")
        visit.spend(len(chat) // _BYTES_PER_CALL)
        return Source(chat, self.log, self.from_start)


class PlayerIn(WithName):
    purse: Amount | None = None


class PlayersIn(Body):
    players: list[PlayerIn] = Field(max_length=50, description="In turn order.")

    def typed(self) -> list[TypedPlayer]:
        return [(player.name, player.purse) for player in self.players]


class NewChat(ChatIn, PlayersIn):
    game: str
    preset: str = "as-written"
    rules: Rules | None = None
    coins: CoinsIn = None
    password: str | None = None

    def record(self) -> Record:
        game = find_game(self.game)
        return Record.begin(
            game.new(read_players(self.typed()), game.Rules.preset(self.preset, self.rules), "real")
        )


class AnswerToReferee(Body):
    choice: int | None = Field(description="Counted from 1. With null, the line does not count.")
    always: bool = False


class TypedStep(Body):
    step: Words


class LineCorrection(Body):
    speaker: Label | None = None
    count: int = Field(1, ge=1, le=MOST_LINES, description="Of lines, from this one on.")
    text: Words | None = Field(
        description="Empty for mere talk, or null to put the line back as it was said."
    )


class RuleChanges(Body):
    rules: Rules


class SpeakerAlias(Body):
    speaker: Label = Field(min_length=1)
    player: Label


class CoinName(Body):
    name: Label
    worth: Label


class DiceThrower(Body):
    speaker: Label


@router.post("/chat-speakers", openapi_extra=CHANGES_NOTHING)
async def propose_players(visit: ThisVisit, body: ChatIn) -> Response:
    """Who speaks and rolls in some chat, and which game its dice suggest."""
    visit.spend()
    return as_json(await visit.site.chat_games.propose(visit.address, await body.source(visit)))


@router.get("/chats")
async def list_chat_games(visit: ThisVisit) -> Response:
    return as_json(await visit.site.chat_games.kept_by(await visit.keepers()))


@router.post("/chats", status_code=201)
async def begin_a_chat_game(visit: ThisVisit, body: NewChat, password: Password) -> SavedAs:
    """It is kept under the caller's key, as dens are."""
    keepers = await visit.keepers()
    with using(read_coins(body.coins)):
        record = body.record()
        await visit.must_be_allowed_to_create(body.password or password)
        source = await body.source(visit)
        most = visit.site.rate_limits.limits.tables
        return await visit.site.chat_games.open(keepers[0], record, source, most, visit.receipt)


@router.get("/chats/{id}")
async def look_at_a_chat_game(chat: ThisChat) -> Response:
    """Without the Roller's key, only the board and the calls. Null if it is still at `version`."""
    return as_json(Raw(await chat.site.chat_games.look(chat.request(await chat.keepers_if_any())) or b"null"))


@router.get("/chats/{id}/record", response_class=PlainTextResponse)
async def download_a_chat_games_record(chat: ThisChat) -> Response:
    chat.spend()
    return download(await chat.site.chat_games.record(chat.id), "text/plain", f"chat-game-{chat.id}.toml")


@router.delete("/chats/{id}", status_code=204)
async def delete_a_chat_game(chat: ThisChat) -> None:
    await chat.site.chat_games.remove(chat.request(await chat.keepers()), chat.receipt)


@router.post("/chats/{id}/chat")
async def add_chat(chat: ThisChat, body: ChatIn) -> Response:
    return await chat.act(take_in, await body.source(chat))


@router.delete("/chats/{id}/chat")
async def take_back_the_last_paste(chat: ThisChat) -> Response:
    """Whatever has been ruled since goes with it."""
    chat.spend()
    return await chat.act(ChatSession.take_back_paste)


@router.post("/chats/{id}/log")
async def read_the_log_on(chat: ThisChat) -> Response:
    """Hear what the followed log has gained."""
    return await chat.act(follow)


@router.delete("/chats/{id}/log")
async def stop_following_the_log(chat: ThisChat) -> Response:
    return await chat.act(stop_following)


@router.post("/chats/{id}/answer")
async def answer_the_question(chat: ThisChat, body: AnswerToReferee) -> Response:
    """Or the suggestion, if there is no question."""
    return await chat.act(ChatSession.answer, body.choice, body.always)


@router.post("/chats/{id}/steps")
async def take_a_step(chat: ThisChat, body: TypedStep) -> Response:
    """As the Roller would type it at the terminal."""
    return await chat.act(ChatSession.step, body.step.strip())


@router.post("/chats/{id}/undo")
async def take_back_a_step(chat: ThisChat) -> Response:
    return await chat.act(ChatSession.undo)


@router.put("/chats/{id}/lines/{number}")
async def correct_a_line(chat: ThisChat, number: int, body: LineCorrection) -> Response:
    chat.spend()
    return await chat.act(ChatSession.correct, number, body.speaker, body.text, body.count)


@router.get("/chats/{id}/lines/{number}/why")
async def say_why_a_line_was_read_so(chat: ThisChat, number: int) -> list[str]:
    chat.spend()
    return await chat.site.chat_games.explain(chat.request(await chat.keepers()), number)


@router.put("/chats/{id}/players")
async def change_players_from_the_start(chat: ThisChat, body: PlayersIn) -> Response:
    chat.spend()
    return await chat.act(ChatSession.change_players, body.typed())


@router.patch("/chats/{id}/rules")
async def change_rules_from_the_start(chat: ThisChat, body: RuleChanges) -> Response:
    chat.spend()
    return await chat.act(ChatSession.change_rules, body.rules)


@router.post("/chats/{id}/aliases")
async def say_whose_a_name_is(chat: ThisChat, body: SpeakerAlias) -> Response:
    chat.spend()
    return await chat.act(ChatSession.also_known_as, body.speaker, body.player)


@router.post("/chats/{id}/coins")
async def name_a_coin(chat: ThisChat, body: CoinName) -> Response:
    chat.spend()
    return await chat.act(ChatSession.name_a_coin, body.name, body.worth)


@router.put("/chats/{id}/thrower")
async def say_who_rolls_for_all(chat: ThisChat, body: DiceThrower) -> Response:
    chat.spend()
    return await chat.act(ChatSession.set_thrower, body.speaker.strip())
