"""House rules from TOML: a file of their own, or the `rules` of a record."""

from pathlib import Path
from typing import Any

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.game import Game
from tavern_dice.core.money import reading_a_file
from tavern_dice.parsing.coins import title_of
from tavern_dice.parsing.record_file import KEYS, check_format, coins_of, rule_settings
from tavern_dice.parsing.text_files import read_text
from tavern_dice.parsing.toml_text import BadFile, Document, unpasted
from tavern_dice.registry import find_game


@reading_a_file()
def load_rules(path: Path, game: type[Game]) -> dict[str, Any]:
    """The settings in a file that lists them bare or under `rules`, so a record serves too."""
    document = Document(unpasted(read_text(path)), str(path), "a file of house rules")
    data = {key.lower(): value for key, value in document.data.items()}
    if not data:
        raise BadFile(str(path), None, "This file sets no house rules.")
    check_format(document, data.get("format", 1))
    with document.blaming("game"):
        if "game" in data and find_game(str(data["game"])) is not game:
            raise Unreadable(f"These rules are not for {game.title}.")
    if "coins" in data and (own := coins_of(document, data)) != coins_in_use():
        cause = f"These rules are in {title_of(own)}, and the game is in {title_of(coins_in_use())}."
        raise BadFile(str(path), document.line_of("coins"), cause)
    bare = {key: value for key, value in document.data.items() if key.lower() not in KEYS}
    return rule_settings(document, bare, game) | rule_settings(document, data.get("rules", {}), game)
