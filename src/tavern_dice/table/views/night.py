"""What the player of a night on the town sees of it."""

from msgspec import Struct

from tavern_dice.core.bank import Debt
from tavern_dice.core.errors import counted
from tavern_dice.core.money import format_amount
from tavern_dice.table.stored.night import Night, Stage, night_at
from tavern_dice.table.stored.state import Table


class NightView(Struct, frozen=True):
    player: str
    rival: str
    prize: str
    stage: Stage
    at_stake: bool
    terms: str
    """What a try at the prize is."""
    price: int
    loan: int
    wins_needed: int
    wins: tuple[int, int]
    """The player's and the rival's, in the latest race."""
    story: str
    """That of arriving or, once the prize is won, of leaving."""
    next: str
    reward: int
    has_wagers: bool
    first_den: str
    debts: list[Debt]
    """All that the player owes, here and in the dens before."""


def night_view(table: Table) -> NightView | None:
    night = night_at(table)
    memory = table.memory
    if night is None or memory is None:
        return None
    debts = (*memory.owed_elsewhere, *table.game.bank.debts)
    chapter = night.chapter
    race = table.scene.tournament
    return NightView(
        player=night.player,
        rival=night.rival,
        prize=night.prize.name,
        stage=night.stage,
        at_stake=night.is_at_stake,
        terms=_terms(night),
        price=chapter.price,
        loan=night.loan,
        wins_needed=chapter.wins,
        wins=(race.score(night.player), race.score(night.rival)) if race else (0, 0),
        story=chapter.victory if night.stage == "won" else chapter.arrival,
        next=chapter.next,
        reward=chapter.reward,
        has_wagers=chapter.is_by_wager,
        first_den=memory.first_den,
        debts=[debt for debt in debts if debt.debtor == night.player],
    )


def _terms(night: Night) -> str:
    chapter = night.chapter
    price = format_amount(chapter.price)
    if chapter.is_by_wager:
        return f"Wager {price} that you take a pot before {night.rival} does."
    if chapter.contest:
        return f"Pay {price}, and beat {night.rival} at {chapter.contest.lower()}."
    return f"Pay {price}, and win {counted(chapter.wins, 'round')} before {night.rival} does."
