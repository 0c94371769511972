"""`tavern-dice discord`."""

import asyncio
import logging
import os
import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from tavern_dice.cli.options import DATA, DATABASE, option
from tavern_dice.core.errors import TavernError
from tavern_dice.records.files import data_folder
from tavern_dice.service.tables import Tables
from tavern_dice.storage.database import open_database
from tavern_dice.storage.store import Store
from tavern_dice.web.serving.reach import clean_public_url

TOKEN = "DISCORD_TOKEN"


def command(
    data: Path | None = DATA,
    database: str | None = DATABASE,
    public_url: str | None = option(
        "URL", "Where tavern-dice serve can be reached, for links to a live view."
    ),
) -> None:
    """Run the Discord bot. Its token comes from the DISCORD_TOKEN environment variable."""
    if find_spec("discord") is None:
        raise TavernError('The bot needs discord.py. Install it with: pip install "tavern-dice[discord]"')
    # Windows' set command keeps the quotes.
    token = os.environ.get(TOKEN, "").strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise TavernError(f"Set {TOKEN} to the token from the Bot page of your Discord application.")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise TavernError(f"{TOKEN} holds a space or a character that no token has. Copy it again.")
    public_url = public_url and clean_public_url(public_url)
    logging.basicConfig(format="%(asctime)s %(message)s")
    # It warns that it cannot join voice channels, which this bot never does.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
    from tavern_dice.discord_bot.client import Bot, run

    store = Store(open_database(data or data_folder(), database))
    with suppress(KeyboardInterrupt):
        asyncio.run(run(Bot(Tables(store), public_url), token, _announce))
    store.engine.dispose()
    print("\nThe bot has stopped. Every table is saved.")


def _announce(invitation: str) -> None:
    print(f"The bot is logged in. To add it to a server, open:\n\n  {invitation}\n")
    print("Then type /knucklebones or /devil-fives in a channel. Ctrl-C stops the bot.", flush=True)
