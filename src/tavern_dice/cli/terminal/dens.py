"""The den that a command was given."""

from pathlib import Path

from tavern_dice.cli.options import RuleOptions
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import TavernError, listed, quoted
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.text_files import read_text
from tavern_dice.registry import find_game, games
from tavern_dice.scene.den import SHIPPED, Den
from tavern_dice.scene.den_file import read_den, shipped_den
from tavern_dice.scene.den_scaling import in_coins


def load_den(named: str, game: str, rule_options: RuleOptions, coins: str | None = None) -> Den:
    """`game` and `coins` are those that were named too, if any. The den's coins are in use from here on."""
    path = Path(named[:255])
    den = None if path.is_file() else shipped_den(named)
    if den is None and not (path.exists() or path.suffix):
        raise TavernError(f"{quoted(named)} is not a file, and the dens that ship are {listed(SHIPPED)}.")
    den = den or read_den(read_text(Path(named)), named)
    if game and find_game(game).name != den.game:
        raise TavernError(f"{den.name} is a den of {games()[den.game].title}. Leave the game out.")
    den = den if coins is None else in_coins(den, read_coins(coins))
    use_from_now_on(den.coins)
    return rule_options.over(den)
