"""What the regulars notice as they play, and how often it draws a remark."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.events import Event, Ousted, RoundBegan, Won
from tavern_dice.core.game import Game
from tavern_dice.npcs.habits import Moment, habits_for

HOW_OFTEN: dict[Moment, float] = {
    "ousted": 1.0,
    "farewell": 0.9,
    "beaten": 0.7,
    "short": 0.8,
    "pities": 0.7,
    "suspects": 0.4,
    "lucky": 0.5,
    "streak": 0.5,
    "gloats": 0.3,
    "rival": 0.35,
    "wins": 0.55,
    "loses": 0.8,
    "dares": 0.45,
    "marvels": 0.35,
    "raises": 0.2,
    "doubts": 0.1,
    "yields": 0.15,
    "drinks": 0.15,
    "opens": 0.15,
}
"""A step that holds several of these moments tries them in this order, and draws one remark at most."""

_ROUNDS_RECALLED = 30
_LEAST_WINS_OF_A_RIVAL = 3
_HEAVY_LOSS = 5
_LAST_COINS = 3
"""These two are in antes."""
_SEEN_BY_OTHERS: dict[Moment | None, Moment] = {"dares": "marvels", "raises": "doubts"}


class Chatter(Struct, frozen=True, omit_defaults=True):
    """What a table's NPCs have in mind."""

    winners: dict[int, str] = {}
    """Of the latest rounds, by their numbers."""
    said: dict[str, tuple[int, ...]] = {}
    """The lines that have been used, for each voice and moment."""

    def after_round(self, number: int, winner: str) -> "Chatter":
        """A round that was taken back comes again under the same number."""
        earlier = {at: name for at, name in self.winners.items() if number - _ROUNDS_RECALLED < at < number}
        return replace(self, winners={**earlier, number: winner})

    def used(self, voice: str, moment: Moment) -> tuple[int, ...]:
        return self.said.get(f"{voice} {moment}", ())

    def after_line(self, voice: str, moment: Moment, line: int) -> "Chatter":
        """A line comes again only once all have been used, so that begins the list afresh."""
        used = self.used(voice, moment)
        return replace(
            self, said={**self.said, f"{voice} {moment}": (line,) if line in used else (*used, line)}
        )

    @property
    def is_a_streak(self) -> bool:
        latest = [*reversed(self.winners.values())]
        return len([*takewhile(lambda name: name == latest[0], latest)]) > 1

    def rival_of(self, name: str) -> str | None:
        wins = Counter(winner for winner in self.winners.values() if winner not in (name, ""))
        return next((other for other, count in wins.most_common(1) if count >= _LEAST_WINS_OF_A_RIVAL), None)


class Onlooker(Struct, frozen=True):
    name: str
    cheats: Collection[str] = ()
    """Those who are known to have been caught."""
    nemeses: Collection[str] = ()
    """Those who cleaned them out on another evening."""


def noticed(
    npc: Onlooker, base: Game, game: Game, events: Sequence[Event], chatter: Chatter
) -> Iterator[tuple[Moment, str]]:
    """What one step's events are to this NPC, and whom each is about. The round began from `base`."""
    habits = habits_for(game)
    winner = next((event.player for event in events if isinstance(event, Won)), "")
    for event in events:
        actor = getattr(event, "player", "")
        if isinstance(event, RoundBegan):
            yield "opens", ""
        elif isinstance(event, Ousted):
            yield "ousted" if actor == npc.name else "farewell", actor
        elif isinstance(event, Won):
            yield from _of_a_win(npc, base, game, winner, chatter)
        elif own := habits.moment(npc.name, event):
            yield own, winner
        elif seen := _SEEN_BY_OTHERS.get(habits.moment(actor, event)):
            yield seen, actor


def _of_a_win(
    npc: Onlooker, base: Game, game: Game, winner: str, chatter: Chatter
) -> Iterator[tuple[Moment, str]]:
    rival = chatter.rival_of(npc.name)
    for player in base.players:
        if game.buy_in <= game.player(player.name).means < _LAST_COINS * game.buy_in <= player.means:
            yield "short" if player.name == npc.name else "pities", player.name
    if winner == npc.name:
        yield "wins", ""
        if chatter.is_a_streak:
            yield "lucky", ""
        if rival and game.bank.seat_of(rival) in game.bank.seated:
            yield "gloats", rival
        return
    yield "loses", winner
    if base.player(npc.name).means - game.player(npc.name).means >= _HEAVY_LOSS * game.buy_in:
        yield "beaten", winner
    if chatter.is_a_streak:
        yield "streak", winner
    if winner == rival or winner in npc.nemeses:
        yield "rival", winner
    if winner in npc.cheats:
        yield "suspects", winner
