"""Who takes what when a contest is won."""

from tavern_dice.core.bank import Bank
from tavern_dice.core.contest import Contest
from tavern_dice.core.contests.entries import with_contest
from tavern_dice.core.dealings import give_to
from tavern_dice.core.events import BetWon, Event, HandedBack


def pay_out(bank: Bank, contest: Contest, winner: str, events: list[Event]) -> Bank:
    bank = with_contest(bank, None)
    if not contest.has_runners:
        bank = give_to(bank, winner, contest.stake * len(contest.entrants))
    for prize in contest.prizes:
        bank = give_to(bank, winner, prize.valuable)
    winning = [bet for bet in contest.bets if bet.on == winner]
    if not winning:
        for bet in contest.bets:
            events.append(HandedBack(bet.player, bet.amount))
            bank = give_to(bank, bet.player, bet.amount)
        return bank
    shares = [contest.pool * bet.amount // contest.backing(winner) for bet in winning]
    shares[0] += contest.pool - sum(shares)
    for bet, share in zip(winning, shares, strict=True):
        events.append(BetWon(contest.name, contest.shape, bet.player, bet.amount, share))
        bank = give_to(bank, bet.player, share)
    return bank


def would_pay(contest: Contest, on: str, amount: int) -> int:
    """What one more bet would bring, with the bet itself, if it won and nobody else bet."""
    return (contest.pool + amount) * amount // (contest.backing(on) + amount)
