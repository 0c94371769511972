"""A record: the opening of a game and every step since, as TOML."""

import re
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, Unreadable, listed, printable, quoted
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import DEFAULT_PURSE, format_amount, parse_amount
from tavern_dice.core.names import clean_label, clean_name
from tavern_dice.core.player import Player, Valuable
from tavern_dice.core.seating import opening_bank
from tavern_dice.core.steps import DICE_KINDS, DiceKind, Step
from tavern_dice.games import find_game
from tavern_dice.records.files import plain_lines, read_text, write_atomically
from tavern_dice.records.seals import Seal, read_seals, seal_toml
from tavern_dice.records.steps import read_step
from tavern_dice.records.toml_text import BadFile, Document, list_of, table_of, toml_value

FORMAT = 1
KEYS = ("format", "game", "players", "rules", "dice", "npcs", "seals", "steps")


class Record(Struct, frozen=True, kw_only=True):
    """A whole game. Make one with `Record.begin`, `read_record` or `load_record`."""

    opening: Game
    steps: tuple[Step, ...] = ()
    game: Game
    """The game after the last step."""
    npcs: Mapping[str, str] = {}
    """The players whom the program plays, each with the style that they play in."""
    seals: tuple[Seal, ...] = ()
    """What lets thrown dice be checked."""
    comments: tuple[tuple[int, str], ...] = ()
    """Each `#` line, with how many steps come before it; -1 for one outside the steps."""

    @classmethod
    def begin(cls, game: Game, npcs: Mapping[str, str] | None = None) -> "Record":
        if game != type(game).new(game.players, game.rules, game.dice_kind):
            raise TavernError("A record begins before the first round, and this game is under way.")
        return cls(opening=game, game=game, npcs=dict(npcs or {}))

    def apply(self, step: Step) -> tuple["Record", list[Event]]:
        """As `Game.apply`, with the step written down."""
        game, events = self.game.apply(step)
        return replace(self, steps=(*self.steps, step), game=game), events

    def replay(self) -> Iterator[tuple[Step, Game, list[Event]]]:
        """Each step, the game after it, and what happened."""
        game = self.opening
        for step in self.steps:
            game, events = game.apply(step)
            yield step, game, events

    def rewound(self, count: int) -> "Record":
        """The record with only its first `count` steps."""
        steps, game, begun = self.steps[:count], self.opening, 0
        for step in steps:
            game, _ = game.apply(step)
            begun += step.verb == "round" and game.in_round
        # Dice thrown from here on will not come from the seal of a round that is taken up again.
        seals = tuple(seal for seal in self.seals if seal.round <= begun - game.in_round)
        comments = tuple((min(at, count), comment) for at, comment in self.comments)
        return replace(self, steps=steps, game=game, seals=seals, comments=comments)

    def save(self, path: str | PathLike[str]) -> None:
        write_atomically(Path(path), self.to_toml())

    def to_toml(self) -> str:
        opening = self.opening
        comments: dict[int, list[str]] = {}
        for at, comment in self.comments:
            comments.setdefault(at, []).append(printable(comment).replace("'''", "' ' '"))
        lines = [*comments.get(-1, []), f"format = {FORMAT}", f"game = {toml_value(opening.name)}"]
        if opening.dice_kind != "thrown":
            lines.append(f"dice = {toml_value(opening.dice_kind)}")
        lines += ["players = [", *(f"  {_player_toml(player)}," for player in opening.players), "]"]
        lines.append(f"rules = {_inline(opening.rules.written())}")
        if self.npcs:
            lines.append(f"npcs = {_inline({toml_value(name): style for name, style in self.npcs.items()})}")
        if self.seals:
            lines += ["seals = [", *(f"  {seal_toml(seal)}," for seal in self.seals), "]"]
        lines.append("steps = '''")
        for at, step in enumerate(self.steps):
            lines += [*comments.get(at, []), str(step)]
        return "\n".join([*lines, *comments.get(len(self.steps), []), "'''", ""])


def _inline(table: Mapping[str, str | int | bool]) -> str:
    return "{ " + ", ".join(f"{key} = {toml_value(value)}" for key, value in table.items()) + " }"


def _player_toml(player: Player) -> str:
    text = _inline({"name": player.name, "purse": format_amount(player.coin)})
    valuables = ", ".join(
        _inline({"name": v.name, "worth": format_amount(v.worth)}) for v in player.valuables
    )
    return f"{text.removesuffix(' }')}, valuables = [{valuables}] }}" if valuables else text


def load_record(path: str | PathLike[str]) -> Record:
    return read_record(read_text(Path(path)), str(path))


def read_record(text: str, source: str = "The record") -> Record:
    """Read a record and replay it strictly. BadFile names the line of the first fault."""
    document = Document(plain_lines(text), source)
    # A newer format may have keys that we do not know, so it is named before they are.
    check_format(document, document.data.get("format", FORMAT))
    data = document.known_keys(document.data, KEYS, "A record")
    check_format(document, data.get("format", FORMAT))
    opening = _opening(document, data)
    with document.blaming("npcs"):
        styles = table_of(data.get("npcs", {}), "npcs")
        npcs = {clean_name(name): clean_label(style, "An NPC's style") for name, style in styles.items()}
    with document.blaming("seals"):
        seals = read_seals(data.get("seals", []))
    with document.blaming("steps"):
        if not isinstance(lines := data.get("steps", ""), str):
            raise Unreadable("steps must be one text between ''' marks, with a step on each line.")
    head = re.split(r"""(?im)^\s*["']?steps["']?\s*=""", document.text, maxsplit=1)[0]
    comments = [(-1, comment.strip()) for comment in re.findall(r"(?m)^[ \t]*#.*", head)]
    game, steps = opening, list[Step]()
    for index, line in enumerate(map(str.strip, plain_lines(lines).split("\n"))):
        if line.startswith("#"):
            comments.append((len(steps), line))
        elif line:
            try:
                steps.append(read_step(line, game))
                game, _ = game.apply(steps[-1])
            except TavernError as error:
                possible = game.asked.possible()
                cause = (
                    f"{quoted(line, 200)} is refused. {str(error).removesuffix(possible).strip()} {possible}"
                )
                raise BadFile(source, document.line_within("steps", index), cause) from None
    seats = {game.bank.seat_of(name): style for name, style in npcs.items()}
    npcs = {game.players[seat].name: style for seat, style in seats.items() if seat is not None}
    return Record(
        opening=opening, steps=tuple(steps), game=game, npcs=npcs, seals=seals, comments=tuple(comments)
    )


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
    """A table of house rules under their usual names, each checked on its own line."""
    settings: dict[str, Any] = {}
    with document.blaming("rules"):
        for name, value in table_of(table, "rules").items():
            with document.blaming(name):
                rule = game.Rules.rule(name)
                rule.read(value)
                if rule.name in settings:
                    raise Unreadable(f"The house rule {rule.name} is set twice.")
                settings[rule.name] = value
    return settings


def _opening(document: Document, data: dict[str, Any]) -> Game:
    for key in ("game", "players"):
        if key not in data:
            raise BadFile(
                document.source, None, f'This is not a record: it has no "{key} = ..." at the top level.'
            )
    with document.blaming("game"):
        kind = find_game(str(data["game"]))
    with document.blaming("rules"):
        rules = kind.Rules().changed(rule_settings(document, data.get("rules", {}), kind))
    with document.blaming("dice"):
        dice = _dice_kind(data.get("dice", "thrown"))
    seats = kind.new((), rules).seats
    players: list[Player] = []
    names_before = 0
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
        valuable = document.known_keys(item, ("name", "worth"), "A valuable")
        if len(valuable) < 2:
            raise Unreadable('A valuable needs a name and a worth: { name = "silver ring", worth = "25gp" }.')
        valuables.append(Valuable(valuable["name"], parse_amount(valuable["worth"])))
    coin = parse_amount(keys["purse"]) if "purse" in keys else DEFAULT_PURSE
    return Player(keys.get("name", ""), coin, tuple(valuables))
