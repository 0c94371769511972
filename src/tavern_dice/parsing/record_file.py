"""A record as a person may have written or saved it."""

import re
from collections.abc import Callable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from tavern_dice.core.coins import Coins, using
from tavern_dice.core.debts import owed
from tavern_dice.core.errors import TavernError, Unreadable, listed, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import DEFAULT_PURSE, example_amount, parse_amount, reading_a_file
from tavern_dice.core.names import clean_label, clean_name, word_key
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.seating import opening_bank
from tavern_dice.core.steps import DICE_KINDS, DiceKind, Step
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.steps import read_step
from tavern_dice.parsing.text_files import plain_lines, read_text
from tavern_dice.parsing.toml_text import BadFile, Document, list_of, switch_of, table_of, unpasted
from tavern_dice.records.exact import exact_step
from tavern_dice.records.record import FORMAT, Record, Seal
from tavern_dice.registry import find_game, games

KEYS = ("format", "game", "coins", "players", "rules", "dice", "npcs", "seals", "steps")
VALUABLE_KEYS = ("name", "worth", "pocketed")


def load_record(path: str | PathLike[str]) -> Record:
    return read_record(read_text(Path(path)), str(path))


@reading_a_file()
def read_record(text: str, source: str = "The record") -> Record:
    """Read a record and replay it strictly. BadFile names the line of the first fault."""
    text = plain_lines(text)
    if "\xa0" in text or "\ufeff" in text:
        # Where Tavern Dice wrote these, they are parts of names. Elsewhere they came with a paste.
        with suppress(TavernError):
            return _read(Document(text, source, "a record"), str, exact_step)
    return _read(Document(unpasted(text), source, "a record"), plain_lines, read_step)


def _read(document: Document, tidy: Callable[[str], str], read: Callable[[str, Game], Step]) -> Record:
    # A newer format may have keys that we do not know, so it is named before they are.
    check_format(document, document.data.get("format", FORMAT))
    if "den" in document.data:
        raise BadFile(
            document.source, None, "This is a den, not a record. Import it as a den, or give it with --den."
        )
    if _only_sets_rules(document):
        cause = "This is a file of house rules, not a record: it lists no players. Give it to a new game with --rules."
        raise BadFile(document.source, None, cause)
    data = document.known_keys(document.data, KEYS, "A record")
    check_format(document, data.get("format", FORMAT))
    with using(coins_of(document, data)):
        return _played(document, data, tidy, read)


def coins_of(document: Document, data: dict[str, Any]) -> Coins:
    with document.blaming("coins"):
        return read_coins(data.get("coins"))


def _played(
    document: Document, data: dict[str, Any], tidy: Callable[[str], str], read: Callable[[str, Game], Step]
) -> Record:
    opening = _opening(document, data)
    may_be_older = "coins" not in data and float(data.get("format", 1)) < 3
    with document.blaming("npcs"):
        styles = table_of(data.get("npcs", {}), "npcs")
        npcs = {clean_name(name): clean_label(style, "An NPC's style") for name, style in styles.items()}
    with document.blaming("seals"):
        seals = _seals(data.get("seals", []))
    with document.blaming("steps"):
        if not isinstance(lines := data.get("steps", ""), str):
            raise Unreadable("steps must be one text between ''' marks, with a step on each line.")
    head = re.split(r"""(?im)^\s*["']?steps["']?\s*=""", document.text, maxsplit=1)[0]
    comments = [(-1, comment.strip()) for comment in re.findall(r"(?m)^[ \t]*#.*", head)]
    game, steps = opening, list[Step]()
    for index, line in enumerate(map(str.strip, tidy(lines).split("\n"))):
        if line.startswith("#"):
            comments.append((len(steps), line))
        elif line:
            try:
                step = read(line, game)
                for meant in _as_once_meant(step, game) if may_be_older else [step]:
                    game, _ = game.apply(meant)
                    steps.append(meant)
            except TavernError as error:
                possible = game.pending().possible()
                why = str(error).removesuffix(possible).strip()
                cause = f"{quoted(line, 200)} is refused. {why} {possible}"
                raise BadFile(document.source, document.line_within("steps", index), cause) from None
    seats = {game.bank.seat_of(name): style for name, style in npcs.items()}
    npcs = {game.players[seat].name: style for seat, style in seats.items() if seat is not None}
    return Record(
        opening=opening, steps=tuple(steps), game=game, npcs=npcs, seals=seals, comments=tuple(comments)
    )


def _as_once_meant(step: Step, game: Game) -> list[Step]:
    """Before there were debts, "repays" was another word for "pays", so what is not owed is a payment."""
    if step.verb != "repays" or not step.amount:
        return [step]
    repaid = min(step.amount, owed(game.bank.debts, step.player or "", step.other or ""))
    parts = [replace(step, amount=repaid), replace(step, verb="pays", amount=step.amount - repaid)]
    return [part for part in parts if part.amount]


def _only_sets_rules(document: Document) -> bool:
    rules = {"rules", *(word_key(name) for game in games().values() for name in game.Rules.catalogue())}
    keys = set(map(word_key, document.data)) - {"format", "game", "coins"}
    return bool(keys) and keys <= rules


def check_format(document: Document, format_: object) -> None:
    with document.blaming("format"):
        if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(format_)):
            raise Unreadable(f"format must be a whole number, such as {FORMAT}, not {quoted(format_, 20)}.")
        if float(str(format_)) > FORMAT:
            raise Unreadable(
                f"This file is format {format_}, from a newer Tavern Dice; this one reads up to "
                f"format {FORMAT}. Update Tavern Dice to open it."
            )


def rule_settings(document: Document, table: object, game: type[Game]) -> dict[str, Any]:
    """A table of house rules in their usual spelling, each checked on its own line."""
    settings: dict[str, Any] = {}
    with document.blaming("rules"):
        for name, value in table_of(table, "rules").items():
            with document.blaming(name):
                rule = game.Rules.rule(name)
                written = rule.write(rule.read(value))
                if rule.name in settings:
                    raise Unreadable(f"The house rule {quoted(rule.about.label)} is set twice.")
                settings[rule.name] = written
    return settings


def _opening(document: Document, data: dict[str, Any]) -> Game:
    for key in ("game", "players"):
        if key not in data:
            cause = f'This is not a record: it has no "{key} = ..." at the top level.'
            raise BadFile(document.source, None, cause)
    with document.blaming("game"):
        kind = find_game(str(data["game"]))
    with document.blaming("rules"):
        rules = kind.Rules().changed(rule_settings(document, data.get("rules", {}), kind))
    with document.blaming("dice"):
        dice = _dice_kind(data.get("dice", "thrown"))
    seats = kind.new((), rules).seats
    players: list[Player] = []
    # Coins have names too, and may be listed first.
    coins_come_first = (document.line_of("coins") or 0) < (document.line_of("players") or 0)
    names_before = len(data["coins"]) if coins_come_first and isinstance(data.get("coins"), list) else 0
    with document.blaming("players"):
        for entry in list_of(data["players"], "players"):
            with document.blaming(*(("players", 0) if isinstance(entry, str) else ("name", names_before))):
                players.append(_player(document, entry))
                opening_bank(players, seats)
            names_before += 1 + len(players[-1].valuables)
    return kind.new(players, rules, dice)


def _dice_kind(value: object) -> DiceKind:
    for kind in DICE_KINDS:
        if kind == str(value).lower():
            return kind
    raise Unreadable(f"dice must be {listed(DICE_KINDS, 'or')}, not {quoted(value)}.")


def _player(document: Document, entry: object) -> Player:
    if isinstance(entry, str):
        return Player(entry)
    keys = document.known_keys(entry, ("name", "purse", "valuables"), "A player")
    valuables = []
    for item in list_of(keys.get("valuables", []), "valuables"):
        valuables.append(valuable_of(document.known_keys(item, VALUABLE_KEYS, "A valuable")))
    coin = parse_amount(keys["purse"]) if "purse" in keys else DEFAULT_PURSE
    return Player(keys.get("name", ""), coin, tuple(valuables))


def valuable_of(keys: dict[str, Any]) -> Valuable:
    if not keys.keys() >= {"name", "worth"}:
        example = f'{{ name = "silver ring", worth = "{example_amount(25)}" }}'
        raise Unreadable(f"A valuable needs a name and a worth: {example}.")
    return Valuable(
        keys["name"], parse_amount(keys["worth"]), switch_of(keys.get("pocketed", False), "pocketed")
    )


def _seals(value: object) -> tuple[Seal, ...]:
    try:
        return msgspec.convert(value, tuple[Seal, ...])
    except msgspec.ValidationError as error:
        raise Unreadable(f"The seals of the dice are damaged: {printable(str(error))[:200]}.") from None
