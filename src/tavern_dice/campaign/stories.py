"""An evening in a few sentences that can be read aloud, and what a person is known for."""

from collections.abc import Iterator

from tavern_dice.campaign.evenings import Evening, Feat, Guest, KeptEvening
from tavern_dice.campaign.state import Campaign, Deed
from tavern_dice.core.errors import counted, listed
from tavern_dice.core.money import format_amount
from tavern_dice.core.player import Stake
from tavern_dice.registry import games

_MOST_ALIKE = 3
"""Sentences of one kind. The ledger has the rest."""


def story_of(kept: KeptEvening) -> str:
    return " ".join(_sentences(kept.facts)) if kept.story is None else kept.story


def place_of(evening: Evening) -> str:
    return evening.den or games()[evening.game].title


def _sentences(evening: Evening) -> Iterator[str]:
    if evening.was_lost:
        yield "This evening's saved game was damaged, so everyone holds what they did before it."
        return
    yield _setting(evening)
    yield from _fortunes(evening.guests)
    for kind in ("contest", "caught", "cleaned-out", "under"):
        yield from [_feat(feat) for feat in evening.feats if feat.kind == kind][:_MOST_ALIKE]
    for moved in evening.things[:_MOST_ALIKE]:
        thing = _named(moved.what)
        yield f"{thing[0].upper()}{thing[1:]} passed from {moved.giver} to {moved.to}."
    for debt in evening.settled[:_MOST_ALIKE]:
        yield f"{debt.debtor} paid off a debt to {debt.creditor}."
    for debt in evening.forgiven[:_MOST_ALIKE]:
        yield f"{debt.creditor} forgave {debt.debtor} a debt of {format_amount(debt.amount)}."
    for debt in evening.debts[:_MOST_ALIKE]:
        yield f"{debt.debtor} still owed {debt.creditor} {format_amount(debt.amount)}."
    yield from [_feat(feat) for feat in evening.feats if feat.kind == "champion"][:_MOST_ALIKE]


def _setting(evening: Evening) -> str:
    players = [guest.name for guest in evening.guests if not guest.npc]
    npcs = [guest.name for guest in evening.guests if guest.npc]
    who = listed(players or npcs) or "Nobody"
    company = f" with {listed(npcs)}" if players and npcs else ""
    where = f" at {evening.den}" if evening.den else ""
    title = games()[evening.game].title
    if not evening.rounds:
        return f"{who} sat down to {title}{company}{where}."
    return f"{who} played {counted(evening.rounds, 'round')} of {title}{company}{where}."


def _fortunes(guests: tuple[Guest, ...]) -> Iterator[str]:
    if not any(guest.won for guest in guests):
        return
    best = max(guests, key=lambda guest: guest.won)
    worst = min(guests, key=lambda guest: guest.won)
    halves = []
    if best.won > 0:
        halves.append(f"{best.name} won {format_amount(best.won)}")
    if worst.won < 0:
        halves.append(f"{worst.name} lost {format_amount(-worst.won)}")
    yield f"{', and '.join(halves)}."


def _feat(feat: Feat) -> str:
    match feat.kind:
        case "caught":
            return f"{feat.by} caught {feat.name} cheating."
        case "cleaned-out":
            return f"{feat.name} was cleaned out."
        case "under":
            return f"{feat.name} ended the night under the table."
        case "contest":
            return f"{feat.name} came first in {feat.contest}."
    taking = f", and took {_named(feat.prize)}" if feat.prize else ""
    return f"{feat.name} was crowned champion{taking}."


def _named(stake: Stake) -> str:
    """A thing may have its own article, or be somebody's."""
    if isinstance(stake, int):
        return format_amount(stake)
    first = stake.name.split()[0]
    needs_none = first.lower() in ("a", "an", "the") or (
        first[0].isupper() and first.endswith(("'s", "\u2019s"))
    )
    return stake.name if needs_none else f"the {stake.name}"


def deed_words(campaign: Campaign, deed: Deed) -> str:
    other = campaign.people.get(deed.by or "")
    by = f" by {other.name}" if other else ""
    match deed.kind:
        case "caught":
            return f"Caught cheating{by}"
        case "cleaned-out":
            return f"Cleaned out{by}"
        case "under":
            return "Drank themselves under the table"
        case "contest":
            return f"Came first in {deed.contest}"
        case "prize":
            return f"Won {_named(deed.prize or 0)}"
    return f"Champion, winning {_named(deed.prize)}" if deed.prize else "Champion"
