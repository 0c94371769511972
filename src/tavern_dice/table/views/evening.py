"""What a viewer sees of an evening as a whole: its end, its campaign, and a character as it leaves them."""

from msgspec import Struct

from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Valuable
from tavern_dice.narration.story import holdings, stake_name
from tavern_dice.parsing.coins import as_typed
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.scene.characters import SKILLS
from tavern_dice.scene.portraits import whole_portrait
from tavern_dice.scene.tournament import Goal, champion_of, goal_words, progress_words, score_words
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table


class EndView(Struct, frozen=True):
    goal: Goal
    title: str
    progress: str
    prize: str
    champion: str | None
    standings: list[tuple[str, str]]
    """Each name with its score, the best first."""
    winning: str | None
    """Who would be crowned if the table closed now."""


class Expected(Struct, frozen=True):
    name: str
    portrait: str
    left_with: str
    here: bool


class CampaignOfTable(Struct, frozen=True):
    id: str
    name: str
    evening: int
    returning: bool
    """The party has been to this den before."""
    over: bool
    """It cannot be opened again."""
    players: list[Expected]
    """Those whom the campaign remembers."""


class SheetThing(Struct, frozen=True):
    name: str
    worth: str


class Sheet(Struct, frozen=True):
    """A player's own character, as a card for another table."""

    name: str
    purse: str
    valuables: list[SheetThing]
    modifiers: dict[Skill, int]
    coinage: str
    place: str
    played_at: float


def end_view(table: Table) -> EndView | None:
    tournament = table.scene.tournament
    if tournament is None:
        return None
    barred = table.scene.barred
    return EndView(
        goal=tournament.goal,
        title=goal_words(tournament.goal),
        progress=progress_words(tournament, table.game, barred),
        prize=stake_name(tournament.prize) if tournament.prize else "",
        champion=tournament.champion,
        standings=[(name, score_words(tournament, name)) for name in tournament.ranked(barred)],
        winning=None if tournament.champion else champion_of(tournament, table.at_rest, barred),
    )


def campaign_of(table: Table) -> CampaignOfTable | None:
    memory = table.memory
    if memory is None:
        return None
    players = [
        Expected(
            known.name,
            whole_portrait(known.name, table.scene.character(known.name).portrait, False),
            holdings(known.coin, known.valuables),
            known.name in table.seats,
        )
        for known in memory.people
        if not known.style
    ]
    return CampaignOfTable(
        memory.campaign, memory.name, memory.evening, memory.returning, memory.over, players
    )


def title_of(table: Table) -> str:
    """What tells this table from others in a list."""
    place = table.scene.den.name if table.scene.den else table.game.title
    return f"{table.memory.name}, evening {table.memory.evening}" if table.memory else place


def sheet_of(table: Table, caller: Caller, name: str) -> Sheet | None:
    """With their stakes handed back. None unless they play a character of their own, and it has come into play."""
    caller.must_belong()
    seat = table.known_seat(name)
    if seat.name not in caller.seats:
        raise Refusal("not-allowed", f"Only {seat.name}'s own player may ask for that.")
    game = table.at_rest
    card = table.cards.get(seat.name)
    if not seat.carded or game.bank.seat_of(seat.name) is None or (card and card.held):
        return None
    player = game.player(seat.name)
    held = [*player.valuables, *game.bank.aside.of(seat.name)]
    things = [thing for thing in held if isinstance(thing, Valuable)]
    return Sheet(
        name=seat.name,
        purse=format_amount(player.coin + sum(stake for stake in held if isinstance(stake, int))),
        valuables=[SheetThing(thing.name, format_amount(thing.worth)) for thing in things],
        modifiers={skill: getattr(table.scene.character(seat.name), skill) for skill in SKILLS},
        coinage=as_typed(game.coins),
        place=title_of(table),
        played_at=table.moved_at,
    )
