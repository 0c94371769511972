"""The two games, by name."""

from collections.abc import Iterable, Mapping

from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.game import Game
from tavern_dice.core.names import word_key
from tavern_dice.core.player import Player
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones

GAMES: dict[str, type[Game]] = {game.name: game for game in (DevilFives, Knucklebones)}

_SPELLINGS = {
    **dict.fromkeys(("devilfives", "devilsfives", "devil'sfives", "devil", "fives"), DevilFives.name),
    **dict.fromkeys(("knucklebones", "knucklebone", "knuckle", "bones"), Knucklebones.name),
}


def find_game(name: str) -> type[Game]:
    if word_key(name) in _SPELLINGS:
        return GAMES[_SPELLINGS[word_key(name)]]
    hint = suggestion(name, GAMES) or f" The games are {listed(GAMES)}."
    raise Unreadable(f"There is no game called {quoted(name)}.{hint}")


def new_game(
    game: str,
    players: Iterable[Player | str] = (),
    rules: Mapping[str, object] | None = None,
    *,
    preset: str = "as-written",
) -> Game:
    """A game before its first round. Rules are given as in a record: {"pittance": "2sp"}."""
    kind = find_game(game)
    return kind.new(players, kind.Rules.preset(preset, rules))
