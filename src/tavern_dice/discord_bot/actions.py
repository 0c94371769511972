"""What a press does to a table, by way of the table's own actions."""

import re

from tavern_dice.core.errors import IllegalStep, TavernError, Unreadable
from tavern_dice.core.limits import MAX_NAME
from tavern_dice.core.names import clean_name
from tavern_dice.discord_bot.controls import seat_token
from tavern_dice.narration.prompts import doubts
from tavern_dice.parsing.steps import read_step
from tavern_dice.table import moves, seats
from tavern_dice.table.draft import Draft
from tavern_dice.table.host_actions import take_steps
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.state import Table

_CHANGES = ("purse", "gains", "loses", "sits", "rules")


class Unconfirmed(TavernError):
    """A legal move that is too dear a slip to make on one press."""

    def __init__(self, question: str, move: str) -> None:
        super().__init__(question)
        self.move = move


def set_labels(draft: Draft, labels: dict[str, str]) -> None:
    draft.set_settings(labels={**draft.table.settings.labels, **labels})


def move(draft: Draft, caller: Caller, moved: int, text: str, confirmed: bool) -> None:
    table = draft.table
    if not (caller.host or caller.seats):
        raise Refusal("no-key", "You have no seat at this table. Press Join to take one.")
    # By the game's moment and not the table's version, so that someone queueing for a seat spoils no press.
    if moved != table.moved:
        raise Refusal("stale", "The table has moved on since that button was shown, so it did nothing.")
    step = moves.post_move(draft, caller, draft.version, text, and_roll=True)
    reasons = doubts(table.game, step)
    if step.player and step.player not in caller.seats:
        reasons.insert(0, f"It is {step.player}'s turn. As the game master, you may act for them.")
    if reasons and not confirmed:
        raise Unconfirmed(" ".join(reasons), step.move)


def join(draft: Draft, caller: Caller, key: str, nickname: str, chosen: str | None = None) -> str:
    """Seat someone, or bring them back to the seat that they had, with what they held."""
    owner = f"seat of {hash_key(key)}"
    seat = draft.table.seats.get(draft.table.settings.labels.get(owner, ""))
    if seat is None or seat.npc or seat.key not in (None, hash_key(key)):
        name = seats.sit(draft, caller, chosen or _free_name(draft.table, nickname), key, queue=True)
        set_labels(draft, {owner: name})
        return name
    if seat.key is None:
        # Removal voids the key. Without this, coming back would mean a new name and a fresh purse.
        draft.set_seat(seat.name, key=hash_key(key))
    seats.come_back(draft, Caller(caller.host, (seat.name,)), seat.name)
    return seat.name


def _free_name(table: Table, nickname: str) -> str:
    """A nickname may hold what a name may not, and two people may share one."""
    letters = "".join(filter(str.isprintable, nickname.replace(":", " ")))
    try:
        name = clean_name(re.sub("'{3,}", "'", letters).lstrip("# "))[: MAX_NAME - 5]
    except Unreadable:
        name = "Stranger"
    return seats.unused_name(table, name)


def leave(draft: Draft, caller: Caller) -> None:
    caller.must_belong()
    for name in caller.seats:
        seats.leave(draft, caller, name)


def remove(draft: Draft, caller: Caller, token: str) -> str:
    caller.must_host()
    name = next((name for name in draft.table.seats if seat_token(name) == token), None)
    if name is None:
        raise Refusal("not-found", "That player has gone already.")
    seats.leave(draft, caller, name)
    return name


def change(draft: Draft, caller: Caller, text: str) -> None:
    """A game master's step between rounds."""
    caller.must_host()
    step = read_step(text, draft.table.game)
    if step.verb not in _CHANGES:
        raise IllegalStep(
            'Write a change like "Ada: purse 20gp", "Ada: gains silver ring worth 25gp" or "rules change = false".'
        )
    take_steps(draft, caller, step)
