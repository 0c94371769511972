"""Which names are free at a table, and the one that is kept for the house."""

from itertools import count

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.names import same_name
from tavern_dice.table.stored.state import Table


def unused_name(table: Table, name: str) -> str:
    """This name or, if it is taken or kept for one of a campaign's players, the same with a number."""

    def is_free(wanted: str) -> bool:
        known = table.memory and table.memory.known(wanted)
        return table.seat_named(wanted) is None and not (known and known.style is None)

    return next(filter(is_free, (f"{name} {n}" if n > 1 else name for n in count(1))))


def must_not_be_the_house(table: Table, *names: str | None) -> None:
    house = table.scene.house
    if house and same_name(house, [name.strip() for name in names if name]):
        raise IllegalStep(f"{house} holds the prize, and does nothing else.")
