"""An evening with an end: what it is played to, how it stands, and who has won it."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import counted, listed
from tavern_dice.core.events import Paid, Won
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_net
from tavern_dice.core.player import Stake
from tavern_dice.core.steps import Step

GoalKind = Literal["rounds", "wins", "last-standing"]
COUNTS = range(1, 1001)


class Goal(Struct, frozen=True, omit_defaults=True):
    kind: GoalKind
    count: int = 0
    """Of rounds or of wins."""


class RoundResult(Struct, frozen=True, omit_defaults=True):
    number: int
    winner: str | None = None
    gains: dict[str, int] = {}
    """From the pot alone."""


class Tournament(Struct, frozen=True, omit_defaults=True):
    goal: Goal
    since: int
    """How many rounds had been played when it began."""
    gains: dict[str, int] = {}
    wins: dict[str, int] = {}
    latest: RoundResult | None = None
    """It is counted in `gains` and `wins`, and kept in case it is taken back or found to be a cheat's."""
    played: int = 0
    prize: Stake | None = None
    donor: str | None = None
    """Who put the prize up, if not the house itself."""
    champion: str | None = None
    between: tuple[str, ...] = ()
    """If given, the others play on and only these can win it."""

    def with_round(self, result: RoundResult) -> "Tournament":
        return replace(self._adding(result, 1), latest=result)

    def without_latest(self) -> "Tournament":
        return replace(self._adding(self.latest, -1), latest=None) if self.latest else self

    def _adding(self, result: RoundResult, sign: int) -> "Tournament":
        gains = Counter(self.gains)
        wins = Counter(self.wins)
        gains.update({name: sign * gain for name, gain in result.gains.items()})
        if result.winner:
            wins[result.winner] += sign
        return replace(self, gains=dict(gains), wins=dict(wins), played=self.played + sign)

    def score(self, name: str) -> int:
        return (self.wins if self.goal.kind == "wins" else self.gains).get(name, 0)

    def ranked(self, barred: Collection[str]) -> list[str]:
        """Everyone who has paid into one of its rounds, best first. A caught cheat cannot win it."""
        entrants = self.between or self.gains
        return sorted((name for name in entrants if name not in barred), key=lambda name: -self.score(name))

    def leaders(self, barred: Collection[str]) -> list[str]:
        ranked = self.ranked(barred)
        return [name for name in ranked if self.score(name) == self.score(ranked[0])]


def result_of(base: Game, played: Sequence[Step]) -> RoundResult:
    """Of the finished round that these steps play from `base`."""
    game = base
    gains = Counter[str]()
    for step in played:
        game, events = game.apply(step)
        for event in events:
            if isinstance(event, Paid):
                gains[event.player] -= event.amount
            elif isinstance(event, Won):
                gains[event.player] += event.amount
        if game.rounds > base.rounds:
            break
    return RoundResult(game.rounds, game.winner, dict(gains))


def can_play_on(game: Game, name: str) -> bool:
    return game.player(name).in_game and game.player(name).means >= game.buy_in


def champion_of(tournament: Tournament, game: Game, barred: Collection[str]) -> str | None:
    """Between rounds. A tie plays on."""
    goal = tournament.goal
    entrants = tournament.ranked(barred)
    if goal.kind == "last-standing":
        standing = [name for name in entrants if game.player(name).in_game]
        return standing[0] if len(standing) == len(game.bank.seated) == 1 else None
    if tournament.between and len(left := [n for n in entrants if can_play_on(game, n)]) == 1:
        return left[0]
    # Someone who has only stepped away, and could still play, is waited for.
    able = [name for name in entrants if game.player(name).in_game or game.player(name).means >= game.buy_in]
    if len(able) == 1 and len(game.bank.seated) <= 1:
        return able[0]
    leaders = tournament.leaders(barred)
    if len(leaders) != 1:
        return None
    reached = tournament.played if goal.kind == "rounds" else tournament.score(leaders[0])
    return leaders[0] if reached >= goal.count else None


def handing(giver: str, prize: Stake, to: str) -> Step:
    if isinstance(prize, int):
        return Step("pays", giver, amount=prize, other=to)
    return Step.with_thing("gives", giver, prize.name, other=to)


def goal_words(goal: Goal) -> str:
    if goal.kind == "rounds":
        return f"The greatest gain from {counted(goal.count, 'round')}"
    return f"First to {counted(goal.count, 'win')}" if goal.kind == "wins" else "Last one standing"


def score_words(tournament: Tournament, name: str) -> str:
    score = tournament.score(name)
    if tournament.goal.kind == "wins":
        return counted(score, "win")
    return format_net(score) if score else "even"


def progress_words(tournament: Tournament, game: Game, barred: Collection[str]) -> str:
    """How far it has come, in one line."""
    goal = tournament.goal
    if tournament.champion:
        return f"{tournament.champion} is the champion."
    if not game.in_play and (winner := champion_of(tournament, game, barred)):
        return f"{winner} will be the champion, unless that round is questioned."
    if goal.kind == "last-standing":
        return f"Last one standing: {len(game.bank.seated)} are still in."
    if goal.kind == "wins":
        stage = f"{goal_words(goal)}."
    elif tournament.played < goal.count:
        stage = f"{tournament.played} of {counted(goal.count, 'round')} played."
    else:
        stage = "A tie plays on."
    leaders = tournament.leaders(barred)
    if not (leaders and tournament.score(leaders[0])):
        return stage
    lead = "leads" if len(leaders) == 1 else "lead"
    return f"{stage} {listed(leaders)} {lead}, with {score_words(tournament, leaders[0])}."
