"""What a viewer sees of a contest, and what they may do in it."""

from typing import Literal

from msgspec import Struct

from tavern_dice.core.contest import Bet, Contest, Entrant, Shape
from tavern_dice.core.contests import best_try, race, tug
from tavern_dice.core.contests.payouts import would_pay
from tavern_dice.core.events import ContestEnded, HandedBack
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.narration.contests import Dare, dares, how_it_ended, how_it_stands, winnings_of
from tavern_dice.narration.story import narrate
from tavern_dice.pastimes.pastime import Drawing, Skill, pastime_for
from tavern_dice.table.actions.contests.entries import is_allowed, least_bet, open_for_entries
from tavern_dice.table.actions.contests.modifiers import modifier_of, pastime_of
from tavern_dice.table.actions.contests.opening import pastimes_at, usual_stake
from tavern_dice.table.actions.turns import real_throw_is_owed
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table, fingerprint

_GOALS = {"tug": tug.WINNING_LEAD, "race": race.POST, "best-try": best_try.MARKS[-1]}


class EntrantView(Struct, frozen=True):
    name: str
    runner: bool
    score: int
    total: int | None
    out: bool
    fell_short: bool
    modifier: int
    backing: int
    pays: list[tuple[int, int]]
    """While bets are open: some amounts, each with what it would bring as the pool stands."""


class ContestView(Struct, frozen=True):
    number: int
    name: str
    shape: Shape
    drawn: Drawing
    skill: Skill
    about: str
    phase: Literal["open", "playing", "over"]
    stake: int
    winnings: str
    """What its winner takes, or nothing."""
    pool: int
    least_bet: int
    entrants: list[EntrantView]
    bets: tuple[Bet, ...]
    challenged: str | None
    """Whoever has been challenged to it, until they enter."""
    mark: int
    """The bar, or the mark that is being tried for. 0 if there is neither."""
    goal: int
    """The score at which its stage ends."""
    standing: str
    dares: list[Dare]
    by_hand: bool
    """The check that is owed is made with a real d20."""
    winner: str | None


class ChallengeView(Struct, frozen=True):
    by: str
    other: str
    words: str
    mark: int


class OwnContest(Struct, frozen=True):
    may_enter: list[str]
    may_back: list[tuple[str, str]]
    """Each bettor with an entrant."""
    may_stake: list[tuple[str, str]]
    """Each owner with a thing."""


class PastimeView(Struct, frozen=True):
    name: str
    shape: Shape
    about: str
    stake: int
    has_runners: bool


def pastime_views(table: Table) -> list[PastimeView]:
    return [
        PastimeView(
            each.name,
            each.shape,
            pastime_for(each.name, each.shape, [each]).about,
            usual_stake(table, each),
            bool(each.runners),
        )
        for each in pastimes_at(table)
    ]


def contest_view(table: Table) -> ContestView | None:
    """The one that is under way or, until something else is played, the one that has just ended."""
    endings = (event.ending for event in table.outcome if isinstance(event, ContestEnded))
    contest = table.game.contest or next(endings, None)
    if contest is None:
        return None
    pastime = pastime_of(table, contest)
    is_dare = table.game.pending().kind == "dare"
    return ContestView(
        number=table.contests_opened,
        name=contest.name,
        shape=contest.shape,
        drawn=pastime.drawn,
        skill=pastime.skill,
        about=pastime.about,
        phase=contest.phase,
        stake=contest.stake,
        winnings=winnings_of(contest),
        pool=contest.pool,
        least_bet=least_bet(table.game),
        entrants=[_entrant(table, contest, entrant) for entrant in contest.entrants],
        bets=contest.bets,
        challenged=_challenged(table, contest),
        mark=contest.mark if contest.checking or contest.shape == "knockout" else 0,
        goal=_GOALS.get(contest.shape, 0),
        standing=_standing(table, contest),
        dares=dares(contest, pastime, modifier_of(table, contest, contest.acting.name)) if is_dare else [],
        by_hand=real_throw_is_owed(table),
        winner=contest.winner,
    )


def _challenged(table: Table, contest: Contest) -> str | None:
    made = table.challenge
    # The challenger entered first, unless that was taken back.
    if made is None or contest.phase != "open" or made.by not in [each.name for each in contest.entrants[:1]]:
        return None
    may_accept = is_allowed(table, Step("enters", made.other), False) and not table.acts_alone(made.other)
    return made.other if may_accept else None


def _standing(table: Table, contest: Contest) -> str:
    if contest.phase == "over":
        paid = [event for event in table.outcome if not isinstance(event, ContestEnded | HandedBack)]
        return " ".join([how_it_ended(contest), *narrate(paid)])
    return how_it_stands(contest) if contest.phase == "playing" else ""


def _entrant(table: Table, contest: Contest, entrant: Entrant) -> EntrantView:
    unit = table.game.buy_in
    amounts = [unit * times for times in (1, 2, 5, 10)] if contest.phase == "open" else []
    return EntrantView(
        name=entrant.name,
        runner=entrant.runner,
        score=entrant.score,
        total=entrant.total,
        out=entrant.out,
        fell_short=entrant.fell_short,
        modifier=modifier_of(table, contest, entrant.name),
        backing=contest.backing(entrant.name),
        pays=[(amount, would_pay(contest, entrant.name, amount)) for amount in amounts],
    )


def challenge_view(table: Table) -> ChallengeView | None:
    """While it waits for the game master."""
    made = table.challenge
    if made is None or table.game.contest:
        return None
    stake = f", for {format_amount(made.stake)} each" if made.stake else ""
    words = f"{made.by} challenges {made.other}: {made.pastime.name}{stake}."
    return ChallengeView(made.by, made.other, words, fingerprint(made))


def own_contest(table: Table, caller: Caller) -> OwnContest:
    """The game master may enter anyone who is here, but bets only for their own seats."""
    contest = open_for_entries(table)
    if contest is None:
        return OwnContest([], [], [])
    listed = [player for player in table.game.players if player.in_game or table.seat(player.name).key]
    own = [player for player in listed if player.name in caller.seats]
    # Whoever bets cannot enter, so early bets could leave nobody to make the second.
    rivals = contest.entrants if len(contest.entrants) > 1 else ()
    bets = [
        Step.about_entrant("backs", entrant.name, player.name, least_bet(table.game))
        for player in own
        for entrant in rivals
    ]
    entering = listed if caller.host else own
    owners = [player for player in entering if player in own or table.seat(player.name).npc]
    prizes = [
        Step.with_thing("stakes", owner.name, thing.name) for owner in owners for thing in owner.valuables
    ]
    return OwnContest(
        [player.name for player in entering if is_allowed(table, Step("enters", player.name), caller.host)],
        [(bet.player or "", bet.entrant or "") for bet in bets if is_allowed(table, bet, caller.host)],
        [(step.player or "", step.thing or "") for step in prizes if is_allowed(table, step, caller.host)],
    )
