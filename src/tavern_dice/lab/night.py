"""A night on the town, played at real tables by a steady player who never borrows, cheats or accuses."""

import random
from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from tavern_dice.campaign.closing import ending
from tavern_dice.campaign.night import new_night, rewarded
from tavern_dice.campaign.opening import Opening, Venue, next_evening
from tavern_dice.campaign.state import Campaign, Tonight
from tavern_dice.core.steps import Step
from tavern_dice.npcs import contests
from tavern_dice.parsing.record_file import read_record
from tavern_dice.scene.den import Den
from tavern_dice.scene.drink import npc_choice
from tavern_dice.table.actions.autoplay import due, take_due_step
from tavern_dice.table.actions.contests.modifiers import modifiers_in
from tavern_dice.table.actions.moves import play
from tavern_dice.table.actions.night import try_for_the_prize
from tavern_dice.table.actions.seats import come_back
from tavern_dice.table.actions.settling import settle
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.history import history
from tavern_dice.table.stored.night import Stage, night_at

SECONDS_A_MOVE = 4
SECONDS_A_BREAK = 8
SECONDS_A_DEN = 45
"""What a person is taken to spend. The NPCs' own pauses are counted as a table makes them."""

_PLAYER = Caller(host=True, seats=("Player",))
_MOST_ROUNDS = 200
"""At one den, after which anyone would have gone home."""


class Outing(Struct, frozen=True):
    prizes: int
    rounds: int
    seconds: float


class NightReport(Struct, frozen=True):
    nights: int
    prizes: dict[str, float]
    """For each den, the share of nights on which its prize was won."""
    rounds: float
    minutes: float
    """These two are medians of the nights that were finished."""


class _Sitting:
    """One evening of the night."""

    def __init__(self, opening: Opening, seed: str) -> None:
        self.table = opening.draft.table
        self.seconds = float(SECONDS_A_DEN)
        self._opening = opening
        self._entries = [opening.draft.entry]
        self._seed = seed
        self._mind = random.Random(seed)

    def play(self) -> Stage:
        while night := night_at(self.table):
            draft = Draft(self.table, seed=self._seed)
            game = self.table.game
            if owed := due(self.table):
                self.seconds += owed.after
                take_due_step(draft)
            elif game.in_play:
                self.seconds += SECONDS_A_MOVE
                play(draft, _PLAYER, self._move(), and_roll=True)
            elif night.stage in ("won", "broke", "thrown-out") or game.rounds > _MOST_ROUNDS:
                return night.stage
            elif night.stage == "away":
                come_back(draft, _PLAYER, night.player)
            elif night.stage == "ready":
                self.seconds += SECONDS_A_BREAK
                try_for_the_prize(draft, _PLAYER)
            else:
                self.seconds += SECONDS_A_BREAK
                play(draft, _PLAYER, Step("round"))
            settle(draft)
            self.table = draft.table
            self._entries.append(draft.entry)
        return "broke"

    def _move(self) -> Step:
        game = self.table.game
        asked = game.pending()
        if game.contest and not game.contest.checking:
            return contests.dare("steady", game.contest, modifiers_in(self.table, game.contest), self._mind)
        if asked.kind == "choice":
            return npc_choice("steady", game, 0, self._mind)
        return Step(f"{asked.kind}s", asked.player)

    def leave(self) -> Campaign:
        campaign = self._opening.campaign
        past = history(self.table.id, read_record(self._opening.record), self._entries)
        tonight = Tonight(self.table.id, campaign.last_place or "", 0)
        return rewarded(ending(campaign, tonight, 0, past).campaign)


def play_a_night(dens: Sequence[Den], seed: str) -> Outing:
    campaign = new_night(dens[0], _PLAYER.seats[0], "", "key")
    prizes = rounds = 0
    seconds = 0.0
    stage = "won"
    while prizes < len(dens) and stage in ("won", "thrown-out"):
        venue = Venue(str(prizes), dens[prizes])
        own_seed = f"{seed}/{campaign.evenings}"
        sitting = _Sitting(next_evening(campaign, "", venue, "", 0, own_seed), own_seed)
        stage = sitting.play()
        campaign = sitting.leave()
        prizes += stage == "won"
        rounds += sitting.table.game.rounds
        seconds += sitting.seconds
    return Outing(prizes, rounds, seconds)


def sum_up_nights(dens: Sequence[Den], outings: Sequence[Outing]) -> NightReport:
    finished = [outing for outing in outings if outing.prizes == len(dens)] or [Outing(0, 0, 0)]
    return NightReport(
        nights=len(outings),
        prizes={den.name: sum(o.prizes > at for o in outings) / len(outings) for at, den in enumerate(dens)},
        rounds=median(outing.rounds for outing in finished),
        minutes=median(outing.seconds for outing in finished) / 60,
    )
