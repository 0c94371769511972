"""What anyone may see of a table. It is built by naming what is public, never by removing what is not."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import format_amount
from tavern_dice.core.pending import Option
from tavern_dice.core.player import Player
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.devil_fives.gods import gods_needed, missing_gods
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, rank_hand
from tavern_dice.narration.hands import hand_name
from tavern_dice.narration.prompts import explain, gods_wanted, offer, round_warning, stake_warning
from tavern_dice.narration.story import tell
from tavern_dice.tables.autoplay import due
from tavern_dice.tables.journal import Happening
from tavern_dice.tables.moves import anyone_may_throw, undoable
from tavern_dice.tables.seats import seats_can_grow, spare_seats
from tavern_dice.tables.table import Seat, Table

Json = dict[str, Any]
_DECIDING = {"Showdown", "FourGods", "LastOneLeft", "CountOffWon", "JudgedByTheDead", "DeathPaid", "Won"}
_LEAVING_ONE = {"Ousted", "Booted", "WentOut"}


def table_view(table: Table) -> Json:
    game, settings, owed, sealing = table.game, table.settings, due(table), table.sealing
    undo = 0 if settings.closed else undoable(table)
    seated = {player.name for player in game.players}
    return {
        **game.summary(),
        "id": table.id,
        "version": table.version,
        "moves": moves(table),
        "moved": table.moved,
        "title": game.title,
        "dice": game.dice_kind,
        "rules": _written(game.rules),
        "locked": settings.locked,
        "closed": settings.closed,
        "coach": settings.coach,
        "timer": settings.timer,
        "purse": settings.purse,
        "deadline": table.moved_at + owed.after if owed and owed.by == "timer" else None,
        "automatic": owed is not None and owed.by != "timer",
        "undo": str(table.recent[-undo].step) if undo else None,
        "spare_seats": spare_seats(table),
        "may_add_seats": seats_can_grow(table) and not settings.more_seats,
        "opener": game.opener,
        "winner": game.winner if _round_ended(table) else None,
        "outcome": _outcome(table),
        "pot_valuables": game.bank.pot_valuables,
        "seats": [
            *(_seat(table, table.seat(player.name), player) for player in game.players),
            *(_seat(table, seat, None) for seat in table.seats.values() if seat.name not in seated),
        ],
        "asked": _asked(table),
        "board": _board(game) if game.in_round or _round_ended(table) else None,
        "seal": sealing
        and {"hash": sealing.seal.hash, "randomness": sealing.seal.randomness, "throws": len(sealing.throws)},
    }


@lru_cache(maxsize=256)
def _written(rules: HouseRules) -> Mapping[str, object]:
    return rules.written()


def _round_ended(table: Table) -> bool:
    """Whether the latest round was played out, and is not in play or abandoned."""
    return table.game.rounds > table.base.rounds


def _outcome(table: Table) -> str:
    """How the latest round was decided, in the log's words."""
    if not _round_ended(table):
        return ""
    lines: list[str] = []
    for line in reversed(table.log):
        if line.kind == "RoundBegan":
            break
        if line.kind in _DECIDING or (lines and line.kind in _LEAVING_ONE):
            lines.insert(0, line.text)
        if line.kind in ("Showdown", "FourGods") or (lines and line.kind in _LEAVING_ONE):
            break
    return " ".join(lines)


def moves(table: Table) -> list[str]:
    """Moves that can be posted as they stand. Real dice cannot be listed: only the thrower knows them."""
    game, asked = table.game, table.game.asked
    if table.settings.closed:
        return []
    if asked.kind in ("roll", "spin") and game.dice_kind != "real":
        return [f"{asked.kind}s"]
    if asked.kind == "spin":
        return [*(f"spins {name}" for name in asked.targets), "fumbles"]
    listing = []
    for option in asked.options:
        if option.most:
            listing += [f"{option.verb} {format_amount(amount)}" for amount in handy_amounts(game, option)]
        else:
            listing += [step.move for step in option.steps(None)]
    return listing


def handy_amounts(game: Game, option: Option) -> list[int]:
    """A few round amounts from an option's range, with both its ends."""
    unit = game.buy_in
    amounts = {option.least, option.most, unit // 2, unit, 2 * unit, 5 * unit}
    return sorted(amount for amount in amounts if option.least <= amount <= option.most)


def _seat(table: Table, seat: Seat, player: Player | None) -> Json:
    resting = player is not None and player.in_game and not table.game.in_round
    return {
        "name": seat.name,
        "coin": player.coin if player else seat.waiting,
        "credit": player.credit if player else 0,
        "valuables": player.valuables if player else (),
        "drinks": player.drinks if player else 0,
        "in_game": player is not None and player.in_game,
        "npc": seat.npc,
        "puppet": seat.puppet,
        "free": seat.free,
        "waiting": seat.waiting is not None,
        "leaving": seat.leaving,
        "broke": player is not None and player.means < table.game.buy_in,
        "warning": round_warning(table.game, player) if player and resting else "",
    }


def _asked(table: Table) -> Json:
    game, asked = table.game, table.game.asked
    warning = ""
    if isinstance(game, DevilFives) and asked.kind == "spin":
        warning = stake_warning(game.players[game.seat], game.rules.pittance)
    return {
        "kind": asked.kind,
        "count": asked.count,
        "sides": game.sides,
        "targets": asked.targets,
        "options": [_option(game, option) for option in asked.options],
        "anyone": anyone_may_throw(table),
        "explain": explain(game),
        "warning": warning and f"If the dagger points back, it costs a pittance. {warning}",
    }


def _option(game: Game, option: Option) -> Json:
    words = offer(game, option)
    return {
        "verb": option.verb,
        "name": words.name,
        "label": words.label,
        "meaning": words.meaning,
        "warning": words.warning,
        "cost": option.cost,
        "picks": bool(option.picks),
        "least": option.least,
        "most": option.most,
        "amounts": handy_amounts(game, option) if option.most else (),
    }


def _board(game: Game) -> Json:
    if isinstance(game, DevilFives):
        dice = game.turn.dice
        return {
            "phase": game.phase,
            "roller": game.turn.player or None,
            "dice": dice,
            "missing": missing_gods(dice),
            "needed": gods_needed(dice),
            "wanted": gods_wanted(game),
            "bargained": game.turn.bargained,
        }
    assert isinstance(game, Knucklebones)
    leaders, holdings = game.leaders(), []
    for holding in game.round.lap:
        hand = rank_hand(holding.dice) if len(holding.dice) == HAND_SIZE else None
        holdings.append(
            {
                "player": holding.player,
                "dice": sorted(holding.dice),
                "hand": hand and hand_name(hand),
                "category": hand and hand.category,
                "wilds": hand.wilds if hand else (),
                "paid": holding.paid,
                "still_in": holding.still_in,
                "declared": holding.declared,
                "leads": holding.player in leaders,
                "count_off": holding.count_off,
            }
        )
    return {"phase": game.phase, "stake": game.round.stake, "holdings": holdings}


def happening_view(happening: Happening) -> Json:
    """An event's facts with its sentence, or a line of the log."""
    view: Json = msgspec.to_builtins(happening)
    if isinstance(happening, Event):
        view["text"] = tell(happening)
    return view
