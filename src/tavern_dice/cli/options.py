"""Options that several commands share."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from tavern_dice.core.errors import Unreadable, listed
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules, Rule
from tavern_dice.parsing.rules_file import load_rules
from tavern_dice.registry import games

Command = TypeVar("Command", bound=Callable[..., None])

Preset = Annotated[
    str | None, typer.Option(metavar="NAME", help="The house rules to start from: friendly or as-written.")
]
RulesFile = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="House rules from a TOML file.")
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE.py", help="Your own NPC: a file with choose(game, rng). Its style is FILE."
    ),
]
GameName = Annotated[list[str], typer.Argument(metavar="GAME", help=f"{listed(games(), 'or')}.")]
Purse = Annotated[str | None, typer.Option(metavar="AMOUNT", help="Everyone's purse, if not 50gp.")]
Seed = Annotated[str | None, typer.Option(metavar="TEXT", help="Make the dice and the NPCs repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _parameter(rule: Rule) -> inspect.Parameter:
    titles = [game.title for game in games().values() if rule.name in game.Rules.catalogue()]
    help_ = f"{'Any game' if len(titles) == len(games()) else listed(titles)}: {rule.about.help}"
    flag = _flag(rule.name)
    annotation: Any
    if rule.kind == "switch":
        annotation = Annotated[bool | None, typer.Option(f"{flag}/--no-{flag[2:]}", help=help_)]
    else:
        metavar = "|".join(map(str, rule.choices)) or "AMOUNT"
        annotation = Annotated[str | None, typer.Option(flag, metavar=metavar, help=help_)]
    return inspect.Parameter(rule.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_rule_flags(command: Command) -> Command:
    """Give a command a flag for every house rule. They arrive in its `**flags`, None where not given."""
    own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
    rules = {name: rule for game in games().values() for name, rule in game.Rules.catalogue().items()}
    parameters = [*own, *map(_parameter, rules.values())]
    command.__dict__["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {p.name: p.annotation for p in parameters}
    return command


def house_rules(game: type[Game], preset: str, file: Path | None, flags: Mapping[str, object]) -> HouseRules:
    """The preset, under the file, under the flags."""
    given = {name: value for name, value in flags.items() if value is not None}
    for name in given:
        if name not in game.Rules.catalogue():
            raise Unreadable(f"{_flag(name)} is not a house rule of {game.title}.")
    return game.Rules.preset(preset, (load_rules(file, game) if file else {}) | given)
