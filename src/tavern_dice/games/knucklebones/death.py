"""The fines and the fivefold payout of a Hand of Death."""

from tavern_dice.core.bank import Bank
from tavern_dice.core.events import Event
from tavern_dice.core.money import share_out
from tavern_dice.games.knucklebones.events import DeathPaid, Fined
from tavern_dice.games.knucklebones.hands import rank_hand
from tavern_dice.games.knucklebones.round import Round
from tavern_dice.games.knucklebones.rules import KnucklebonesRules

FOLD = 5
"""Both the payout, in pots, and the fine, in antes."""


def fine_for(round_: Round, rules: KnucklebonesRules) -> int:
    return FOLD * (round_.ante if rules.death_penalty == "opening-ante" else round_.stake)


def settle_declarations(
    round_: Round, bank: Bank, rules: KnucklebonesRules, winner: int | None, events: list[Event]
) -> Bank:
    """Take fines, then the payout, into the pot. `winner` is a place, or None for the temple."""
    lap, places = round_.lap, round_.still_in()
    if not any(lap[place].declared for place in places):
        return bank
    categories = {place: rank_hand(lap[place].dice).category for place in places}
    beaten = not {"straight", "rich-palm"}.isdisjoint(categories.values())
    for place in places:
        holding, missed = lap[place], categories[place] != "hand-of-death"
        if holding.declared and ((rules.missed_death == "pays" and place != winner) if missed else beaten):
            fine = min(fine_for(round_, rules), bank.players[holding.seat].means)
            events.append(Fined(holding.player, fine, missed))
            bank = bank.pay(holding.seat, fine, events)
    if winner is None or not lap[winner].declared or categories[winner] != "hand-of-death":
        return bank
    payers = [lap[place] for place in round_.still_in(winner)[1:]]
    owed = (FOLD - 1) * bank.pot
    shares = share_out(owed, [bank.players[payer.seat].means for payer in payers])
    named = tuple((payer.player, share) for payer, share in zip(payers, shares, strict=True))
    events.append(DeathPaid(lap[winner].player, bank.pot, named, owed - sum(shares)))
    for payer, share in zip(payers, shares, strict=True):
        bank = bank.pay(payer.seat, share, events)
    return bank
