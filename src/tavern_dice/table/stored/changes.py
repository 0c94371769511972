"""What each change of the journal does to a table."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from tavern_dice.core.events import (
    BetWon,
    ChangeGiven,
    ContestEnded,
    CreditLapsed,
    Event,
    HandedBack,
    LastOneLeft,
    Paid,
    PrizeWon,
    WagerWon,
    Won,
)
from tavern_dice.core.game import Game
from tavern_dice.core.money import DEFAULT_PURSE
from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Step
from tavern_dice.fair_dice.seals import hash_of
from tavern_dice.narration.words import words_for
from tavern_dice.records.ledger import estate
from tavern_dice.records.record import Record, Seal
from tavern_dice.scene.state import Accusation, ConditionSet, SceneChange, TournamentSet
from tavern_dice.scene.tournament import Tournament
from tavern_dice.table.stored import journal
from tavern_dice.table.stored.journal import Entry
from tavern_dice.table.stored.log import Happening, Note, Talk
from tavern_dice.table.stored.state import Mover, SealWithThrows, Seat, Settings, Table, TakenStep, Throw

LOG_LINES = 60
HOST_KEYS = 20


def table_from_record(table_id: str, record: Record) -> Table:
    """Version 0: the record that a table is opened from, with every person's seat free to claim."""
    settings = Settings(purse=record.opening.coins.round_sum(DEFAULT_PURSE))
    table = Table(id=table_id, game=record.opening, base=record.opening, settings=settings)
    for step in record.steps:
        table, _ = apply_change(
            table, journal.Stepped(step, "npc" if step.player in record.npcs else "person"), 0
        )
        if step.verb == "checks" and table.game.dice_kind != "real":
            table = replace(table, final_steps=table.steps)
    names = [player.name for player in table.game.players]
    watchers = {step.player for step in record.steps if step.verb == "watches"}
    watchers -= {step.player for step in record.steps if step.verb == "joins"}
    seats = {
        n: Seat(n, npc=record.npcs.get(n), free=n not in record.npcs, watcher=n in watchers) for n in names
    }
    came_with = {player.name: estate(table.at_rest, player)[0] for player in table.at_rest.players}
    return replace(table, seats=seats, came_with=came_with)


def apply_entry(table: Table, entry: Entry) -> tuple[Table, list[Happening]]:
    table = replace(table, version=entry.version)
    happenings: list[Happening] = []
    for change in entry.changes:
        table, more = apply_change(table, change, entry.at)
        happenings += more
    return table, happenings


def apply_change(table: Table, change: journal.Change, at: float) -> tuple[Table, list[Happening]]:
    match change:
        case journal.Stepped(step, by):
            return _step(table, step, by, at)
        case Note() | Talk():
            if isinstance(change, Note) and change.what == "contest-roll":
                # Everyone has seen the d20 of the check that follows.
                table = replace(table, final_steps=table.steps + 1)
            if isinstance(change, Talk) and change.style:
                table = replace(
                    table, chatter=table.chatter.after_line(change.voice, change.moment, change.line)
                )
            return replace(table, log=(*table.log, change)[-LOG_LINES:]), [change]
        case journal.Said(line):
            said = Talk(line.player, text=line.text) if line.player else Note(text=line.text)
            return apply_change(table, said, at)
        case journal.Retracted(count):
            table = retracted(table, count, at)
        case journal.HostAdded(key):
            table = replace(table, hosts=(*table.hosts, key)[-HOST_KEYS:])
        case journal.SeatSet(seat):
            table = replace(table, seats={**table.seats, seat.name: seat})
        case journal.SeatDropped(name):
            table = replace(table, seats={n: seat for n, seat in table.seats.items() if n != name})
        case journal.SettingsSet(settings):
            was = table.settings
            clocks = (settings.timer, settings.held, settings.ruling_seconds)
            if clocks != (was.timer, was.held, was.ruling_seconds) or not table.moved_at:
                table = replace(table, moved_at=at, timeouts=0)
            table = replace(table, settings=settings)
        case journal.LoadsSet(loads):
            table = replace(table, loads=loads)
        case journal.Sealed(secret):
            table = _attach_seal_to_round(
                replace(table, sealing=SealWithThrows(Seal(hash=hash_of(secret), secret=secret)))
            )
        case journal.RandomnessAdded(giver, value) if table.sealing:
            seal = replace(table.sealing.seal, randomness=(*table.sealing.seal.randomness, value))
            table = replace(table, sealing=SealWithThrows(seal, (*table.sealing.givers, giver)))
        case journal.Revealed():
            table = replace(table, sealing=None, revealed=table.sealing)
        case journal.RequestsSet(requests):
            table = replace(table, requests=requests)
        case journal.CardSet(name, card):
            others = {other: held for other, held in table.cards.items() if other != name}
            table = replace(table, cards={**others, name: card} if card else others)
        case journal.LullEnded():
            table = replace(table, lull=False)
        case journal.ChallengeSet(challenge):
            table = replace(table, challenge=challenge)
        case journal.MemorySet(memory):
            table = replace(table, memory=memory)
        case journal.DebtBroughtIn(debt) if table.memory:
            debts = tuple(other for other in table.memory.debts if other != debt)
            table = replace(table, memory=replace(table.memory, debts=debts))
        case journal.EveningOver() if table.memory:
            table = replace(table, memory=replace(table.memory, over=True))
        case TournamentSet(Tournament(champion=str())):
            table = replace(table, scene=table.scene.after(change), final_steps=table.steps)
        case Accusation():
            # The pause and the timers count from here.
            table = replace(table, scene=table.scene.after(change), moved_at=at, final_steps=table.steps)
        case ConditionSet(name, condition) if condition.drinks > table.scene.condition(name).drinks:
            table = replace(table, scene=table.scene.after(change), final_steps=table.steps)
        case _ if isinstance(change, SceneChange):
            table = replace(table, scene=table.scene.after(change))
    return table, []


def _step(table: Table, step: Step, by: Mover, at: float) -> tuple[Table, list[Happening]]:
    game, events = table.game.apply(step)
    if game.in_round and not table.game.in_round:
        begun = table.rounds_begun + 1
        table = replace(table, base=table.game, recent=(), outcome=(), rounds_begun=begun, throws=0)
        table = replace(table, scene=table.scene.for_a_new_round(), seen_throws=(), challenge=None)
        unrolled = {name: table.rounds_unrolled.get(name, 0) + 1 for name in game.contenders}
        table = replace(table, rounds_unrolled=unrolled)
    elif step.verb == "contest":
        table = replace(
            table, base=table.game, recent=(), outcome=(), contests_opened=table.contests_opened + 1
        )
        table = replace(table, scene=table.scene.for_a_new_round(), lull=False)
    elif table.game.contest and not game.contest:
        table = replace(table, challenge=None)
    elif step.verb in ("rolls", "spins"):
        table = _count_throw(table, table.game.pending(), step)
    elif step.verb in ("joins", "watches", "purse"):
        table = _count_coin_brought(table, game, step)
    if step.verb in ("joins", "leaves"):
        name = game.player(step.player or "").name
        others = tuple(other for other in table.walked_out if other != name)
        condition = table.scene.condition(name)
        walks_out = step.verb == "leaves" and not (condition.barred or condition.is_under)
        table = replace(table, walked_out=(*others, name) if walks_out else others)
    if game.rounds > table.game.rounds:
        table = replace(table, chatter=table.chatter.after_round(game.rounds, game.winner or ""))
    if game.in_round != table.game.in_round:
        table = replace(table, lull=table.scene.options.cheating and not game.in_round)
    table = replace(
        table,
        game=game,
        recent=(*table.recent, TakenStep(step, by)),
        moved=table.version,
        moved_at=at,
        timeouts=0 if by == "person" else table.timeouts + (by == "timer"),
        steps=table.steps + 1,
        outcome=table.outcome + _deciding_events(game, events),
        log=(*table.log, *[event for event in events if not isinstance(event, Paid)])[-LOG_LINES:],
    )
    return _attach_seal_to_round(table), [*events]


def _deciding_events(game: Game, events: list[Event]) -> tuple[Event, ...]:
    """The events of one step that say how its round or contest ends. Before a last one left comes the reason why."""
    if any(isinstance(event, ContestEnded) for event in events):
        return tuple(event for event in events if isinstance(event, ContestEnded | BetWon | HandedBack))
    kinds: tuple[type[Event], ...] = (LastOneLeft, Won, ChangeGiven, CreditLapsed, *words_for(game).deciding)
    if any(isinstance(event, Won) for event in events):
        kinds += (PrizeWon, WagerWon, HandedBack)
    pairs = zip_longest(events, events[1:])
    return tuple([e for e, after in pairs if isinstance(e, kinds) or isinstance(after, LastOneLeft)])


def _count_coin_brought(table: Table, after: Game, step: Step) -> Table:
    """A purse that is set is a fresh start, for a card that is waiting too: the two must not be added together."""
    name = after.player(step.player or "").name
    coin = step.amount or 0
    if step.verb != "purse":
        coin += table.came_with.get(name, 0) if table.game.bank.seat_of(name) is not None else 0
    elif (card := table.cards.get(name)) and card.start and not card.held:
        card = replace(card, start=replace(card.start, coin=coin))
        table = replace(table, cards={**table.cards, name: card})
    return replace(table, came_with={**table.came_with, name: coin})


def _count_throw(table: Table, asked: Pending, step: Step) -> Table:
    if seen := table.seen_throw:
        at = table.seen_throws.index(seen)
        table = replace(table, seen_throws=table.seen_throws[:at] + table.seen_throws[at + 1 :])
    if step.verb == "rolls" and table.rounds_unrolled.get(step.player or ""):
        table = replace(table, rounds_unrolled={**table.rounds_unrolled, step.player or "": 0})
    sealing = table.sealing
    if sealing:
        if step.pointed_at is None:
            thrown = Throw(asked.sides, tuple([face - 1 for face in step.dice]))
        else:
            thrown = Throw(len(asked.targets), (asked.targets.index(step.pointed_at),))
        sealing = replace(sealing, throws=(*sealing.throws, thrown))
    return replace(table, throws=table.throws + 1, sealing=sealing)


def _attach_seal_to_round(table: Table) -> Table:
    """An unused seal covers the rest of the round in play."""
    if table.sealing is None or table.sealing.seal.round or not table.game.in_round:
        return table
    seal = replace(table.sealing.seal, round=table.rounds_begun, first_throw=table.throws + 1)
    return replace(table, sealing=replace(table.sealing, seal=seal))


def retracted(table: Table, count: int, at: float) -> Table:
    recent = table.recent[:-count]
    game = table.base
    outcome: tuple[Event, ...] = ()
    for taken in recent:
        game, events = game.apply(taken.step)
        outcome += _deciding_events(game, events)
    undone = table.recent[-count:]
    seats = _seats_before(table, undone, game)
    seen = [taken.step for taken in undone if taken.step.verb in ("rolls", "spins") and taken.by != "person"]
    throws = sum(taken.step.verb in ("rolls", "spins") for taken in recent)
    table = replace(table, game=game, recent=recent, seats=seats, throws=throws, outcome=outcome, lull=False)
    table = replace(table, seen_throws=(*seen, *table.seen_throws))
    return _attach_seal_to_round(replace(table, steps=table.steps - count, moved=table.version, moved_at=at))


def _seats_before(table: Table, undone: Sequence[TakenStep], game: Game) -> dict[str, Seat]:
    """Whoever came or went when the round seemed over is waiting for its end again."""
    seats = dict(table.seats)
    for step in (taken.step for taken in reversed(undone)):
        seat = seats.get(step.player or "")
        if seat and step.verb == "joins":
            seats[seat.name] = replace(seat, waiting=None if seat.leaving else step.amount, leaving=False)
        elif seat and step.verb == "leaves":
            seats[seat.name] = replace(seat, leaving=seat.waiting is None, waiting=None)

    def is_still_here(seat: Seat) -> bool:
        return seat.waiting is not None or seat.watcher or game.bank.seat_of(seat.name) is not None

    return {name: seat for name, seat in seats.items() if is_still_here(seat)}
