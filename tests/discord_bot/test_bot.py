"""The real discord.py code, against an offline Discord."""

import asyncio
import random
import re
import subprocess
import sys
from contextlib import AsyncExitStack
from functools import wraps

import aiohttp
import discord
import pytest
import simcord
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from simcord import interactions
from simcord.backend import serializers

from tavern_dice import Step, read_record
from tavern_dice.core.errors import TavernError
from tavern_dice.discord_bot import message_editor
from tavern_dice.discord_bot.client import Bot
from tavern_dice.discord_bot.client import run as run_bot
from tavern_dice.discord_bot.items import seat_token
from tavern_dice.discord_bot.text import length, plain
from tavern_dice.scene.den_file import shipped_den
from tavern_dice.service.tables import Tables
from tavern_dice.storage.database import open_database
from tavern_dice.storage.store import Store
from tavern_dice.table.keys import Caller
from tests.support.helpers import run
from tests.support.seated import until

PATIENCE = 60


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def private(result):
    """The one answer to a press, which only its presser can see."""
    (answer,) = result.followups
    assert answer.ephemeral
    return answer


class Server:
    """A guild with a channel and three members, and a bot whose whole process can be started afresh."""

    def __init__(self, folder):
        self.folder, self.process = folder, AsyncExitStack()

    async def boot(self):
        await self.process.aclose()
        store = Store(open_database(self.folder))
        self.process.callback(store.engine.dispose)
        self.tables = Tables(store, pace=0)
        await self.process.enter_async_context(self.tables.running())
        return Bot(self.tables)

    async def restart(self):
        await self.env.restart_bot(await self.boot())

    def member(self, name, nick=None):
        return self.env.guild.add_member(self.env.create_user(name), nick=nick)

    @property
    def board(self):
        return self.channel.history(viewer=self.pip)[0]

    @property
    def table(self):
        store = self.tables.store
        return store.load(store.latest()[0][0])

    async def press(self, member, label, message=None):
        return await member.click(message or self.board, label=label)

    async def panel(self, member):
        return private(await self.press(member, "More…"))

    async def fill(self, member, label, text, message=None):
        return await member.submit_modal(await self.press(member, label, message), {"answer": text})

    async def send(self, member, *custom_ids):
        """Presses from a client whose screen is behind, all arriving at once. simcord's own would refuse."""
        backend, records = self.env.backend, []
        message = backend.get_message(self.channel.id, self.board.id)
        for custom_id in custom_ids:
            record, payload = interactions.base_payload(
                backend,
                type=3,
                channel_id=self.channel.id,
                guild_id=self.env.guild.id,
                user_id=member.id,
                data={"custom_id": custom_id, "component_type": 2},
            )
            record.source_message_id = message.id
            backend.emit(
                "INTERACTION_CREATE", {**payload, "message": serializers.message_payload(backend, message)}
            )
            records.append(record)
        await self.env.settle()
        return [simcord.InteractionResult(self.env, record) for record in records]

    async def move_to_thread(self, kind):
        thread = await self.env.bot.get_channel(self.channel.id).create_thread(name="back room", type=kind)
        for member in (self.ada, self.tom, self.pip):
            await thread.add_user(member)
        await self.env.settle()
        self.channel = next(found for found in self.channel.threads if found.id == thread.id)
        return thread

    def fail_once(self, method, error):
        """Below discord.py's own handling, where simcord can give only Discord's answers."""
        http, request = self.env.bot.http, self.env.bot.http.request

        async def failing(route, **options):
            if route.method != method:
                return await request(route, **options)
            http.request = request
            raise error

        http.request = failing

    async def ada_goes_out_elsewhere(self):
        """With no press to answer, as when a browser moves. Returns once one message shows it, and no other."""
        await self.tables.change(self.table.id, [], lambda draft, _: draft.step(Step("out", "Ada")))
        async with asyncio.timeout(PATIENCE):
            while ["Tom wins" in shown.content for shown in self.channel.history(viewer=self.pip)] != [True]:
                await asyncio.sleep(0.01)

    def id_of(self, label):
        return next(control["custom_id"] for control in controls(self.board) if control.get("label") == label)

    async def deal(self, **options):
        """Knucklebones between Ada and Tom, up to Ada's first bet."""
        await self.ada.slash(self.channel, "knucklebones", max_ante="1gp", **options)
        await self.press(self.tom, "Join")
        await self.press(self.tom, "Start")
        await self.press(self.ada, "Roll 5d10")
        await self.press(self.tom, "Roll 5d10")

    async def play_round(self, rng, people):
        await self.press(self.ada, labels(self.board)[0])
        while (game := self.table.game).in_round:
            moves = [c for c in controls(self.board) if re.search(":(move|keep):", c.get("custom_id", ""))]
            move, member = (
                rng.choice([c for c in moves if c.get("label") != "Refuse"]),
                people[game.pending().player],
            )
            before = self.table.moved
            if "options" in move:
                values = [option["value"] for option in rng.sample(move["options"], rng.randint(1, 5))]
                result = await member.select(self.board, values, custom_id=move["custom_id"])
            else:
                result = await member.click(self.board, custom_id=move["custom_id"])
            if result.followups:
                await member.click(private(result), label=labels(private(result))[0])
            assert self.table.moved > before

    def check_requests(self):
        """Discord's limits, and that nothing sent or edited may ping."""
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            body = body.get("data") or body
            if body.get("content"):
                assert body["allowed_mentions"] == {"parse": []}
                assert length(body["content"]) <= 2000
            rows = body.get("components") or []
            assert len(rows) <= 5
            for row in rows:
                assert len(row["components"]) <= 5
                assert all(len(control.get("custom_id", "")) <= 100 for control in row["components"])


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


def online(test):
    """Run a test with its server up. simcord must start and stop in one task, which an async fixture does not."""

    async def with_server(server, **others):
        async with server.process:
            options = {"approved_intents": discord.Intents.default(), "settle_timeout": PATIENCE}
            async with simcord.run(await server.boot(), **options) as env:
                server.env, server.channel = env, env.create_guild().create_text_channel("tavern")
                server.ada, server.tom, server.pip = map(server.member, ("Ada", "Tom", "Pip"))
                await env.settle()
                await test(server, **others)
                server.check_requests()

    return wraps(test)(lambda **fixtures: asyncio.run(with_server(**fixtures)))


@online
@pytest.mark.parametrize(
    ("game", "rules"), [("knucklebones", {"preset": "as-written"}), ("devil-fives", {"drinking": True})]
)
async def test_whole_games_in_one_message_across_a_restart(server, game, rules):
    await server.ada.slash(server.channel, game, purse="500gp", **rules)
    await server.press(server.tom, "Join")
    menu = private(await server.press(server.ada, "Add an NPC"))
    await server.ada.select(menu, ["timid"])
    rng, people = random.Random(6), {"Ada": server.ada, "Tom": server.tom}
    await server.play_round(rng, people)
    await server.restart()
    await server.env.advance_time(16 * 60)
    if server.table.game.pending().options:
        await server.play_round(rng, people)

    (board,) = server.channel.history(viewer=server.pip)
    assert re.search(r"wins \d|Judged", board.content)
    sent = private(await server.press(server.pip, "Save the record", await server.panel(server.pip)))
    record = read_record((await sent.attachments[0].read()).decode())
    assert record.game.players == server.table.game.players
    assert (record.game.bank.worth, record.npcs) == (150_000, {"Wren": "timid"})
    assert record.game.rounds >= 1


@online
async def test_a_restart_in_mid_round_leaves_the_buttons_working(server):
    await server.deal()
    await server.restart()
    await server.press(server.ada, "Raise 1gp")
    await server.press(server.tom, "Out")
    assert [p.coin for p in server.table.game.players] == [5100, 4900]
    assert "**Ada wins 3gp.**" in server.board.content


@online
async def test_a_double_click_bets_once_and_a_stale_button_not_at_all(server):
    await server.deal()
    raising = server.id_of("Raise 1gp")
    results = await server.send(server.ada, raising, raising)
    assert server.table.game.pot == 300
    assert sorted(len(result.followups) for result in results) == [0, 1]
    await server.press(server.tom, "Raise 1gp")
    (stale,) = await server.send(server.ada, raising.replace("raises 1gp", "stays"))
    assert "has moved on" in private(stale).content
    assert (server.table.game.pot, server.table.game.pending().player) == (500, "Ada")


@online
async def test_someone_elses_button_is_refused_privately(server):
    await server.deal()
    version = server.table.version
    assert private(await server.press(server.tom, "Out")).content == "It is Ada's turn."
    assert "Press Join" in private(await server.press(server.pip, "Out")).content
    (forged,) = await server.send(server.tom, server.id_of("Out").replace("move:out", "sure:abandon"))
    assert "Only the game master" in private(forged).content
    assert server.table.version == version


@online
async def test_the_opener_acts_for_an_absent_player_only_after_confirming(server):
    await server.deal()
    await server.press(server.ada, "Raise 5sp")
    question = private(await server.press(server.ada, "Stay: 5sp"))
    assert "It is Tom's turn" in question.content
    assert server.table.game.pot == 250
    await server.press(server.ada, "Yes: stays", question)
    assert server.table.game.pot == 300


@online
async def test_a_removed_player_holds_nobody_up_and_comes_back_with_their_own_purse(server):
    await server.deal()
    await server.press(server.ada, "Stay")
    panel = await server.panel(server.ada)
    await server.ada.select(
        panel, [next(o["value"] for o in controls(panel)[-1]["options"] if o["label"] == "Tom")]
    )
    assert [(p.coin, p.in_game) for p in server.table.game.players] == [(5100, True), (4900, False)]
    assert "Remove a player" not in labels(await server.panel(server.tom))
    await server.press(server.tom, "Join")
    assert [(p.coin, p.in_game) for p in server.table.game.players] == [(5100, True), (4900, True)]
    assert "has a seat already" in private(await server.press(server.tom, "Join")).content


@online
async def test_a_typed_raise_and_a_picked_keep(server):
    await server.deal()
    assert "may add 1gp at most" in private(await server.fill(server.ada, "Raise…", "9 gold")).content
    await server.fill(server.ada, "Raise…", "7 silver")
    await server.press(server.tom, "Stay: 7sp")
    menu = next(control for control in controls(server.board) if "options" in control)
    await server.ada.select(server.board, [o["value"] for o in menu["options"][:2]])
    await server.press(server.ada, "Roll 3d10")
    keep, roll = (taken.step for taken in server.table.recent[-2:])
    assert (keep.dice, len(roll.dice)) == (tuple(int(o["label"]) for o in menu["options"][:2]), 3)
    assert server.table.game.pot == 340


@online
async def test_staking_a_valuable_needs_a_second_press(server):
    await server.ada.slash(server.channel, "knucklebones", max_ante="1gp", npcs=1)
    for change in ("Ada: purse 1gp", "Ada: gains *ring* worth 5gp"):
        await server.fill(server.ada, "Change a purse or rule…", change, await server.panel(server.ada))
    await server.press(server.ada, "Start")
    await server.press(server.ada, "Roll 5d10")
    question = private(await server.press(server.ada, "Raise 1gp"))
    assert question.content == r"This puts \*ring\* (5gp) into the pot."
    assert server.table.game.pot == 200


@online
async def test_a_new_ante_moves_the_friendly_caps(server):
    await server.ada.slash(server.channel, "knucklebones")
    await server.fill(
        server.ada, "Change a purse or rule…", "rules ante = 5gp", await server.panel(server.ada)
    )
    assert (server.table.game.rules.max_ante, server.table.game.rules.max_raise) == (1000, 500)


@online
async def test_hints_are_private_and_the_coach_advises_only_on_ones_own_turn(server):
    await server.deal()
    assert "The coach says" in private(await server.press(server.ada, "Hint")).content
    toms = private(await server.press(server.tom, "Hint")).content
    assert "Raise: 1cp to 1gp: lift the stake" in toms
    assert "coach" not in toms


@online
async def test_names_and_valuables_stay_text_at_a_full_table(server):
    await server.ada.slash(server.channel, "devil-fives", name="@everyone <@1> **" + "_" * 80)
    for n in range(9):
        await server.press(server.member(f"m{n}", nick="# :smile: `🎲🎲🎲🎲🎲🎲🎲🎲🎲*" + "|" * 10), "Join")
    name = server.table.game.players[1].name
    for _ in range(3):
        change = f"{name}: gains [x](https://a.test) @here {'~' * 70} worth 1gp"
        await server.fill(server.ada, "Change a purse or rule…", change, await server.panel(server.ada))
    await server.press(server.ada, "Start")
    await server.press(server.ada, "Spin the dagger")
    assert len({p.name for p in server.table.game.players}) == 10
    live = re.sub(r"\\.", "", server.board.content)
    assert not re.search(r"@everyone|@here|[<_|~\[]|://", live)
    assert "Offering **10gp" in live


@given(st.text(st.sampled_from("a1. \n@*_~`|<>#:-[]\\/🎲")), st.integers(5, 60))
def test_escaped_text_fits_and_reads_as_it_was_written(text, most):
    assert length(plain(text, most)) <= most
    assert re.sub(r"\\(.)|\u200b", r"\1", plain(text)) == text
    assert not re.search(
        r"[*_~`|<>#\[\\]|@[^\u200b]|^-", re.sub(r"\\.", "x", plain(text, most)), re.MULTILINE
    )


@online
async def test_every_interaction_is_acknowledged_before_the_database_is_touched(server, monkeypatch):
    await server.deal()
    seen, change = [], server.tables.change

    async def noting(*arguments):
        seen.append(all(record.responded for record in server.env.backend.interactions.values()))
        return await change(*arguments)

    monkeypatch.setattr(server.tables, "change", noting)
    await server.press(server.ada, "Stay")
    await server.ada.slash(server.channel, "devil-fives")
    assert seen == [True, True]


@online
async def test_a_bad_house_rule_is_refused_privately_and_opens_nothing(server):
    result = await server.ada.slash(server.channel, "knucklebones", ante="3 ducats")
    assert result.response.ephemeral
    assert "not a coin" in result.response.content
    assert (
        "too many NPCs" in (await server.ada.slash(server.channel, "knucklebones", npcs=4)).response.content
    )
    assert server.tables.store.count() == 0


@online
async def test_a_thread_a_lost_message_and_the_live_view(server):
    await server.move_to_thread(discord.ChannelType.public_thread)
    assert "No table" in (await server.tom.slash(server.channel, "table")).response.content
    await server.deal()
    assert "Watch in a browser" not in labels(server.board)
    first = server.board.id
    server.tables.store.set_setting("public_url", "https://dice.example.com")
    await server.tom.slash(server.channel, "table")
    assert server.board.id != first
    assert controls(server.board)[-1]["url"] == f"https://dice.example.com/t/{server.table.id}#watch"
    server.tables.store.set_setting("tunnel_url", "https://tunnel.example.com")
    await server.tom.slash(server.channel, "table")
    assert controls(server.board)[-1]["url"].startswith("https://tunnel.example.com/t/")
    await server.press(server.ada, "Out")
    assert "Tom wins 2gp" in server.board.content


@online
async def test_where_the_bot_may_not_post_or_edit(server):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "Send Messages" in (await server.ada.slash(server.channel, "knucklebones")).response.content
    await server.deal()
    server.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await server.press(server.ada, "Out")
    assert "Tom wins 2gp" in server.board.content


@online
@pytest.mark.parametrize("error", [aiohttp.ServerDisconnectedError(), TimeoutError()], ids=repr)
async def test_an_edit_that_the_network_loses_is_made_again(server, error, monkeypatch, caplog):
    monkeypatch.setattr(message_editor, "_RETRY_SECONDS", (0,))
    await server.deal()
    server.fail_once("PATCH", error)
    await server.ada_goes_out_elsewhere()
    assert re.search(r"could not be edited: \w", caplog.text)


@online
async def test_a_table_whose_posting_is_lost_can_be_brought_back(server):
    server.fail_once("POST", aiohttp.ServerDisconnectedError())
    refusal = (await server.ada.slash(server.channel, "knucklebones")).response.content
    assert "could not be posted (Server disconnected)" in refusal
    await server.ada.slash(server.channel, "table")
    assert "Ada" in server.board.content


@online
@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50083)], ids=["too old", "archived"])
async def test_a_message_that_may_not_be_edited_is_posted_afresh(server, status, code):
    await server.move_to_thread(discord.ChannelType.public_thread)
    await server.deal()
    server.env.inject_error("PATCH", f"*/messages/{server.board.id}", status=status, code=code, times=None)
    await server.ada_goes_out_elsewhere()
    board = server.board
    await server.press(server.ada, labels(board)[0])
    assert (server.board.id, server.table.game.in_round) == (board.id, True)
    assert "Tom wins 2gp" not in server.board.content


@online
@pytest.mark.parametrize("may_post", [True, False])
async def test_an_hour_old_message_is_replaced_before_discord_slows_its_edits(server, may_post):
    await server.deal()
    first = server.board.id
    await server.env.advance_time(59 * 60)
    await server.press(server.ada, "Raise 1gp")
    await server.press(server.tom, "Raise 1gp")
    assert server.board.id == first
    await server.env.advance_time(2 * 60)
    if not may_post:
        server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.ada_goes_out_elsewhere()
    assert (server.board.id != first) == may_post


@online
async def test_a_restart_shows_a_move_that_was_saved_but_not_shown(server):
    await server.deal()
    server.tables.listeners.clear()
    await server.tables.change(server.table.id, [], lambda draft, _: draft.step(Step("out", "Ada")))
    await server.restart()
    assert "Tom wins 2gp" in server.board.content


@online
async def test_a_restart_does_not_reopen_an_archived_thread(server):
    thread = await server.move_to_thread(discord.ChannelType.public_thread)
    await server.deal()
    first = server.board.id
    await thread.edit(archived=True)
    server.env.inject_error("PATCH", f"*/messages/{first}", status=400, code=50083, times=None)
    await server.restart()
    assert server.board.id == first


@online
async def test_a_private_thread_says_how_to_let_the_bot_in(server):
    await server.move_to_thread(discord.ChannelType.private_thread)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "Mention it here" in (await server.ada.slash(server.channel, "knucklebones")).response.content
    await server.ada.slash(server.channel, "table")
    await server.press(server.tom, "Join")
    assert [player.name for player in server.table.game.players] == ["Ada", "Tom"]


@online
async def test_a_locked_thread_is_named_as_the_cause(server):
    thread = await server.move_to_thread(discord.ChannelType.public_thread)
    await thread.edit(locked=True)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    assert "is locked" in (await server.ada.slash(server.channel, "knucklebones")).response.content


@online
async def test_a_press_that_cannot_be_acknowledged_moves_nothing(server, caplog):
    await server.deal()
    version = server.table.version
    server.env.inject_error("POST", "/interactions/*", status=400, code=50083, message="Thread is archived")
    await server.send(server.ada, server.id_of("Out"))
    assert server.table.version == version
    assert "A press could not be answered" in caplog.text


@online
async def test_any_press_mends_a_message_that_fell_behind(server):
    await server.deal()
    server.tables.listeners.clear()
    await server.tables.change(server.table.id, [], lambda draft, _: draft.step(Step("out", "Ada")))
    assert "wins" not in server.board.content
    await server.press(server.pip, "Hint")
    assert "Tom wins 2gp" in server.board.content


def test_the_web_server_shares_the_table(own_tavern):
    @online
    async def share(server):
        await server.deal()
        table, http = f"/api/tables/{server.table.id}", own_tavern.http
        assert http.get(f"/t/{server.table.id}").status_code == 200
        seen = http.get(table).json()
        assert (seen["turn"], seen["pot"]) == ("Ada", 200)
        headers = {"Authorization": f"Bearer {server.ada.id}"}
        posted = http.post(
            f"{table}/moves", json={"version": seen["version"], "move": "out"}, headers=headers
        )
        assert posted.status_code in (401, 403)
        http.post(f"{table}/seats", json={"name": "Cole"})
        async with asyncio.timeout(PATIENCE):
            while "Waiting for a seat: Cole" not in server.board.content:
                await asyncio.sleep(0.05)

    share(server=Server(own_tavern.folder))


@online
async def test_a_user_id_is_no_key(server):
    await server.deal()
    guesses = [f"{prefix}{member.id}" for member in (server.ada, server.tom) for prefix in ("", "discord:")]
    assert Caller.at(server.table, guesses) == Caller()
    other = Store(open_database(server.folder / "other"))
    Bot(Tables(other))
    assert other.setting("discord_secret") != server.tables.store.setting("discord_secret")
    other.engine.dispose()


def test_a_refused_token_is_one_sentence(tmp_path, monkeypatch):
    async def refuse(*_):
        raise discord.LoginFailure

    monkeypatch.setattr(Bot, "login", refuse)
    store = Store(open_database(tmp_path))
    with pytest.raises(TavernError, match="refused the token"):
        asyncio.run(run_bot(Bot(Tables(store)), "made-up", print))
    store.engine.dispose()


def test_a_missing_token_or_extra_is_one_sentence():
    result = run("discord", env={"DISCORD_TOKEN": ""})
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Set DISCORD_TOKEN")
    without = "import sys; sys.modules['discord'] = None; from tavern_dice.cli.main import main; main()"
    result = subprocess.run([sys.executable, "-c", without, "discord"], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stdout) == (2, "")
    assert "tavern-dice[discord]" in result.stderr


@online
async def test_a_den_is_played_with_secrets_for_their_owners_alone(server):
    ada, tom, pip = server.ada, server.tom, server.pip

    async def order(text):
        await server.fill(ada, "Change a purse or rule…", text, await server.panel(ada))

    await ada.slash(server.channel, "den", den="bilge-rat")
    assert "The tide is in" in server.board.content
    # simcord would sit out a shorter wait.
    await server.tables.change(server.table.id, [], lambda draft, _: draft.set_settings(ruling_seconds=3600))
    await server.channel.history(viewer=pip)[0].delete()
    await server.env.settle()
    for name in ("One-Eyed Sal", "Limpet"):
        await order(f"{name}: accuses 0")
    await server.press(tom, "Join")
    await server.press(pip, "Watch with a purse", await server.panel(pip))
    await server.fill(tom, "My character…", "12gp; ring worth 300gp; sleight 2", await server.panel(tom))
    behind = private(await server.press(ada, "More…"))
    await server.press(ada, "Behind the screen", behind)
    await server.press(ada, "Approve Tom", behind)
    await server.fill(pip, "Wager, pay or lend…", "wagers 1gp against Tom on Limpet", await server.panel(pip))
    await server.press(pip, "Agree")
    assert "Waiting for Tom" in server.board.content
    await server.press(tom, "Agree")
    assert "At stake: Pip wagers 1gp" in server.board.content

    for text in ("Tom: next sleight 10", "Pip: next insight 30"):
        await order(text)
    await server.press(tom, "Start")
    await until(lambda: server.table.game.pending().player == "Tom")
    await server.env.settle()
    panel = private(await server.press(tom, "Eyes only"))
    await tom.select(panel, ["1"], custom_id=controls(panel)[0]["custom_id"])
    assert "For Pip only" in pip.user.dm_channel.last_message.content
    assert not any(word in server.board.content for word in ("tried", "only:"))
    panel = private(await server.press(pip, "Eyes only"))
    await pip.select(panel, [seat_token("Tom")])
    assert "Only the game master" in private(await server.press(tom, "Rule on it")).content
    await server.press(ada, "Go by the dice", private(await server.press(ada, "Rule on it")))
    assert "Tom is caught cheating" in server.board.content


@online
async def test_a_table_has_its_own_coins_debts_a_pause_and_an_end(server):
    ada, tom = server.ada, server.tom
    await ada.slash(server.channel, "knucklebones", coins="crowns", max_ante="1GC")
    await server.press(tom, "Join")
    await server.fill(ada, "Wager, pay or lend…", "lends 3 crowns to Tom", await server.panel(ada))
    await server.press(tom, "Agree")
    await server.fill(ada, "Give the evening an end…", "first to 1 win for 5ss", await server.panel(ada))
    assert re.search(
        "Tournament: First to 1 win.*Prize: 5ss.*Debts: Tom owes Ada 3GC", server.board.content, re.S
    )
    await server.press(ada, "Pause", await server.panel(ada))
    assert ("paused" in server.board.content, "Start" in labels(server.board)) == (True, False)
    assert "Only the game master" in private(await server.press(tom, "Go on")).content
    await server.press(ada, "Go on")
    for member, label in (
        (tom, "Start"),
        (ada, "Roll 5d10"),
        (tom, "Roll 5d10"),
        (ada, "Raise 10ss"),
        (tom, "Out"),
    ):
        await server.press(member, label)
        assert not re.search(r"\d[gsc]p", server.board.content + "".join(labels(server.board)))
    assert "Ada is the champion." in server.board.content


@online
async def test_a_dens_longest_texts_reach_discord_whole(server, monkeypatch):
    prose = " ".join(f"word{n}" for n in range(490))
    den = shipped_den("bilge-rat")
    monkeypatch.setattr(
        "tavern_dice.discord_bot.commands.shipped_den",
        lambda _: replace(den, read_aloud=prose, hook=prose, notes=prose),
    )
    await server.ada.slash(server.channel, "den", den="bilge-rat")
    *read_aloud, board = server.channel.history(viewer=server.pip)
    assert "".join(message.content for message in read_aloud).split() == prose.split()
    panel = private(await server.press(server.ada, "More…", board))
    await server.press(server.ada, "Behind the screen", panel)
    assert all(f"{npc.name}: Sleight" in panel.content for npc in den.npcs)
    (file,) = panel.attachments
    assert file.size > 2 * len(prose)


def test_a_right_to_left_name_is_set_apart_from_the_amount_beside_it():
    assert plain("Ada pays דוד 5gp.") == "Ada pays \u2068דוד\u2069 5gp."


async def pick(member, message, placeholder, name):
    (menu,) = (control for control in controls(message) if control.get("placeholder") == placeholder)
    return await member.select(message, [seat_token(name)], custom_id=menu["custom_id"])


@online
async def test_a_challenge_bets_and_a_called_contest(server):
    ada, tom, pip = server.ada, server.tom, server.pip
    await ada.slash(server.channel, "devil-fives", preset="lively")
    for member in (tom, pip):
        await server.press(member, "Join")
    await server.fill(tom, "Challenge someone…", "Ada to arm wrestling for 2gp", await server.panel(tom))
    assert "Only the game master" in private(await server.press(pip, "Allow the challenge")).content
    await server.press(ada, "Allow the challenge")
    await server.press(ada, "Enter")
    await pick(pip, private(await server.press(pip, "Bet…")), "Bet 1gp on…", "Tom")
    assert "1gp backing" in server.board.content
    await server.press(ada, "Begin")
    await server.restart()
    while server.table.game.contest:
        await server.press({"Ada": ada, "Tom": tom}[server.table.game.pending().player], "Roll the d20")
    assert sorted(player.coin for player in server.table.game.players) == [4800, 5000, 5200]
    panel = await server.panel(ada)
    await server.press(ada, "Open a contest", panel)
    await pick(ada, panel, "Open it", "Animal fight")
    await server.press(ada, "Begin")
    await pick(ada, server.board, "Who won?", "The red cockerel")
    assert "lively" in server.board.content
    assert "The red cockerel wins Animal fight" in server.board.content
