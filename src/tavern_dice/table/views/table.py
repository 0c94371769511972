"""What a viewer may see of a table. It is built by naming what they may see, never by removing a secret.

The page's types are generated from these. Programs rely on every key, so add keys and take none away.
"""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tavern_dice.core.bank import Debt
from tavern_dice.core.coins import Coins, using
from tavern_dice.core.game import Game, PlayerSummary
from tavern_dice.core.house_rules import HouseRules, Written
from tavern_dice.core.pending import Kind, Option, keeping
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import DiceKind
from tavern_dice.narration.board import board_for
from tavern_dice.narration.prompts import (
    Offer,
    explain,
    handy_amounts,
    leaving_warning,
    offer,
    round_warning,
    thing_to_offer,
)
from tavern_dice.narration.steps import show_move, show_step
from tavern_dice.narration.story import narrate
from tavern_dice.narration.words import words_for
from tavern_dice.parsing.coins import as_typed
from tavern_dice.scene.portraits import whole_portrait
from tavern_dice.table.actions.autoplay import due, plays_by_itself
from tavern_dice.table.actions.moves import routine_step
from tavern_dice.table.actions.take_backs import own_throw, undoable
from tavern_dice.table.actions.turns import anyone_may_throw, is_callers_turn, postable_moves, throws_by_hand
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Load, Seat, Starter, Table
from tavern_dice.table.views.coins import CoinView, coin_views
from tavern_dice.table.views.contest import ChallengeView, ContestView, challenge_view, contest_view
from tavern_dice.table.views.evening import CampaignOfTable, EndView, campaign_of, end_view, title_of
from tavern_dice.table.views.night import NightView, night_view
from tavern_dice.table.views.scene import OwnScene, SceneView, own_scene, scene_view

DEPARTED_IN_BRIEF = 8
ROUNDS_LEFT_WATCHING = 3


class SeatView(Struct, frozen=True):
    name: str
    coin: int
    credit: int
    valuables: tuple[Valuable, ...]
    drinks: int
    in_game: bool
    npc: str | None
    puppet: bool
    free: bool
    waiting: bool
    leaving: bool
    broke: bool
    warning: str
    place: int
    """Counted from 1, among all who have sat here. 0 for a newcomer who is still waiting."""
    held: bool
    """Some device has its key."""
    watcher: bool
    state: int
    """From 0, sober, to 3, under the table."""
    barred: bool
    carded: bool
    """They play a character of their own, from a card or from the den."""
    leaving_warning: str
    portrait: str
    """A word for each part, parted by commas."""
    picture: int
    """0, or a number that changes with the picture that has been uploaded for them."""
    muted: bool
    under: bool
    by_hand: bool
    """Their dice are real ones."""
    in_line: bool
    """They are waiting, and will find no seat at the next break."""
    could_offer: str | None
    """A pocketed valuable that would pay for the round that they cannot afford."""
    house: bool
    """It only holds the evening's prize."""


class OptionView(Offer, frozen=True, kw_only=True):
    verb: str
    cost: int
    picks: bool
    keeps: bool
    least: int
    most: int
    amounts: list[int]
    rolls_at_once: bool
    takes_die: bool
    """Entering one more real die is this move, since there is nothing to be warned of."""


class KeepOnView(Struct, frozen=True):
    """A move that asks the table to go on making a routine choice."""

    move: str
    label: str
    meaning: str


class AskedView(Struct, frozen=True):
    kind: Kind
    count: int
    sides: int
    targets: tuple[str, ...]
    options: list[OptionView]
    anyone: bool
    explain: str
    warning: str
    keep_on: KeepOnView | None
    gist: str
    """The first sentence of `explain`."""


class SealView(Struct, frozen=True):
    hash: str
    randomness: tuple[str, ...]
    throws: int


class TableView(Struct, frozen=True):
    """What anyone may see. Amounts are in the least coin."""

    game: str
    rounds: int
    turn: str | None
    pot: int
    temple: int
    players: list[PlayerSummary]
    id: str
    version: int
    moves: list[str]
    moved: int
    title: str
    pot_name: str
    dice: DiceKind
    rules: Mapping[str, Written]
    locked: bool
    closed: bool
    coach: bool
    timer: int
    purse: int
    deadline: float | None
    automatic: bool
    undo: str | None
    spare_seats: int
    may_add_seats: bool
    opener: str | None
    winner: str | None
    outcome: str
    pot_valuables: tuple[Valuable, ...]
    seats: list[SeatView]
    asked: AskedView
    board: Any
    """From the game's own `Board.for_page`."""
    seal: SealView | None
    rounds_begun: int
    """Abandoned ones too."""
    left_out: int
    """How many of those who have left are missing from `players` and `seats`, in a brief view."""
    aside: int
    buy_in: int
    """The least ante, or the offering."""
    scene: SceneView
    hushed: bool
    npc_dice: bool
    debts: list[Debt]
    contest: str | None
    coins: tuple[CoinView, ...]
    coinage: str
    """The same coins, as they would be asked for."""
    held: bool
    """The game master has paused it."""
    ruling_seconds: int
    starter: Starter
    host_starts: bool
    """The next round is the game master's to start."""
    end: EndView | None
    campaign: CampaignOfTable | None
    label: str
    """What tells it from other tables in a list."""
    in_play: bool
    """A round or a contest is under way."""
    has_contests: bool
    """Its den lists some, or one has been played here."""
    interlude: ContestView | None
    challenge: ChallengeView | None
    lively: bool | None
    """None in a game that has no lively rules."""
    left_watching: list[str]
    """People who have not rolled for some rounds, where lively rules would help."""
    night: NightView | None


class OwnView(Struct, frozen=True, tag="you", tag_field="type"):
    """What only the holder of some keys may see."""

    host: bool
    seats: tuple[str, ...]
    loads: tuple[Load, ...]
    awaited_at: int | None
    """The table's `moved`, if it is waiting for this viewer."""
    scene: OwnScene
    own_throw: str | None
    """A real throw that this viewer may undo."""


def own_view(table: Table, caller: Caller) -> OwnView:
    with using(table.game.coins):
        return _own_view(table, caller)


def table_view(table: Table, brief: bool = False) -> TableView:
    with using(table.game.coins):
        return _table_view(table, brief)


def _own_view(table: Table, caller: Caller) -> OwnView:
    loads = table.loads if caller.host else ()
    awaited_at = table.moved if is_callers_turn(table, caller) else None
    thrown = own_throw(table, caller)
    scene = own_scene(table, caller)
    return OwnView(caller.host, caller.seats, loads, awaited_at, scene, show_move(thrown) if thrown else None)


def _table_view(table: Table, brief: bool) -> TableView:
    game = table.game
    settings = table.settings
    owed = due(table)
    sealing = table.sealing
    undo = 0 if settings.closed else undoable(table)
    seated = {player.name for player in game.players}
    places = _places_in_brief(table) if brief else range(len(game.players))
    summary = game.summary()
    summary["players"] = [summary["players"][at] for at in places]
    return TableView(
        **summary,
        id=table.id,
        version=table.version,
        moves=postable_moves(table),
        moved=table.moved,
        title=game.title,
        pot_name=words_for(game).pot,
        dice=game.dice_kind,
        rules=_written(game.rules, game.coins),
        locked=settings.locked,
        closed=settings.closed,
        coach=settings.coach,
        timer=settings.timer,
        purse=settings.purse,
        deadline=table.moved_at + owed.after if owed and owed.by == "timer" else None,
        automatic=plays_by_itself(table),
        undo=show_step(table.recent[-undo].step) if undo else None,
        spare_seats=table.spare_seats,
        may_add_seats=table.seats_can_grow and not settings.more_seats,
        opener=game.opener,
        winner=game.winner if table.round_ended else None,
        outcome=" ".join(narrate(table.outcome)) if table.round_ended else "",
        pot_valuables=game.bank.pot_valuables,
        seats=[
            *(_seat(table, table.seat(game.players[at].name), at + 1) for at in places),
            *(_seat(table, seat, 0) for seat in table.seats.values() if seat.name not in seated),
        ],
        asked=_asked(table),
        board=board_for(game).for_page(game) if game.in_round or table.round_ended else None,
        seal=SealView(sealing.seal.hash, sealing.seal.randomness, len(sealing.throws)) if sealing else None,
        rounds_begun=table.rounds_begun,
        left_out=len(game.players) - len(places),
        buy_in=game.buy_in,
        scene=scene_view(table),
        hushed=settings.hushed,
        npc_dice=settings.npc_dice,
        coins=coin_views(game.coins),
        coinage=as_typed(game.coins),
        held=settings.held,
        ruling_seconds=settings.ruling_seconds,
        starter=settings.starter,
        host_starts=table.host_starts_round,
        end=end_view(table),
        campaign=campaign_of(table),
        label=title_of(table),
        in_play=game.in_play,
        has_contests=bool(table.contests_opened or table.scene.own_pastimes),
        interlude=contest_view(table),
        challenge=challenge_view(table),
        lively=game.rules.is_lively,
        left_watching=_left_watching(table),
        night=night_view(table),
    )


def _left_watching(table: Table) -> list[str]:
    if table.game.in_play or table.game.rules.is_lively is not False:
        return []
    people = (name for name in table.playing if not table.seat(name).npc)
    return [name for name in people if table.rounds_unrolled.get(name, 0) >= ROUNDS_LEFT_WATCHING]


def _places_in_brief(table: Table) -> list[int]:
    """Everyone who has any part in the game as it stands, and the last few of the rest."""
    wanted = {player.name for player in table.base.players if player.in_game}
    wanted |= {
        seat.name for seat in table.seats.values() if seat.waiting is not None or (seat.watcher and seat.key)
    }
    wanted |= {name for name, _ in table.game.bank.aside.stakes()}
    players = table.game.players
    gone = [at for at, player in enumerate(players) if not player.in_game and player.name not in wanted]
    return sorted(set(range(len(players))).difference(gone[:-DEPARTED_IN_BRIEF]))


@lru_cache(maxsize=256)
def _written(rules: HouseRules, coins: Coins) -> Mapping[str, Written]:
    with using(coins):
        return rules.written()


def _seat(table: Table, seat: Seat, place: int) -> SeatView:
    game = table.game
    condition = table.scene.condition(seat.name)
    character = table.scene.character(seat.name)
    player = game.players[place - 1] if place else Player(seat.name, seat.waiting or 0, in_game=False)
    saving = thing_to_offer(game, player)
    return SeatView(
        name=seat.name,
        coin=player.coin,
        credit=player.credit,
        valuables=player.valuables if place else table.valuables_of(seat.name),
        drinks=player.drinks,
        in_game=player.in_game,
        npc=seat.npc,
        puppet=seat.puppet,
        free=seat.free,
        waiting=seat.waiting is not None,
        leaving=seat.leaving,
        broke=place > 0 and player.means < game.buy_in,
        warning=round_warning(game, player) if player.in_game and not game.in_play else "",
        place=place,
        held=seat.key is not None,
        watcher=seat.watcher,
        state=condition.state,
        barred=condition.barred,
        carded=seat.carded,
        leaving_warning=_cost_of_leaving(table, seat.name),
        portrait=whole_portrait(seat.name, character.portrait, bool(seat.npc)),
        picture=zlib.crc32(character.picture.encode()),
        muted=seat.muted,
        under=condition.is_under,
        by_hand=throws_by_hand(table, seat.name),
        in_line=seat.waiting is not None and seat.name in table.in_line,
        could_offer=saving.name if saving else None,
        house=seat.name == table.scene.house,
    )


def _asked(table: Table) -> AskedView:
    game = table.game
    asked = table.game.pending()
    words = words_for(table.game)
    keep_on = words.keeping_on if routine_step(table) else None
    explanation = explain(game)
    gist, stop, _ = explanation.partition(". ")
    return AskedView(
        kind=asked.kind,
        count=asked.count,
        sides=game.sides,
        targets=asked.targets,
        options=[] if game.contest else [_option(game, option) for option in asked.options],
        anyone=anyone_may_throw(table),
        explain=explanation,
        gist=gist + stop.strip(),
        warning=words.throw_warning(game) if game.in_round else "",
        keep_on=KeepOnView(keep_on.doing, keep_on.name, keep_on.meaning) if keep_on else None,
    )


def _option(game: Game, option: Option) -> OptionView:
    offered = offer(game, option)
    rolls_at_once = game.in_round and words_for(game).verbs[option.verb].rolls_at_once
    return OptionView(
        **asdict(offered),
        verb=option.verb,
        cost=option.cost,
        picks=bool(option.picks),
        keeps=option is keeping(game.pending()),
        least=option.least,
        most=option.most,
        amounts=handy_amounts(game, option) if option.most else [],
        rolls_at_once=rolls_at_once,
        takes_die=rolls_at_once and game.dice_kind == "real" and not (offered.warning or offered.confirm),
    )


def _cost_of_leaving(table: Table, name: str) -> str:
    race = table.scene.tournament
    forfeits = race and not race.champion and name in race.between
    forfeit = "It gives up this try for the prize, and what was paid for it." if forfeits else ""
    return f"{leaving_warning(table.game, name)} {forfeit}".strip()
