"""Changes to seats and purses, which happen between rounds only."""

from collections.abc import Iterable

from msgspec.structs import replace

from tavern_dice.core.bank import Bank
from tavern_dice.core.errors import IllegalStep, Unreadable, listed, quoted, suggestion
from tavern_dice.core.events import Event, Joined, Left, PurseSet, SeatTaken, ValuableGained, ValuableLost
from tavern_dice.core.limits import MAX_PLAYERS_EVER, MAX_VALUABLES
from tavern_dice.core.money import check_amount
from tavern_dice.core.names import clean_label, clean_name, name_key
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import Step


def opening_bank(players: Iterable[Player | str], seats: int) -> Bank:
    bank = Bank()
    for entry in players:
        player = entry if isinstance(entry, Player) else Player(entry)
        name = clean_name(player.name)
        if bank.seat_of(name) is not None:
            raise Unreadable(f"Two players are called {quoted(name)}. Each needs a name of their own.")
        bank = _join(bank, name, player.coin, seats, [])
        for valuable in player.valuables:
            bank = _gain(bank, len(bank.players) - 1, valuable.name, valuable.worth, [], valuable.pocketed)
    return bank


def find_seat(bank: Bank, name: str) -> int:
    seat = bank.seat_of(name)
    if seat is None:
        names = [p.name for p in bank.players]
        hint = suggestion(name, names) or (f" The players are {listed(names[:12])}." if names else "")
        raise IllegalStep(f"Nobody here is called {quoted(name)}.{hint}")
    return seat


def must_have_room_for_a_name(bank: Bank) -> None:
    if len(bank.players) >= MAX_PLAYERS_EVER:
        raise IllegalStep(f"One game may see {MAX_PLAYERS_EVER:,} different players at most.")


def rearrange(bank: Bank, name: str, step: Step, seats: int, events: list[Event]) -> Bank:
    """Apply joins, leaves, purse, gains, loses or sits."""
    if step.verb == "joins":
        return _join(bank, clean_name(name), step.amount, seats, events)
    seat = find_seat(bank, name)
    player = bank.players[seat]
    if step.verb == "leaves":
        if not player.in_game:
            raise IllegalStep(f"{player.name} is not in the game, and so cannot leave it.")
        events.append(Left(player.name))
        return bank.with_player(seat, replace(player, in_game=False))
    if step.verb == "purse":
        coin = check_amount(step.amount, "A purse")
        events.append(PurseSet(player.name, player.coin, coin))
        return bank.with_player(seat, replace(player, coin=coin))
    if step.verb == "gains":
        return _gain(bank, seat, step.thing, step.amount, events)
    if step.verb == "loses":
        return _lose(bank, seat, step.thing or "", step.amount, events)
    return _sit(bank, seat, step.place, events)


def _join(bank: Bank, name: str, amount: int | None, seats: int, events: list[Event]) -> Bank:
    coin = check_amount(amount, "A purse")
    seat = bank.seat_of(name)
    if seat is not None and bank.players[seat].in_game:
        raise IllegalStep(f"{bank.players[seat].name} is already in the game.")
    if len(bank.seated) >= seats:
        raise IllegalStep(f"There is no seat for {name}: all {seats} seats are taken.")
    if seat is None:
        must_have_room_for_a_name(bank)
    player = Player(name, 0) if seat is None else bank.players[seat]
    events.append(Joined(player.name, coin, returning=seat is not None))
    player = replace(player, coin=player.coin + coin, in_game=True)
    return bank.with_player(len(bank.players) if seat is None else seat, player)


def _gain(
    bank: Bank, seat: int, name: str | None, worth: int | None, events: list[Event], pocketed: bool = False
) -> Bank:
    player = bank.players[seat]
    valuable = Valuable(clean_label(name), check_amount(worth, "A valuable's worth"), pocketed)
    if len(player.valuables) >= MAX_VALUABLES:
        raise IllegalStep(f"A player may bring {MAX_VALUABLES} valuables at most.")
    events.append(ValuableGained(player.name, valuable))
    return bank.with_player(seat, replace(player, valuables=(*player.valuables, valuable)))


def _lose(bank: Bank, seat: int, name: str, worth: int | None, events: list[Event]) -> Bank:
    player = bank.players[seat]
    for at, valuable in enumerate(player.valuables):
        if name_key(valuable.name) == name_key(name) and worth in (None, valuable.worth):
            events.append(ValuableLost(player.name, valuable))
            kept = player.valuables[:at] + player.valuables[at + 1 :]
            return bank.with_player(seat, replace(player, valuables=kept))
    of_worth = "" if worth is None else " of that worth"
    raise IllegalStep(f"{player.name} holds no {quoted(name)}{of_worth}.")


def _sit(bank: Bank, seat: int, place: int | None, events: list[Event]) -> Bank:
    players = list(bank.players)
    if type(place) is not int or not 1 <= place <= len(players):
        raise IllegalStep(f"The seats are numbered 1 to {len(players)}.")
    events.append(SeatTaken(players[seat].name, place))
    players.insert(place - 1, players.pop(seat))
    return bank.with_players(players)
