"""Coin and things changing hands between rounds, and settling what was held aside for a round."""

from collections.abc import Callable

from msgspec.structs import replace

from tavern_dice.core import events as report
from tavern_dice.core.bank import Aside, Bank, Wager
from tavern_dice.core.debts import owed, with_debt
from tavern_dice.core.errors import IllegalStep, quoted, suggestion
from tavern_dice.core.events import Event
from tavern_dice.core.limits import MAX_ASIDE
from tavern_dice.core.money import check_amount, example_amount, format_amount
from tavern_dice.core.names import clean_name, name_key
from tavern_dice.core.player import Player, Prize, Stake, Valuable
from tavern_dice.core.seating import find_seat, must_have_room_for_a_name
from tavern_dice.core.steps import DEBTS, Step, with_stake

_DEBT_EVENTS: dict[str, Callable[[str, str, int, int], Event]] = {
    "lends": report.Lent,
    "owes": report.Owed,
    "repays": report.Repaid,
    "forgives": report.Forgiven,
}


def deal(bank: Bank, step: Step, events: list[Event]) -> Bank:
    if step.verb == "wagers off":
        return _hand_back(replace(bank, aside=Aside()), bank.aside, events)
    if step.verb == "watches":
        return _watch(bank, clean_name(step.player or ""), step.amount, events)
    player = _named(bank, step.player)
    if step.verb in ("pockets", "offers"):
        return _pocket(bank, player, step.thing or "", step.verb == "pockets", events)
    if step.verb == "stakes":
        prize = Prize(player.name, find_thing(player, step.thing or ""))
        events.append(report.PrizeStaked(prize.player, prize.valuable))
        return _hold(take_from(bank, player.name, prize.valuable), Aside(prizes=(prize,)))
    other = _named(bank, step.other)
    if other is player:
        raise IllegalStep(f"{player.name} cannot deal with themselves.")
    if step.verb in ("concedes", "calls off"):
        return _end_wagers(bank, player.name, other.name, step.verb == "concedes", events)
    if step.verb in DEBTS:
        return _change_debt(bank, player, other.name, step, events)
    stake = _stake(player, step.stake)
    if step.verb == "wagers":
        return _wager(bank, player, stake, other, step, events)
    events.append(report.Handed(player.name, other.name, stake))
    return give_to(take_from(bank, player.name, stake), other.name, stake)


def settle_aside(
    bank: Bank, winner: str | None, dealt_in: Callable[[str], bool], events: list[Event]
) -> Bank:
    """After the pot. With no winner, the temple takes the prizes and every wager stands."""
    aside, standing = bank.aside, []
    for prize in aside.prizes:
        events.append(report.PrizeWon(winner, prize.player, prize.valuable))
        if winner is None:
            bank = replace(bank, temple=bank.temple + prize.valuable.worth)
        else:
            bank = give_to(bank, winner, prize.valuable)
    for wager in aside.wagers:
        if winner is None or (wager.on is None and winner not in (wager.player, wager.other)):
            standing.append(wager)
        elif wager.on is None or dealt_in(wager.on):
            bank = _pay_out(bank, wager, wager_winner(wager, winner) or "", False, events)
        else:
            bank = _hand_back(bank, Aside(wagers=(wager,)), events)
    return replace(bank, aside=Aside(wagers=tuple(standing)))


def with_exact_names(bank: Bank, step: Step) -> Step:
    """A legal dealing, with every name as the game spells it."""
    if step.verb in ("watches", "wagers off"):
        return replace(step, player=step.player and clean_name(step.player))

    def person(name: str | None) -> str | None:
        return None if name is None else _named(bank, name).name

    def thing(owner: str | None, name: str) -> str:
        return find_thing(_named(bank, owner), name).name

    if step.thing is not None:
        step = with_stake(step, thing(step.player, step.thing))
    if isinstance(step.counter, str):
        step = replace(step, counter=thing(step.other, step.counter))
    return replace(step, player=person(step.player), other=person(step.other), on=person(step.on))


def wager_winner(wager: Wager, round_winner: str) -> str | None:
    """None if the wager would still stand."""
    if wager.on is None:
        return round_winner if round_winner in (wager.player, wager.other) else None
    return wager.player if round_winner == wager.on else wager.other


def find_thing(player: Player, name: str, pocketed: bool | None = None) -> Valuable:
    """The first valuable of this name or, given `pocketed`, the first that is so."""
    named = [valuable for valuable in player.valuables if name_key(valuable.name) == name_key(name)]
    if not named:
        hint = suggestion(name, (valuable.name for valuable in player.valuables))
        raise IllegalStep(f"{player.name} holds no {quoted(name)}.{hint}")
    if found := next((valuable for valuable in named if pocketed in (None, valuable.pocketed)), None):
        return found
    raise IllegalStep(
        f"{player.name}'s {named[0].name} is {'not pocketed' if pocketed else 'pocketed already'}."
    )


def _named(bank: Bank, name: str | None) -> Player:
    if name is None:
        raise IllegalStep("Say who the other party is.")
    return bank.players[find_seat(bank, name)]


def _watch(bank: Bank, name: str, amount: int | None, events: list[Event]) -> Bank:
    if bank.seat_of(name) is not None:
        raise IllegalStep(f"{name} is at this table already.")
    must_have_room_for_a_name(bank)
    watcher = Player(name, check_amount(amount, "A purse"), in_game=False)
    events.append(report.Watching(name, watcher.coin))
    return bank.with_player(len(bank.players), watcher)


def _pocket(bank: Bank, player: Player, name: str, away: bool, events: list[Event]) -> Bank:
    valuables = list(player.valuables)
    at = valuables.index(find_thing(player, name, not away))
    valuables[at] = valuables[at].kept(away)
    events.append(report.Pocketed(player.name, valuables[at]))
    return bank.with_player(find_seat(bank, player.name), replace(player, valuables=tuple(valuables)))


def _stake(player: Player, named: int | str | None) -> Stake:
    if named is None:
        raise IllegalStep("Say how much, or which valuable.")
    if isinstance(named, str):
        return find_thing(player, named)
    return from_coin(player, checked_sum(named))


def checked_sum(amount: int | None) -> int:
    if amount is None:
        raise IllegalStep("Say how much.")
    if not check_amount(amount, "An amount"):
        raise IllegalStep(f"The amount must be at least {format_amount(1)}.")
    return amount


def from_coin(player: Player, amount: int) -> int:
    if amount > player.coin:
        raise IllegalStep(f"{player.name} has only {format_amount(player.coin)} in coin.")
    return amount


def _change_debt(bank: Bank, player: Player, other: str, step: Step, events: list[Event]) -> Bank:
    debtor, creditor = (player.name, other) if step.verb in ("owes", "repays") else (other, player.name)
    before = owed(bank.debts, debtor, creditor)
    if step.verb in ("repays", "forgives") and not before:
        raise IllegalStep(f"{debtor} owes {creditor} nothing.")
    amount = before if step.verb == "forgives" else checked_sum(step.amount)
    if step.verb == "repays" and amount > before:
        raise IllegalStep(f"{debtor} owes {creditor} only {format_amount(before)}.")
    if step.verb in ("lends", "repays"):
        bank = give_to(take_from(bank, player.name, from_coin(player, amount)), other, amount)
    after = before + amount if step.verb in ("lends", "owes") else before - amount
    events.append(_DEBT_EVENTS[step.verb](player.name, other, amount, after))
    return replace(bank, debts=with_debt(bank.debts, debtor, creditor, after))


def _wager(bank: Bank, player: Player, stake: Stake, other: Player, step: Step, events: list[Event]) -> Bank:
    if step.thing is not None and (step.amount is not None or step.counter is None):
        example = f"wagers ring for {example_amount(20)} against NAME"
        raise IllegalStep(f"Say what {other.name} puts up against it, as in: {example}.")
    counter = _stake(other, step.amount if step.counter is None else step.counter)
    backed = None if step.on is None else _named(bank, step.on)
    if backed is other:
        raise IllegalStep(
            f"A wager against {other.name} cannot be on {other.name}, who could lose on purpose."
        )
    for needed in (backed,) if backed else (player, other):
        if not needed.in_game:
            remedy = "" if backed else " Only a wager on someone who is playing can be made."
            raise IllegalStep(f"{needed.name} is not in the game.{remedy}")
    wager = Wager(player.name, stake, other.name, counter, backed.name if backed else None)
    events.append(report.Wagered(wager.player, stake, wager.other, counter, wager.on))
    return _hold(take_from(take_from(bank, player.name, stake), other.name, counter), Aside(wagers=(wager,)))


def _end_wagers(bank: Bank, name: str, other: str, conceded: bool, events: list[Event]) -> Bank:
    ended = tuple([wager for wager in bank.aside.wagers if {wager.player, wager.other} == {name, other}])
    if not ended:
        raise IllegalStep(f"There is no wager between {name} and {other}.")
    left = tuple([wager for wager in bank.aside.wagers if wager not in ended])
    bank = replace(bank, aside=Aside(bank.aside.prizes, left))
    if not conceded:
        return _hand_back(bank, Aside(wagers=ended), events)
    for wager in ended:
        bank = _pay_out(bank, wager, other, True, events)
    return bank


def _pay_out(bank: Bank, wager: Wager, winner: str, conceded: bool, events: list[Event]) -> Bank:
    if winner == wager.player:
        events.append(report.WagerWon(winner, wager.other, wager.counter, wager.stake, conceded))
    else:
        events.append(report.WagerWon(winner, wager.player, wager.stake, wager.counter, conceded))
    return give_to(give_to(bank, winner, wager.stake), winner, wager.counter)


def _hand_back(bank: Bank, held: Aside, events: list[Event]) -> Bank:
    for name, stake in held.stakes():
        events.append(report.HandedBack(name, stake))
        bank = give_to(bank, name, stake)
    return bank


def _hold(bank: Bank, more: Aside) -> Bank:
    aside = Aside(bank.aside.prizes + more.prizes, bank.aside.wagers + more.wagers)
    if len(aside.prizes) + len(aside.wagers) > MAX_ASIDE:
        raise IllegalStep(f"No more than {MAX_ASIDE} wagers and prizes can stand at once.")
    return replace(bank, aside=aside)


def take_from(bank: Bank, name: str, stake: Stake) -> Bank:
    player = bank.players[seat := find_seat(bank, name)]
    if isinstance(stake, int):
        return bank.with_player(seat, replace(player, coin=player.coin - stake))
    return bank.with_player(seat, replace(player, valuables=player.without((stake,))))


def give_to(bank: Bank, name: str, stake: Stake) -> Bank:
    player = bank.players[seat := find_seat(bank, name)]
    if isinstance(stake, int):
        return bank.with_player(seat, replace(player, coin=player.coin + stake))
    return bank.with_player(seat, replace(player, valuables=(*player.valuables, stake.kept())))
