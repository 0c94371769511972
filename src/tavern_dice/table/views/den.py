"""A table as it stands, as a den from which to open another."""

from msgspec.structs import replace

from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.steps import Step
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.den import Den, Person
from tavern_dice.scene.den_file import MAX_PARTY
from tavern_dice.table.stored.state import Table


@using(STANDARD)
def as_a_den(table: Table) -> Den:
    """Everyone keeps what they hold, and has back what they have put aside."""
    game = table.at_rest.apply(Step("wagers off"))[0]
    scene = table.scene
    npcs: list[Person] = []
    party: list[Person] = []
    opened = scene.den or Den(f"{game.title} with the regulars", game.name)
    for player in game.players:
        person = Person(
            player.name, purse=player.coin, valuables=player.valuables, character=scene.character(player.name)
        )
        if style := table.seat(player.name).npc:
            npcs.append(replace(person, style=regular_for(style).style))
        elif known := opened.in_party(player.name):
            party.append(replace(person, style=known.style))
        else:
            party.append(person)
    absent = [person for person in opened.party if game.bank.seat_of(person.name) is None]
    written = game.rules.written()
    stake = {game.stake_rule: written[game.stake_rule]}
    friendly = game.Rules.preset("friendly", stake).written()
    npcs = npcs[: game.most_seats - 1]
    rules = stake | {name: value for name, value in written.items() if value != friendly[name]}
    if len(npcs) >= game.seats:
        rules.pop("seats", None)
    return replace(
        opened,
        game=game.name,
        rules=rules,
        purse=table.settings.purse,
        cheating=scene.options.cheating,
        drink=scene.options.drink,
        npcs=tuple(npcs),
        party=(*absent, *party)[-MAX_PARTY:],
    )
