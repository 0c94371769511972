"""Connecting the bot, and saying plainly why it could not."""

from collections.abc import Callable

import aiohttp
import discord

from tavern_dice.core.errors import TavernError
from tavern_dice.discord_bot.client import PERMISSIONS, Bot


async def run(bot: Bot, token: str, invite: Callable[[str], None]) -> None:
    """Until cancelled. `invite` is given the link that adds the bot to a server."""
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise TavernError(
                "Discord refused the token. Copy a new one from the Bot page of your application."
            ) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise TavernError(f"Cannot log in to Discord: {error}") from None
        invite(discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS))
        async with bot.tables.running():
            await bot.connect()
