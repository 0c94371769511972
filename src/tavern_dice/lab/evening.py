"""One evening at one table. It depends on nothing but the plan and its own number."""

import random
from collections import Counter, defaultdict

from msgspec.structs import replace

from tavern_dice.coach.measures import Measures
from tavern_dice.coach.solver import advise
from tavern_dice.core.chance import throw
from tavern_dice.core.events import DiceRolled, Event, Ousted, Won
from tavern_dice.core.game import Game
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step
from tavern_dice.lab.measures import BAND_NAMES, CLOSE, EVERYONE, FIRST_WINS, PARTY, PARTY_NETS, ROLLERS, band
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.scene_play import ScenePlay
from tavern_dice.lab.tally import Key, Ratio, Tally
from tavern_dice.narration.words import words_for
from tavern_dice.registry import kit_part
from tavern_dice.scene.den import Den

_WEIGHED_ONE_IN = 24
"""Rounds whose choices are put to the solver, which is far slower than playing them."""
_CLOSE = 0.1
"""Of the pot, between playing on and the way out."""


class Evening:
    def __init__(self, plan: Plan, number: int) -> None:
        self.plan, self.game = plan, plan.table()
        self._length = min(plan.length, plan.rounds - number * plan.length)
        names = [player.name for player in self.game.players]
        self._styles = dict(zip(names, plan.cast(number), strict=True))
        self._dice = random.Random(f"{plan.seed}/dice/{number}")
        self._minds = {name: random.Random(f"{plan.seed}/npc/{number}/{name}") for name in names}
        self._sums: defaultdict[Key, list[int]] = defaultdict(lambda: [0, 0])
        self._measures = kit_part(self.game.name, Measures)
        self._seen = Counter[Key]()
        self._lasted: dict[str, int] = {}
        self._ousted: set[str] = set()
        self._number, self._opening = number, self.game
        self._scene = ScenePlay(plan.den, self._styles, random.Random(f"{plan.seed}/scene/{number}"))

    def play(self) -> Tally:
        while self.game.rounds < self._length:
            if self.plan.refills:
                self._refill()
            if sum(p.in_game and p.means >= self.game.buy_in for p in self.game.players) < 2:
                break
            self._round()
        self._close()
        if self.plan.den and self._length == self.plan.length:
            self._note_den(self.plan.den)
        return {key: Ratio.of(*sums) for key, sums in self._sums.items()}

    def _count(self, group: str, name: str, amount: int, out_of: int = 1) -> None:
        sums = self._sums[group, name]
        sums[0] += amount
        sums[1] += out_of

    def _refill(self) -> None:
        for player in self.game.players:
            if self._scene.is_gone(player.name):
                continue
            if not player.in_game:
                self.game, _ = self.game.apply(Step("joins", player.name, amount=0))
            if self._is_dry(player):
                self.game, _ = self.game.apply(
                    Step("purse", player.name, amount=self._opening.player(player.name).coin)
                )
        self._ousted.clear()

    def _round(self) -> None:
        before, choices, steps = self.game, 0, 0
        game = self._scene.begin_round(before)
        playing = [seat for seat, player in enumerate(game.players) if player.in_game]
        events: list[Event] = []
        while game.in_round:
            asked = game.pending()
            if asked.player and asked.kind == "choice":
                step = self._scene.choice(game, asked.player, self._minds[asked.player])
                choices += 1
                self._weigh(game)
            else:
                step = throw(asked, self._dice)
            game, happened = self._scene.take(game, step)
            events += happened
            steps += 1
        self.game = self._scene.end_round(game)
        if game.rounds == before.rounds:
            return
        self._count("length", "steps", steps)
        self._count("length", "choices", choices)
        self._seen["lengths", BAND_NAMES[band(steps)]] += 1
        self._note_events(before, events)
        self._note_purses(before, playing)
        if self._measures.has_turns:
            self._note_turns(events, len(playing))

    def _weigh(self, game: Game) -> None:
        """A den's forecast has no use for it, and must be quick."""
        is_sampled = (game.rounds + self._number) % _WEIGHED_ONE_IN == 0
        asked = game.pending()
        if is_sampled and self._measures.has_turns and asked.options[0].cost and not self.plan.den:
            advice = advise(game)
            playing_on, way_out = (advice.best_of(option.verb).value for option in asked.options)
            self._count("taking_part", CLOSE, abs(playing_on - way_out) < _CLOSE * game.pot)

    def _note_turns(self, events: list[Event], players: int) -> None:
        rollers = list(dict.fromkeys(event.player for event in events if isinstance(event, DiceRolled)))
        self._count("taking_part", FIRST_WINS, rollers[:1] == [self.game.winner])
        self._count("taking_part", ROLLERS, len(rollers), players)

    def _note_events(self, before: Game, events: list[Event]) -> None:
        won = (event.amount for event in events if isinstance(event, Won))
        pot = next(won, self.game.bank.temple - before.bank.temple)
        self._count("pot", "mean", pot)
        self._seen["pots", BAND_NAMES[band(pot // self.game.buy_in)]] += 1
        self._seen.update(("events", name) for name in self._measures.names(events))
        self._ousted.update(event.player for event in events if isinstance(event, Ousted))

    def _note_purses(self, before: Game, playing: list[int]) -> None:
        game = self.game
        for seat in playing:
            was, now = before.players[seat], game.players[seat]
            net, style = now.worth - was.worth, self._styles[now.name]
            self._count("seat_net", now.name, net)
            self._count("npc_net", style, net)
            self._count("npc_wins", style, now.name == game.winner)
            if now.name == game.opener:
                self._count("seat_net", words_for(game).opener, net)
            if getattr(game.rules, "drinking", False):
                self._count("drinks", style, now.drinks - was.drinks)
                self._count("drinks", EVERYONE, now.drinks - was.drinks)
            if self._is_dry(now):
                self._lasted.setdefault(now.name, game.rounds)

    def _is_dry(self, player: Player) -> bool:
        return player.means < self.game.buy_in or player.name in self._ousted

    def _nets(self) -> dict[str, int]:
        return {was.name: self.game.player(was.name).worth - was.worth for was in self._opening.players}

    def _note_den(self, den: Den) -> None:
        nets, scene = self._nets(), self._scene.scene
        for player in self.game.players:
            self._count("evening_net", player.name, nets[player.name])
            self._count("cleaned_out", player.name, player.name in self._lasted or self._is_dry(player))
            if den.drink:
                self._count("under", player.name, scene.condition(player.name).is_under)
        party = sum(nets[person.name] for person in den.party)
        self._count("evening_net", PARTY, party)
        # To two figures, so that there are few of these however long the run.
        self._count(PARTY_NETS, str(int(float(f"{party:.2g}"))), 1)
        if cheats := [p.name for p in (*den.npcs, *den.party) if den.cheating and p.character.cheats]:
            honest = Evening(replace(self.plan, den=den.honest()), self._number)
            honest.play()
            for name in cheats:
                self._count("caught", name, scene.condition(name).barred)
                self._count("cheating", name, nets[name] - honest._nets()[name])

    def _close(self) -> None:
        rounds = self.game.rounds
        named = {"events": list(self._measures.events), "lengths": BAND_NAMES, "pots": BAND_NAMES}
        for group, names in named.items() if rounds else ():
            for name in names:
                self._count(group, name, self._seen[group, name], rounds)
        # An evening cut short to make up the count of rounds would flatter the purses.
        if self._length == self.plan.length:
            for player, style in self._styles.items():
                for name in (style, EVERYONE):
                    self._count("broke", name, player in self._lasted)
                    self._count("lasts", name, self._lasted.get(player, self._length))
