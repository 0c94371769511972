"""The den that a command was given."""

from contextlib import suppress
from pathlib import Path

from tavern_dice.campaign.night import chapter_of
from tavern_dice.cli.options import RuleOptions
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import TavernError, listed, quoted
from tavern_dice.core.names import same_name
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


def dens_of_a_night(first: Den, folder: Path) -> list[Den]:
    """Each `next` is looked for among the dens in this folder, and then among those that ship."""
    beside = []
    for path in sorted(folder.glob("*.toml")):
        # Records and rules files lie beside dens, and a den that is wanted and unreadable is then not found.
        with suppress(TavernError):
            beside.append(read_den(read_text(path), str(path)))
    dens = [first]
    while name := chapter_of(dens[-1]).next:
        den = next((den for den in beside if den.night and same_name(name, [den.name])), shipped_den(name))
        if den is None:
            raise TavernError(
                f"The next den is {quoted(name)}, and none that can be read here has that name."
            )
        if den in dens:
            raise TavernError(f"The night leads back to {den.name}, and so has no end.")
        dens.append(den)
    return dens
