"""Reading what Tavern Dice itself wrote. Nothing here guesses, so no name can be taken for anything else."""

import re
import tomllib
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_label, clean_name
from tavern_dice.core.pending import Pending
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.steps import CHANCE, DICE_KINDS, Step
from tavern_dice.records.record import Record, Seal
from tavern_dice.registry import games

_BARE = ("round", "abandon")


def read_stored_record(text: str) -> Record:
    """The record whose `to_toml` gave this text. Its comments are left out."""
    data = tomllib.loads(text)
    kind = games()[data["game"]]
    players = [
        Player(p["name"], parse_amount(p["purse"]), tuple(map(_valuable, p.get("valuables", ()))))
        for p in data["players"]
    ]
    game = opening = kind.new(players, kind.Rules().changed(data["rules"]), data.get("dice", "thrown"))
    steps = []
    for line in data["steps"].split("\n"):
        if line and not line.startswith("#"):
            steps.append(exact_step(line, game))
            game, _ = game.apply(steps[-1])
    seals = msgspec.convert(data.get("seals", ()), tuple[Seal, ...])
    return Record(opening=opening, steps=tuple(steps), game=game, npcs=data.get("npcs", {}), seals=seals)


def _valuable(entry: dict[str, str]) -> Valuable:
    return Valuable(entry["name"], parse_amount(entry["worth"]))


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
        else:
            step = _move(name, move, game.pending()) if game.in_round else _change(name, move, game)
        if step and str(step) == line:
            return step if step.verb == "rolls" else replace(step, dice=tuple(sorted(step.dice)))
    return None


def _nobodys_step(line: str, game: Game) -> Step | None:
    verb, _, rest = line.partition(" ")
    if verb == "rules":
        settings = dict(setting.split(" = ") for setting in rest.split(", "))
        rules = [(game.rules.rule(name), value) for name, value in settings.items()]
        return Step(verb, rules=tuple((r.name, as_text(r.write(r.read(value)))) for r, value in rules))
    if verb == "dice" and rest in DICE_KINDS:
        return Step(verb, target=rest)
    return Step(verb) if verb in _BARE else None


def _move(name: str, move: str, asked: Pending) -> Step | None:
    verbs = [option.verb for option in asked.options] or CHANCE
    verb = max((verb for verb in verbs if f"{move} ".startswith(f"{verb} ")), key=len, default="")
    rest, option = move[len(verb) + 1 :], asked.option(verb)
    if verb == "spins":
        step = Step(verb, name, target=rest)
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
            return Step(verb, name, amount=parse_amount(priced[2]), target=clean_label(priced[1]))
        return Step(verb, name, target=clean_label(rest)) if verb == "loses" else None
    if verb in ("joins", "purse", "sits"):
        return Step(verb, name, amount=int(rest) if verb == "sits" else parse_amount(rest))
    return Step(verb, name) if verb == "leaves" else None
