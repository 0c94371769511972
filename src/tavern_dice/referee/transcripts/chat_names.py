"""How the names in a chat stand to those at the table."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.names import look_key, name_key, same_name

_PARTS = re.compile(r"[\[\]()<>{}|,/~]|#\d+|[-@\u2013\u2014]")
_TRIMMINGS = re.compile(r"^(?:BOT|APP)(?=[A-Z])|\s?(?:APP|BOT)$| (?:says|shouts|yells|whispers)$")
_ORNAMENT = re.compile(r"^[\W_]+|[\W_]+$")


class ChatNames(Struct, frozen=True, omit_defaults=True):
    aliases: Mapping[str, str] = {}
    """Each player, by the key of another name that they go by."""
    thrower: str | None = None
    """Someone who rolls for everyone."""
    coins: Mapping[str, int] = {}
    """The table's own names for coins, each with its worth."""
    bots: tuple[str, ...] = ()
    """Those who print other people's rolls."""
    bystanders: tuple[str, ...] = ()
    """Those whose rolls the Roller has said are nobody's."""
    rolling: tuple[str, ...] = ()
    """The players who have been heard to roll, and so need no other name."""

    def seated(self, label: str | None, game: Game) -> str | None:
        """The player whom a chat labels so, under whatever it adds: "Ada (GM)", "Ada-Moonvale says"."""
        playing = [player.name for player in game.players if player.in_game]
        for spellings in spelt(label or ""):
            found = {same_name(self.aliases.get(name_key(name), name), playing) for name in spellings} - {
                None
            }
            if found:
                return found.pop() if len(found) == 1 else None
        return None

    def known(self, game: Game) -> list[str]:
        return [*(player.name for player in game.players), *self.aliases, *filter(None, [self.thrower])]

    def throws_for_all(self, label: str | None) -> bool:
        names = (name for spellings in spelt(label or "") for name in spellings)
        return bool(self.thrower) and any(same_name(name, [self.thrower or ""]) for name in names)

    def with_alias(self, label: str, player: str) -> "ChatNames":
        return replace(self, aliases={**self.aliases, name_key(label): player})

    def with_worth(self, coin: str, worth: int) -> "ChatNames":
        return replace(self, coins={**self.coins, coin: worth})


def read_coin(name: str, worth: str) -> tuple[str, int]:
    """A table's own word for a coin, as in "a lion" and "5sp"."""
    word = re.sub(r"^an? |(?<=\w\w[^s])s$", "", name.strip().lower())
    if not re.fullmatch(r"[^\W\d_]{2,30}", word):
        raise Unreadable(f"A coin's name is one word, as in lion, and not {quoted(name)}.")
    if not (amount := parse_amount(worth)):
        raise Unreadable(f"A coin is worth {format_amount(1)} or more.")
    return word, amount


@lru_cache(maxsize=1024)
def spelt(label: str) -> tuple[tuple[str, ...], ...]:
    """The names that a label may hold, the likeliest first."""
    trimmed = _TRIMMINGS.sub("", label).strip()
    # A name may have brackets or hyphens of its own, so each end is cut off in turn before it is taken apart.
    cuts = [cut.start() for cut in _PARTS.finditer(trimmed)][:12]
    ends = [(trimmed[:at].strip(),) for at in reversed(cuts)] + [(trimmed[at + 1 :].strip(),) for at in cuts]
    parts = tuple(_ORNAMENT.sub("", _TRIMMINGS.sub("", part.strip())) for part in _PARTS.split(trimmed))
    found = [(label,), (trimmed,), *ends, parts]
    return tuple(names for spellings in found if (names := tuple(filter(look_key, spellings))))


def bare_name(label: str) -> str:
    """A label without what chats add to it, for when nobody has said who plays."""
    name = _TRIMMINGS.sub("", label)
    name = re.sub(r"\s*[\[(][^\[\]()]*[\])]|#\d+", "", name).strip(" ,*") or name.strip("[]() ")
    return re.sub(r"-\w+$", "", name) if name != label and label.endswith("says") else name
