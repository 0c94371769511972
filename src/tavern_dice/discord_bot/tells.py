"""Sending each tell to its owner, as a direct message."""

import logging

import discord

from tavern_dice.discord_bot.actions import user_label
from tavern_dice.discord_bot.message_editor import FAULTS, described
from tavern_dice.discord_bot.text import plain
from tavern_dice.scene.cheating import tell_words
from tavern_dice.service.background_tasks import BackgroundTasks
from tavern_dice.table.views.messages import Update

_log = logging.getLogger(__name__)


class TellSender:
    def __init__(self, client: discord.Client, tasks: BackgroundTasks) -> None:
        self._client, self._tasks = client, tasks
        self._sent: dict[str, tuple[int, int]] = {}
        """For each table with tells, the round, and how many of that round's have gone."""

    def hear(self, update: Update) -> None:
        table = update.table
        round_, count = self._sent.pop(table.id, (0, 0))
        if table.scene.tells:
            self._sent[table.id] = table.rounds_begun, len(table.scene.tells)
        for tell in table.scene.tells[count if round_ == table.rounds_begun else 0 :]:
            if user := table.settings.labels.get(user_label(table.seat(tell.to).key)):
                self._tasks.start(self._send(int(user), f"For {tell.to} only: {tell_words(tell)}"))

    async def _send(self, user_id: int, words: str) -> None:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            await channel.send(plain(words))
        except FAULTS as error:
            # Many people refuse direct messages. They can still press Eyes only.
            _log.info("A tell could not be sent: %s", described(error))
