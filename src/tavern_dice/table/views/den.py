"""A table as a den from which to open another, and the amounts in a den."""

from msgspec.structs import replace

from tavern_dice.core.coins import using
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.narration.story import holdings
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.den import Den, Person
from tavern_dice.scene.den_file import MAX_PARTY
from tavern_dice.scene.tournament import handing
from tavern_dice.table.stored.state import Table


def as_a_den(table: Table) -> Den:
    """Everyone keeps what they hold, and has back what they have put aside."""
    game = table.at_rest.apply(Step("wagers off"))[0]
    scene = table.scene
    if (tournament := scene.tournament) and tournament.prize and tournament.donor and not tournament.champion:
        game, _ = game.apply(handing(scene.house or "", tournament.prize, tournament.donor))
    npcs: list[Person] = []
    party: list[Person] = []
    opened = scene.den or Den(f"{game.title} with the regulars", game.name)
    for player in game.players:
        if player.name == scene.house or (table.seat(player.name).npc and table.was_removed(player.name)):
            continue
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
    with using(game.coins):
        written = game.rules.written()
        stake = {game.stake_rule: written[game.stake_rule]}
        friendly = game.Rules.preset("friendly", stake).written()
    npcs = npcs[: game.most_seats - 1]
    rules = stake | {name: value for name, value in written.items() if value != friendly[name]}
    if len(npcs) >= game.seats:
        rules.pop("seats", None)
    night = opened.night
    return replace(
        opened,
        game=game.name,
        coins=game.coins,
        rules=rules,
        purse=table.settings.purse,
        cheating=scene.options.cheating,
        drink=scene.options.drink,
        npcs=tuple(npcs),
        party=(*absent, *party)[-MAX_PARTY:],
        night=night if night and night.is_among(thing for npc in npcs for thing in npc.valuables) else None,
    )


def amounts_in(den: Den) -> list[tuple[str, str]]:
    """Its stakes, its usual purse and what each person holds, each under a heading."""
    with using(den.coins):
        rules = den.empty_game().rules
        written = rules.written()
        stakes = [
            (rule.about.label, str(written[name]))
            for name, rule in rules.catalogue().items()
            if rule.kind == "amount" and getattr(rules, name)
        ]
        held = [
            (person.name, holdings(den.player(person).coin, [*person.valuables, *person.character.hidden]))
            for person in (*den.npcs, *den.party)
        ]
        return [*stakes, ("The usual purse", format_amount(den.purse)), *held]
