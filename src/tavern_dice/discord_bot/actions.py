"""What a press does to a table, by way of the table's own actions."""

import re

from tavern_dice.core.errors import IllegalStep, TavernError, Unreadable
from tavern_dice.core.limits import MAX_NAME
from tavern_dice.core.money import with_own_coins
from tavern_dice.core.names import clean_name
from tavern_dice.core.steps import DEALINGS, Step, notation
from tavern_dice.discord_bot.items import seat_token
from tavern_dice.narration.prompts import doubts, leaving_warning
from tavern_dice.parsing.steps import read_move, read_step
from tavern_dice.table.actions import moves, seats
from tavern_dice.table.actions.contests.entries import open_for_entries, take_part
from tavern_dice.table.actions.names import unused_name
from tavern_dice.table.actions.scene import requests
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals, yet_to_agree
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller, hash_key
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table
from tavern_dice.table.typed_lines import orders
from tavern_dice.table.typed_lines.steps import take_steps

_CHANGES = ("purse", "gains", "loses", "sits", "rules", "game")
LEAVE = "leave"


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
    text, cheat = orders.split_cheat(text)
    step = moves.post_move(draft, caller, draft.version, text, True, cheat)
    reasons = doubts(table.game, step)
    if step.player and step.player not in caller.seats:
        reasons.insert(0, f"It is {step.player}'s turn. As the game master, you may act for them.")
    if reasons and not confirmed:
        raise Unconfirmed(
            " ".join(reasons), notation(step, table.game.coins) if cheat is None else f"{text} cheat {cheat}"
        )


def join(
    draft: Draft, caller: Caller, key: str, nickname: str, chosen: str | None = None, watch: bool = False
) -> str:
    """Seat someone, or bring them back to the seat that they had, with what they held."""
    owner = f"seat of {hash_key(key)}"
    seat = draft.table.seats.get(draft.table.settings.labels.get(owner, ""))
    if seat is None or seat.npc or seat.key not in (None, hash_key(key)):
        name = seats.sit(
            draft, caller, chosen or _free_name(draft.table, nickname), key, queue=True, watch=watch
        )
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
    return unused_name(table, name)


def note_user(draft: Draft, key: str, user_id: int) -> None:
    """So that a tell can be sent to whoever holds this key."""
    set_labels(draft, {user_label(hash_key(key)): str(user_id)})


def user_label(key_hash: str | None) -> str:
    return f"user of {key_hash}"


def leave(draft: Draft, caller: Caller, confirmed: bool) -> None:
    caller.must_belong()
    for name in caller.seats:
        if (warning := leaving_warning(draft.table.game, name)) and not confirmed:
            raise Unconfirmed(warning, LEAVE)
        seats.leave(draft, caller, name)


def own_name(caller: Caller) -> str:
    if not caller.seats:
        raise Refusal("no-key", "You have no seat at this table. Press Join to take one.")
    return caller.seats[0]


def deal(draft: Draft, caller: Caller, text: str) -> Step:
    """A player's own dealing or, with a name before it, one that they ask of someone else."""
    game, name = game_after_agreed_deals(draft.table), own_name(caller)
    if open_for_entries(draft.table) and re.match(r"(?i)\s*(?:i )?(?:back|stake|enter)s?\b", text):
        take_part(draft, caller, entry := read_move(text, draft.table.game, name))
        return entry
    asker, colon, _ = text.partition(":")
    named = colon and game.bank.seat_of(asker.strip()) is not None
    step = read_step(text, game) if named else read_move(text, game, name)
    requests.propose(draft, Caller(seats=caller.seats), step)
    return step


def challenge(draft: Draft, caller: Caller, text: str) -> None:
    order = orders.read_order(f"{own_name(caller)}: challenges {text}")
    if order is None:
        raise Unreadable(f"Write it like this: {with_own_coins('Bram to arm wrestling for 2gp')}.")
    order(draft, caller)


def named_by(table: Table, token: str) -> str:
    if name := next((name for name in table.seats if seat_token(name) == token), None):
        return name
    raise Refusal("not-found", "That player has gone already.")


def answer(draft: Draft, caller: Caller, request_id: int, agrees: bool) -> None:
    """For one's own seat if that is still awaited, and otherwise as the game master."""
    request = next((request for request in draft.table.requests if request.id == request_id), None)
    own = [name for name in (yet_to_agree(request) if request else []) if name in caller.seats]
    requests.answer(draft, caller, request_id, agrees, next(iter(own), None))


def remove(draft: Draft, caller: Caller, token: str) -> str:
    caller.must_host()
    name = named_by(draft.table, token)
    seats.leave(draft, caller, name)
    return name


def change(draft: Draft, caller: Caller, text: str) -> None:
    """A game master's step between rounds, or an order about the scene."""
    caller.must_host()
    if order := orders.read_order(text):
        order(draft, caller)
        return
    step = read_step(text, game_after_agreed_deals(draft.table))
    if step.verb in DEALINGS:
        requests.propose(draft, caller, step)
        return
    if step.verb not in _CHANGES:
        examples = '"Ada: purse 20gp", "Sal: stakes map", "cheating on" or "rules change = false"'
        raise IllegalStep(f"Write a change like {with_own_coins(examples)}.")
    take_steps(draft, caller, step)
