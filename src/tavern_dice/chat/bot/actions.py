"""What a press does to a table, by way of the table service's own actions."""

import re

from tavern_dice.chat.bot.controls import seat_token
from tavern_dice.core.errors import IllegalStep, TavernError, Unreadable
from tavern_dice.core.limits import MAX_NAME
from tavern_dice.core.names import clean_name
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import stake_warning
from tavern_dice.records.steps import read_move, read_step
from tavern_dice.tables import moves, seats
from tavern_dice.tables.draft import Draft
from tavern_dice.tables.keys import Caller, hash_key
from tavern_dice.tables.refusals import Refusal
from tavern_dice.tables.table import Table

# These pay for the roll that follows, so it needs no second press.
_ROLL_AT_ONCE = ("buys", "bargains", "keeps", "antes")
_CHANGES = ("purse", "gains", "loses", "sits", "rules")


class Unconfirmed(TavernError):
    """A legal move that is too dear a slip to make on one press."""

    def __init__(self, question: str, move: str) -> None:
        super().__init__(question)
        self.move = move


def set_labels(draft: Draft, labels: dict[str, str]) -> None:
    draft.set_settings(labels={**draft.table.settings.labels, **labels})


def move(draft: Draft, caller: Caller, moved: int, text: str, confirmed: bool) -> None:
    table, asked = draft.table, draft.table.game.asked
    if not (caller.host or caller.seats):
        raise Refusal("no-key", "You have no seat at this table. Press Join to take one.")
    # By the game's moment and not the table's version, so that someone queueing for a seat spoils no press.
    if moved != table.moved:
        raise Refusal("stale", "The table has moved on since that button was shown, so it did nothing.")
    moves.post_move(draft, caller, draft.version, text)
    step = read_move(text, table.game, asked.player)
    if not confirmed and (doubts := _doubts(table, caller, step)):
        raise Unconfirmed(" ".join(doubts), step.move)
    now = draft.table.game.asked
    if step.verb in _ROLL_AT_ONCE and (now.kind, now.player) == ("roll", asked.player):
        moves.post_move(draft, caller, draft.version, "rolls")


def _doubts(table: Table, caller: Caller, step: Step) -> list[str]:
    if step.verb == "abandon":
        return ["Call off this round, and give everything back?"]
    if step.player is None:
        return []
    doubts = [
        f"It is {step.player}'s turn. As the opener, you may act for them."
        * (step.player not in caller.seats),
        "Refusing the drink means being booted from the game." * (step.verb == "refuses"),
        stake_warning(table.game.player(step.player), table.game.asked.cost(step)),
    ]
    return list(filter(None, doubts))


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
    draft.must_be_open()
    step = read_step(text, draft.table.game)
    if step.verb not in _CHANGES:
        raise IllegalStep(
            'Write a change like "Ada: purse 20gp", "Ada: gains silver ring worth 25gp" or "rules change = false".'
        )
    draft.step(step)
