"""Keeping each table's message up to date.

Messages are edited as the bot, and not through an interaction, whose token dies after 15 minutes.
One that Discord will no longer let be edited freely is posted afresh.
"""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

import aiohttp
import discord

from tavern_dice.core.coins import using
from tavern_dice.core.errors import TavernError
from tavern_dice.discord_bot.actions import set_labels
from tavern_dice.discord_bot.board import board
from tavern_dice.discord_bot.controls import table_controls
from tavern_dice.service.background_tasks import BackgroundTasks
from tavern_dice.service.tables import Tables
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.messages import Update

CHANNEL, MESSAGE = "discord channel", "discord message"
"""The labels that say where a table is shown."""

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request to Discord may raise. discord.py passes on those of the network as they are."""

_RETRY_SECONDS = (2, 10, 30, 60, 120)
_OLD = timedelta(hours=1)
"""Discord rations the edits of an older message. discord.py would wait for each, and the board would lag."""
_TOO_OLD, _THREAD_ARCHIVED = 30046, 50083
_log = logging.getLogger(__name__)


class MessageEditor:
    def __init__(self, client: discord.Client, tables: Tables, public_url: str | None) -> None:
        self._client, self._tables, self._public_url = client, tables, public_url
        self._owed: dict[str, Table] = {}
        self._editing: dict[str, asyncio.Task[bool]] = {}
        self.tasks = BackgroundTasks()

    async def contents(self, table: Table) -> dict[str, Any]:
        """A table as the arguments of a send or an edit."""
        url = self._public_url or await asyncio.to_thread(self._stored_url)
        with using(table.game.coins):
            return {"content": board(table), "view": table_controls(table, url)}

    def _stored_url(self) -> str | None:
        return self._tables.store.setting("tunnel_url") or self._tables.store.setting("public_url")

    def message(self, table: Table) -> discord.PartialMessage | None:
        labels = table.settings.labels
        if MESSAGE not in labels:
            return None
        channel = self._client.get_partial_messageable(int(labels[CHANNEL]))
        return channel.get_partial_message(int(labels[MESSAGE]))

    async def post(self, table: Table, channel_id: int, nonce: int) -> None:
        """Show a table in a new message, in place of any that it had. Discord posts once for one nonce."""
        channel = self._client.get_partial_messageable(channel_id)
        message = await channel.send(**await self.contents(table), nonce=nonce)

        def move_to_message(draft: Draft, _: Caller) -> Table:
            was = draft.table
            set_labels(draft, {CHANNEL: str(channel.id), MESSAGE: str(message.id)})
            return was

        was, _ = await self._tables.change(table.id, [], move_to_message)
        if (old := self.message(was)) and old.id != message.id:
            with suppress(*FAULTS):
                await old.delete()

    def hear(self, update: Update) -> None:
        if MESSAGE in update.table.settings.labels:
            self.show(update.table)

    def show(self, table: Table) -> "asyncio.Task[bool]":
        """One edit at a time, always of the newest version: Discord allows few, and may reorder two at once."""
        if table.id not in self._owed or table.version > self._owed[table.id].version:
            self._owed[table.id] = table
        if table.id not in self._editing:
            self._editing[table.id] = self.tasks.start(self._catch_up(table.id))
        return self._editing[table.id]

    async def _catch_up(self, table_id: str) -> bool:
        """Whether the message now shows the table."""
        try:
            while True:
                table = self._owed[table_id]
                shown = await self._edit(table_id)
                if self._owed[table_id] is table:
                    return shown
        finally:
            del self._editing[table_id], self._owed[table_id]

    async def _edit(self, table_id: str) -> bool:
        for pause in (*_RETRY_SECONDS, 0):
            table = self._owed[table_id]
            message = self.message(table)
            if message is None:
                return False
            try:
                await self._edit_or_replace(message, table)
            except (*FAULTS, TavernError) as error:
                if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
                    _log.warning("Discord refused an edit of a table's message: %s", error)
                    return False
                _log.warning("A table's message could not be edited: %s", described(error))
                await asyncio.sleep(pause)
            else:
                return True
        return False

    async def _edit_or_replace(self, message: discord.PartialMessage, table: Table) -> None:
        if discord.utils.utcnow() - message.created_at > _OLD:
            # A bot that may no longer post here can still make slow edits.
            with suppress(discord.Forbidden):
                return await self.post(table, message.channel.id, message.id)
        try:
            await message.edit(**await self.contents(table), allowed_mentions=discord.AllowedMentions.none())
        except discord.HTTPException as error:
            if error.code not in (_TOO_OLD, _THREAD_ARCHIVED):
                raise
            # Posting also reopens a thread, unless a moderator has locked it.
            await self.post(table, message.channel.id, message.id)


def described(error: Exception) -> str:
    """A timeout has no words of its own."""
    return str(error).rstrip(".") or type(error).__name__
