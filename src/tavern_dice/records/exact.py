"""Reading what Tavern Dice itself wrote. Nothing here guesses, so no name can be taken for anything else."""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tavern_dice.core.coinage import coins_from
from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.contest import SHAPES, Contest
from tavern_dice.core.contests.entries import find_entrant
from tavern_dice.core.dealings import find_thing
from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_label, clean_name
from tavern_dice.core.pending import Pending
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import CHANCE, DICE_KINDS, RuleSettings, Step, with_stake
from tavern_dice.records.lines import line_of
from tavern_dice.records.record import Record, Seal
from tavern_dice.registry import games

_BARE = ("round", "abandon", "wagers off", "contest begins")
_CONTEST = re.compile(rf"contest ({'|'.join(SHAPES)})(?: for (.+?))? named (.+)")
_PART = r'("(?:[^"]|"")*"|[^"].*?)'
_DEALING = re.compile(
    rf"(pays|lends|owes|repays|gives|pockets|offers|stakes|wagers|concedes|calls off)(?: {_PART})??"
    rf"(?: for {_PART})?(?: (?:to|against|with) {_PART})?(?: on {_PART})?"
)


def read_stored_record(text: str) -> Record:
    """The record whose `to_toml` gave this text. Only the comments among its steps are kept."""
    data = tomllib.loads(text)
    with using(coins_from(data["coins"]) if "coins" in data else STANDARD):
        return _record(data)


def _record(data: dict[str, Any]) -> Record:
    kind = games()[data["game"]]
    players = [
        Player(p["name"], parse_amount(p["purse"]), tuple(map(_valuable, p.get("valuables", ()))))
        for p in data["players"]
    ]
    game = opening = kind.new(players, kind.Rules().changed(data["rules"]), data.get("dice", "thrown"))
    steps, comments = list[Step](), []
    for line in data["steps"].split("\n"):
        if line.startswith("#"):
            comments.append((len(steps), line))
        elif line:
            steps.append(exact_step(line, game))
            game, _ = game.apply(steps[-1])
    seals = msgspec.convert(data.get("seals", ()), tuple[Seal, ...])
    record = Record(opening=opening, steps=tuple(steps), game=game, npcs=data.get("npcs", {}), seals=seals)
    return replace(record, comments=tuple(comments))


def _valuable(entry: dict[str, Any]) -> Valuable:
    return Valuable(entry["name"], parse_amount(entry["worth"]), entry.get("pocketed", False))


def exact_step(line: str, game: Game) -> Step:
    if step := written_step(line, game):
        return step
    raise Unreadable(f"{quoted(line)} is not a step as Tavern Dice writes it.")


def written_step(line: str, game: Game) -> Step | None:
    """The step that is written just so at this point of the game, if there is one."""
    name, colon, move = line.partition(": ")
    with suppress(ValueError):
        if not colon:
            step = _nobodys_step(line, game)
        elif game.contest and not move.startswith("stakes "):
            step = _entrants_step(name, move, game, game.contest)
        else:
            step = _move(name, move, game.pending()) if game.in_round else _change(name, move, game)
        if step and line_of(step) == line:
            return step if step.verb == "rolls" else replace(step, dice=tuple(sorted(step.dice)))
    return None


def _nobodys_step(line: str, game: Game) -> Step | None:
    verb, _, rest = line.partition(" ")
    if verb == "rules":
        return Step(verb, rules=_settings(rest.split(", "), game.Rules))
    if verb == "game":
        name, *settings = rest.split(", ")
        kind = games().get(name)
        return Step.change_game(name, _settings(settings, kind.Rules)) if kind else None
    if verb == "dice" and rest in DICE_KINDS:
        return Step.change_dice(rest)
    if opened := _CONTEST.fullmatch(line):
        return Step.open_contest(
            opened[1], clean_name(opened[3]), parse_amount(opened[2]) if opened[2] else None
        )
    if game.contest and verb == "runner":
        return Step.about_entrant(verb, clean_name(rest))
    if game.contest and line.startswith("contest won by "):
        return Step.about_entrant(
            "contest won by", find_entrant(game.contest, rest.removeprefix("won by ")).name
        )
    return Step(line) if line in _BARE else None


def _entrants_step(name: str, move: str, game: Game, contest: Contest) -> Step | None:
    name = (contest.entrant(name) or game.player(name)).name
    verb, _, rest = move.partition(" ")
    if verb == "backs":
        backed, _, amount = rest.rpartition(" with ")
        return Step.about_entrant(verb, find_entrant(contest, backed).name, name, parse_amount(amount))
    if verb in ("checks", "tries"):
        return Step.with_number(verb, name, int(rest))
    return Step(verb, name) if verb in ("enters", "lobs", "hurls") else None


def _settings(written: list[str], kind: type[HouseRules]) -> RuleSettings:
    rules = [(kind.rule(name), value) for name, value in dict(each.split(" = ") for each in written).items()]
    return tuple((rule.name, rule.stored(rule.read(value))) for rule, value in rules)


def _move(name: str, move: str, asked: Pending) -> Step | None:
    verbs = [option.verb for option in asked.options] or CHANCE
    verb = max((verb for verb in verbs if f"{move} ".startswith(f"{verb} ")), key=len, default="")
    rest, option = move[len(verb) + 1 :], asked.option(verb)
    if verb == "spins":
        step = Step.spin(name, rest)
    elif option and option.most:
        step = Step(verb, name, amount=parse_amount(rest))
    else:
        step = Step(verb, name, tuple(map(int, rest.split())))
    return step if asked.allows(step) else None


def _change(name: str, move: str, game: Game) -> Step | None:
    seat = game.bank.seat_of(name)
    name = clean_name(name) if seat is None else game.players[seat].name
    verb, _, rest = move.partition(" ")
    if verb in ("gains", "loses"):
        if priced := re.fullmatch(r"(?i)(.*)\sworth\s(.*)", rest):
            return Step.with_thing(verb, name, clean_label(priced[1]), parse_amount(priced[2]))
        return Step.with_thing(verb, name, clean_label(rest)) if verb == "loses" else None
    if verb == "sits":
        return Step.sit(name, int(rest))
    if verb in ("joins", "purse", "watches"):
        return Step(verb, name, amount=parse_amount(rest))
    if verb == "forgives" and rest:
        return _dealing(name, game, verb, None, None, rest, None)
    if found := _DEALING.fullmatch(move):
        return _dealing(name, game, *found.groups())
    return Step(verb, name) if verb == "leaves" else None


def _dealing(name: str, game: Game, verb: str, *parts: str | None) -> Step:
    """Every name must be known, or this was written by hand and a word in a name has been taken for the step's."""
    stake, counter, other, on = map(_part, parts)
    step = Step(verb, name, counter=counter, other=_text(other), on=_text(on))
    step = with_stake(step, stake)
    for owner, thing in ((name, stake), (step.other, counter), (step.on, None)):
        player = None if owner is None else game.player(owner)
        if player and isinstance(thing, str):
            find_thing(player, thing)
    return step


def _part(written: str | None) -> int | str | None:
    if written is None:
        return None
    if written.startswith('"'):
        return written[1:-1].replace('""', '"')
    return parse_amount(written) if written[0].isdecimal() else written


def _text(part: int | str | None) -> str | None:
    return None if part is None else str(part)
