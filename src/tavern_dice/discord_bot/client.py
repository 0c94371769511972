"""The bot itself: who a Discord user is at a table, and where each interaction goes."""

import asyncio
import hmac
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
from discord import app_commands

from tavern_dice.core.errors import TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.discord_bot import actions, commands
from tavern_dice.discord_bot.items import Press
from tavern_dice.discord_bot.message_editor import CHANNEL, FAULTS, MessageEditor, described
from tavern_dice.discord_bot.presses import PressHandler
from tavern_dice.discord_bot.tells import TellSender
from tavern_dice.discord_bot.text import in_messages, plain
from tavern_dice.records.record import Record
from tavern_dice.registry import games
from tavern_dice.scene.den import Den
from tavern_dice.service.coach_questions import Coach
from tavern_dice.service.tables import Tables
from tavern_dice.table.actions.opening import open_den
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, new_key
from tavern_dice.table.stored.state import Table

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)

_SECRET = "discord_secret"
_REDRAW_SECONDS = 3600
_NO_ACCESS = 50001
_log = logging.getLogger(__name__)


class Bot(discord.Client):
    """Log it in before `tables` starts running, so that it hears of every NPC's move."""

    def __init__(self, tables: Tables, public_url: str | None = None) -> None:
        nobody = discord.AllowedMentions.none()
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=nobody)
        self.tables = tables
        in_servers = app_commands.AppCommandContext(guild=True)
        self.tree = app_commands.CommandTree(self, allowed_contexts=in_servers)
        self._editor, self._coach = MessageEditor(self, tables, public_url), Coach(tables)
        # Settled before anything else runs: a key made without it would be public.
        tables.store.change_setting(_SECRET, lambda secret: secret or new_key())
        self._secret = str(tables.store.setting(_SECRET)).encode()
        for game in games().values():
            self.tree.add_command(commands.opening_command(game, self._open_table))

        self.tree.add_command(commands.den_command(self._open_den))
        self._hearers = [self._editor.hear, TellSender(self, self._editor.tasks).hear]

        @self.tree.command(name="table", description="Bring this channel's latest table down to the bottom.")
        async def table(interaction: discord.Interaction) -> None:
            await self._bring_table(interaction)

    async def setup_hook(self) -> None:
        self.tables.listeners += self._hearers
        await self.tree.sync()

    async def on_ready(self) -> None:
        """A stop may have come between a move's saving and its showing."""
        for table_id, at in await asyncio.to_thread(self.tables.store.latest):
            if at > time.time() - _REDRAW_SECONDS:
                with suppress(TavernError):
                    table = (await self.tables.look(table_id)).table
                    place = self.get_channel(int(table.settings.labels.get(CHANNEL, 0)))
                    # A thread that was put away should stay so. Discord may not even tell of it.
                    if place and not (isinstance(place, discord.Thread) and place.archived):
                        self._editor.show(table)

    async def close(self) -> None:
        self.tables.listeners = [each for each in self.tables.listeners if each not in self._hearers]
        await self._editor.tasks.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        if press := Press.read(data.get("custom_id", "")):
            key = self._key(interaction)
            try:
                await PressHandler(interaction, press, key, self.tables, self._editor, self._coach).answer()
            except FAULTS as error:
                _log.warning("A press could not be answered: %s", described(error))

    def _key(self, interaction: discord.Interaction) -> str:
        """A user's id is public, and the web takes the same keys, so a key needs our secret too."""
        return hmac.new(self._secret, str(interaction.user.id).encode(), "sha256").hexdigest()

    async def _open_table(
        self, interaction: discord.Interaction, game: type[Game], options: commands.Options
    ) -> None:
        async with _privately(interaction):
            await self._open(interaction, commands.empty_record(game, options), options)

    async def _open_den(
        self,
        interaction: discord.Interaction,
        chosen: Callable[[], Awaitable[Den]],
        options: commands.Options,
    ) -> None:
        async with _privately(interaction):
            den = await chosen()
            await self._open(interaction, Record.begin(den.empty_game()), options, den)

    async def _open(
        self,
        interaction: discord.Interaction,
        record: Record,
        options: commands.Options,
        den: Den | None = None,
    ) -> None:
        key, user = self._key(interaction), interaction.user

        def prepare(draft: Draft, host: Caller) -> None:
            if den:
                open_den(draft, den)
            actions.note_user(draft, key, user.id)
            commands.set_up(
                draft,
                host,
                options,
                lambda: actions.join(draft, host, key, user.display_name, options.get("name")),
            )

        table = (await self.tables.open(record, key, prepare)).table
        if den and den.read_aloud:
            # The table's own message says why, if nothing can be posted here.
            with suppress(*FAULTS):
                for message in in_messages(den.read_aloud):
                    await self.get_partial_messageable(interaction.channel_id or 0).send(message)
        await self._post(interaction, table)

    async def _bring_table(self, interaction: discord.Interaction) -> None:
        async with _privately(interaction):
            table_id = await asyncio.to_thread(self.tables.store.setting, _latest_in(interaction))
            if not table_id:
                raise TavernError(f"No table has been opened here. Use the {listed(games(), 'or')} command.")
            await self._post(interaction, (await self.tables.look(table_id)).table)

    async def _post(self, interaction: discord.Interaction, table: Table) -> None:
        # First, so that /table can show a table that cannot be posted now.
        await asyncio.to_thread(self.tables.store.set_setting, _latest_in(interaction), table.id)
        try:
            await self._editor.post(table, interaction.channel_id or 0, interaction.id)
        except FAULTS as error:
            raise TavernError(_why_not_posted(interaction, error)) from None


def _why_not_posted(interaction: discord.Interaction, error: Exception) -> str:
    if not isinstance(error, discord.Forbidden):
        return f"The table could not be posted ({described(error)}). Use /table to try again."
    place = interaction.channel
    if isinstance(place, discord.Thread) and place.locked:
        return "This thread is locked. Have a moderator unlock it, and then use /table."
    if isinstance(place, discord.Thread) and place.is_private() and error.code == _NO_ACCESS:
        return "The bot is not in this private thread. Mention it here to add it, and then use /table."
    return (
        "The bot may not post here. It needs View Channel, Send Messages and Send Messages in Threads. "
        "Once it has those, use /table."
    )


def _latest_in(interaction: discord.Interaction) -> str:
    return f"discord_table_in_{interaction.channel_id}"


@asynccontextmanager
async def _privately(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Acknowledge a command at once. A refusal is shown to its user, and success speaks for itself."""
    await interaction.response.defer(ephemeral=True)
    try:
        yield
    except TavernError as error:
        await interaction.edit_original_response(content=plain(str(error)))
    else:
        await interaction.delete_original_response()


async def run(bot: Bot, token: str, invite: Callable[[str], None]) -> None:
    """Until cancelled. `invite` is given the link that adds the bot to a server."""
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise TavernError(
                "Discord refused the token. Copy a new one from the Bot page of your application."
            ) from None
        except FAULTS as error:
            raise TavernError(f"Cannot log in to Discord: {described(error)}.") from None
        invite(discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
        async with bot.tables.running():
            await bot.connect()
