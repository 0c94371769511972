"""Opening a contest, at the game master's word or on a player's challenge."""

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep, Unreadable, listed, quoted, suggestion
from tavern_dice.core.money import format_amount
from tavern_dice.core.names import name_key
from tavern_dice.core.steps import Step
from tavern_dice.pastimes.pastime import Pastime, find_pastime, shipped_pastimes
from tavern_dice.scene.state import PastimeUsed
from tavern_dice.table.actions.contests.entries import keenness, let_npcs_enter, must_be_allowed
from tavern_dice.table.actions.names import must_not_be_the_house, unused_name
from tavern_dice.table.actions.scene.requests import drop_npcs_proposals
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.journal import ChallengeSet, LullEnded
from tavern_dice.table.stored.log import Note
from tavern_dice.table.stored.state import Challenge, Table, fingerprint


def pastimes_at(table: Table) -> list[Pastime]:
    """The den's in its own order, then the table's own, then the rest that ship."""
    own = table.scene.own_pastimes
    listing = (*(table.scene.den.contests if table.scene.den else ()), *own, *shipped_pastimes())
    names = {name_key(pastime.name): pastime.name for pastime in listing}
    return [pastime for name in names.values() if (pastime := find_pastime(name, own))]


def pastime_named(table: Table, name: str) -> Pastime:
    if pastime := find_pastime(name.strip(), table.scene.own_pastimes):
        return pastime
    names = [pastime.name for pastime in pastimes_at(table)]
    hint = suggestion(name, names) or f" There are {listed(names)}."
    raise Unreadable(f"No contest here is called {quoted(name)}.{hint}")


def usual_stake(table: Table, pastime: Pastime) -> int:
    if pastime.runners:
        return 0
    return table.game.buy_in if pastime.stake is None else pastime.stake


def open_contest(draft: Draft, caller: Caller, pastime: Pastime, stake: int | None = None) -> None:
    """With no stake given, the usual one. With 0, none."""
    draft.must_host(caller)
    _open(draft, pastime, usual_stake(draft.table, pastime) if stake is None else stake, None)
    let_npcs_enter(draft)


def open_between(draft: Draft, pastime: Pastime, player: str, npc: str) -> None:
    """For no stake, with these two entered."""
    _open(draft, pastime, 0, None)
    draft.step(Step("enters", player))
    draft.step(Step("enters", npc), "npc")


def _must_be_free(draft: Draft) -> None:
    if contest := draft.table.game.contest:
        raise Refusal("stale", f"{contest.name} is under way, and there is room for one contest at a time.")
    draft.must_be_a_break("A contest is opened")


def _make_way(draft: Draft) -> None:
    """The time for accusations ends, so what was agreed during the round is paid before anything is staked."""
    _must_be_free(draft)
    if draft.table.lull:
        draft.do(LullEnded())
        settle(draft)


def _open(draft: Draft, pastime: Pastime, stake: int, challenge: Challenge | None) -> None:
    _make_way(draft)
    if pastime.runners and stake:
        raise IllegalStep(f"{pastime.name} has runners, so there is no stake. People bet on it instead.")
    drop_npcs_proposals(draft)
    if draft.table.challenge != challenge:
        draft.do(ChallengeSet(challenge))
    runners = tuple(replace(runner, name=unused_name(draft.table, runner.name)) for runner in pastime.runners)
    pastime = replace(pastime, runners=runners)
    if pastime != find_pastime(pastime.name, draft.table.scene.own_pastimes):
        draft.do(PastimeUsed(pastime))
    draft.step(Step.open_contest(pastime.shape, pastime.name, stake or None))
    for runner in runners:
        draft.step(Step.about_entrant("runner", runner.name), "npc")


def open_as_written(draft: Draft, caller: Caller, step: Step) -> None:
    """The record's own step, which says no more than it says: any runners are steps of their own."""
    draft.must_host(caller)
    _make_way(draft)
    if draft.table.challenge:
        draft.do(ChallengeSet(None))
    draft.step(step)


def challenge(draft: Draft, caller: Caller, by: str, other: str, pastime: Pastime, stake: int | None) -> None:
    """It waits for the game master, unless they made it themselves."""
    by = draft.own_seat(caller, by).name
    table = draft.table
    _must_be_free(draft)
    other = table.game.player(other).name
    must_not_be_the_house(table, other)
    if pastime.runners or other == by:
        raise IllegalStep("A challenge is of someone else, to a contest that people can enter.")
    made = Challenge(by, other, pastime, usual_stake(table, pastime) if stake is None else stake)
    opened, _ = table.game.apply(Step.open_contest(pastime.shape, pastime.name, made.stake or None))
    must_be_allowed(replace(table, game=opened, challenge=None), Step("enters", by), caller.host)
    if made.stake > table.game.player(other).coin:
        raise IllegalStep(f"{other} has only {format_amount(table.game.player(other).coin)} in coin.")
    if table.challenge and table.challenge.by != by and not caller.host:
        raise Refusal("too-many", f"{table.challenge.by}'s challenge is still waiting for the game master.")
    if caller.host:
        _open_for(draft, made)
    elif made != table.challenge:
        draft.do(ChallengeSet(made))


def answer_challenge(draft: Draft, caller: Caller, allowed: bool, as_seen: int | None = None) -> None:
    """`as_seen` is its `fingerprint`. Either of its two players may also say no."""
    caller.must_belong()
    draft.must_be_open()
    made = draft.table.challenge
    if made is None or as_seen not in (None, fingerprint(made)) or draft.table.game.contest:
        raise Refusal("stale", "That challenge is no longer waiting for an answer.")
    if allowed or not {made.by, made.other} & {*caller.seats}:
        caller.must_host()
    if allowed:
        _open_for(draft, made)
    else:
        draft.do(ChallengeSet(None), Note("challenge-off", made.by, other=made.other))


def _open_for(draft: Draft, made: Challenge) -> None:
    """A person who is challenged enters for themselves, since it is their coin."""
    _open(draft, made.pastime, made.stake, made)
    draft.step(Step("enters", made.by))
    table = draft.table
    contest = table.game.contest
    if contest and table.acts_alone(made.other):
        agrees = bool(keenness(table, contest, made.other))
        if agrees:
            draft.step(Step("enters", made.other), "npc")
        draft.say(made.other, "agrees" if agrees else "declines")
