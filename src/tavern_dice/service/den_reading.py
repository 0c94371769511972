"""Reading a den that was sent or stored. A large one is slow to read, so this may run in a worker process."""

from typing import Any

from msgspec import Struct

from tavern_dice.core.errors import Unreadable
from tavern_dice.parsing.toml_text import BadFile
from tavern_dice.scene.den import Den
from tavern_dice.scene.den_file import den_data, den_text, read_den
from tavern_dice.service.pictures import as_jpeg

Source = str | dict[str, Any]
"""The text of a den's file, or its keys."""


class ReadDen(Struct, frozen=True):
    den: Den
    text: str
    """As it is kept."""


def read(source: Source) -> Den:
    return read_den(source) if isinstance(source, str) else _from_keys(source)


def read_to_keep(source: Source, check_pictures: bool) -> ReadDen:
    den = read(source)
    if check_pictures:
        _check_pictures(den)
    return ReadDen(den, den_text(den_data(den)))


def _from_keys(keys: dict[str, Any]) -> Den:
    try:
        return read_den(den_text(keys))
    except BadFile as fault:
        # The line is of a file that the caller never saw.
        raise Unreadable(fault.cause) from None


def _check_pictures(den: Den) -> None:
    for person in (*den.npcs, *den.party):
        try:
            if person.character.picture:
                as_jpeg(person.character.picture)
        except Unreadable as error:
            raise Unreadable(f"{person.name}'s picture: {error}") from None
