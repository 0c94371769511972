"""Keeping each table's message up to date.

Messages are edited as the bot, and not through an interaction, whose token dies after 15 minutes.
"""

import asyncio
import logging
from typing import Any

import discord

from tavern_dice.core.errors import TavernError
from tavern_dice.discord_bot.board import board
from tavern_dice.discord_bot.controls import table_controls
from tavern_dice.service.background_tasks import BackgroundTasks
from tavern_dice.service.tables import Tables
from tavern_dice.table.messages import Update
from tavern_dice.table.state import Table

CHANNEL, MESSAGE = "discord channel", "discord message"
"""The labels that say where a table is shown."""

_RETRY_SECONDS = (2, 10, 30)
_log = logging.getLogger(__name__)


class MessageEditor:
    def __init__(self, client: discord.Client, tables: Tables, public_url: str | None) -> None:
        self._client, self._tables, self._public_url = client, tables, public_url
        self._owed: dict[str, Table] = {}
        self._editing: dict[str, asyncio.Task[bool]] = {}
        self.tasks = BackgroundTasks()

    async def contents(self, table: Table) -> dict[str, Any]:
        """A table as the arguments of a send or an edit."""
        url = self._public_url or await asyncio.to_thread(self._tables.store.setting, "public_url")
        return {"content": board(table), "view": table_controls(table, url)}

    def message(self, table: Table) -> discord.PartialMessage | None:
        labels = table.settings.labels
        if MESSAGE not in labels:
            return None
        channel = self._client.get_partial_messageable(int(labels[CHANNEL]))
        return channel.get_partial_message(int(labels[MESSAGE]))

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
                contents = await self.contents(table)
                await message.edit(**contents, allowed_mentions=discord.AllowedMentions.none())
            except (discord.DiscordServerError, OSError, TavernError) as error:
                _log.warning("A table's message could not be edited: %s", error)
                await asyncio.sleep(pause)
            except discord.HTTPException as error:
                _log.warning("Discord refused an edit of a table's message: %s", error)
                return False
            else:
                return True
        return False
