"""What a press on a contest's controls does to a table."""

from collections.abc import Iterable

from tavern_dice.core.contests.play import BEGIN
from tavern_dice.core.errors import Unreadable
from tavern_dice.core.steps import Step
from tavern_dice.discord_bot.actions import own_name
from tavern_dice.discord_bot.items import Press, seat_token
from tavern_dice.parsing.contests import nobodys_contest_step
from tavern_dice.table.actions.contests import opening
from tavern_dice.table.actions.contests.entries import take_part
from tavern_dice.table.actions.contests.playing import play_in_contest
from tavern_dice.table.draft import Action, Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.typed_lines.orders import read_order


def contest_action(press: Press, typed: str, picked: str) -> Action[None] | None:
    numbers = [int(word) for word in press.what.split() if word.isdecimal()]
    match press.act, numbers:
        case "pastime", _:
            return lambda draft, caller: _open_picked(draft, caller, picked)
        case "typed", _ if press.what == "contest":
            return lambda draft, caller: _open_typed(draft, caller, typed)
        case (("allow" | "forbid"), [mark]):
            return lambda draft, caller: opening.answer_challenge(draft, caller, press.act == "allow", mark)
        case "enter", [number]:
            return lambda draft, caller: take_part(draft, caller, Step("enters", own_name(caller)), number)
        case "entrant", [number]:
            return lambda d, c: take_part(d, c, Step("enters", _among(d.table.seats, picked)), number)
        case "bet", [number, amount]:
            return lambda draft, caller: _bet(draft, caller, number, picked, amount)
        case (("begin" | "winner"), [number]):
            return lambda draft, caller: _call(draft, caller, number, picked)
    return None


def _among(names: Iterable[str], token: str) -> str:
    if name := next((name for name in names if seat_token(name) == token), None):
        return name
    raise Refusal("stale", "The table has moved on since that was shown, so it did nothing.")


def _entrant(draft: Draft, token: str) -> str:
    contest = draft.table.game.contest
    return _among((entrant.name for entrant in (contest.entrants if contest else ())), token)


def _open_picked(draft: Draft, caller: Caller, token: str) -> None:
    name = _among((pastime.name for pastime in opening.pastimes_at(draft.table)), token)
    opening.open_contest(draft, caller, opening.pastime_named(draft.table, name))


def _open_typed(draft: Draft, caller: Caller, typed: str) -> None:
    line = f"contest {typed.strip().removeprefix('contest ')}"
    if order := read_order(line):
        order(draft, caller)
    elif (step := nobodys_contest_step(line, draft.table.game)) and step.new_contest:
        opening.open_as_written(draft, caller, step)
    else:
        raise Unreadable("Give a contest's name or, for your own, write it like this: called named Darts.")


def _bet(draft: Draft, caller: Caller, number: int, token: str, amount: int) -> None:
    take_part(
        draft, caller, Step.about_entrant("backs", _entrant(draft, token), own_name(caller), amount), number
    )


def _call(draft: Draft, caller: Caller, number: int, winner: str) -> None:
    """Begin it or, given an entrant's token, name its winner."""
    if number != draft.table.contests_opened:
        raise Refusal("stale", "That contest is over.")
    play_in_contest(
        draft, caller, Step.about_entrant("contest won by", _entrant(draft, winner)) if winner else BEGIN
    )
