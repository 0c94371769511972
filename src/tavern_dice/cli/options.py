"""Options that several commands share."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coinage import NAMED
from tavern_dice.core.errors import TavernError, Unreadable, listed
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules, Rule
from tavern_dice.parsing.coins import EXAMPLE
from tavern_dice.parsing.rules_file import load_rules
from tavern_dice.registry import games
from tavern_dice.scene.den import SHIPPED, Den

GameName = Annotated[list[str], typer.Argument(metavar="GAME", help=f"{listed(games(), 'or')}.")]
RecordFile = Annotated[Path, typer.Argument(metavar="RECORD", help="A record file.")]


def option(metavar: str, help_: str, *names: str, **more: Any) -> Any:
    """An option that is None unless it is given."""
    return typer.Option(None, *names, metavar=metavar, help=help_, **more)


def switch(name: str, help_: str) -> Any:
    return typer.Option(False, name, help=help_)


GAME = typer.Argument(None, metavar="GAME", help=f"{listed(games(), 'or')}.")
JSON = switch("--json", "Print JSON.")
PURSE = option("AMOUNT", "Everyone's purse, if not 50gp.")
COINS = option("COINS", f"The setting's coins: {listed(NAMED, 'or')}, or your own, as in: {EXAMPLE}")
SEED = option("TEXT", "Make the dice and the NPCs repeatable.")
RECORD = option("FILE", "Where to save the game.")
PLUGIN = option("FILE.py", "Your own NPC: a file with choose(game, rng). Its style is FILE.")
DEN = option("FILE", f"A prepared scene: a den's file, or one of {listed(SHIPPED, 'or')}.")
DATA = option("DIR", "Where tables are kept.")
DATABASE = option("URL", "A postgresql:// address, instead of SQLite.", envvar="TAVERN_DICE_DATABASE")
RESUMED = "A resumed game keeps its own coins, players and rules. Change the last two between rounds."


class RuleOptions(Struct, frozen=True):
    """The house rules that a command was given."""

    preset: str | None
    file: Path | None
    flags: dict[str, object]

    def refuse_with(self, others: Iterable[object], why: str) -> None:
        """For a game that has its own rules already."""
        if self.flags or any(given is not None for given in (self.preset, self.file, *others)):
            raise TavernError(why)

    def over(self, den: Den) -> Den:
        """The den, with these rules in place of its own."""
        kind = games()[den.game]
        if self.preset is not None:
            return replace(den, rules=self.of(kind).written())
        given = {
            kind.Rules.rule(name).name
            for name in {**self.flags, **(load_rules(self.file, kind) if self.file else {})}
        }
        return replace(
            den, rules=den.rules | {n: v for n, v in self.of(kind).written().items() if n in given}
        )

    def of(self, game: type[Game]) -> HouseRules:
        """The preset, under the file, under the flags."""
        for name in self.flags:
            if name not in game.Rules.catalogue():
                raise Unreadable(f"{_flag(name)} is not a house rule of {game.title}.")
        settings = load_rules(self.file, game) if self.file else {}
        return game.Rules.preset(self.preset or "friendly", settings | self.flags)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _rule_option(rule: Rule) -> tuple[object, object]:
    titles = [game.title for game in games().values() if rule.name in game.Rules.catalogue()]
    help_ = f"{'Any game' if len(titles) == len(games()) else listed(titles)}: {rule.about.help}"
    flag = _flag(rule.name)
    if rule.kind == "switch":
        return bool | None, typer.Option(None, f"{flag}/--no-{flag[2:]}", help=help_)
    return str | None, option("|".join(map(str, rule.choices)) or "AMOUNT", help_, flag)


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for every house rule. They arrive together, as its first argument."""
    rules = {name: rule for game in games().values() for name, rule in game.Rules.catalogue().items()}
    added = {
        "preset": (
            str | None,
            option("NAME", "The house rules to start from: friendly, lively or as-written."),
        ),
        "rules_file": (Path | None, option("FILE", "House rules from a TOML file.", "--rules")),
        **{name: _rule_option(rule) for name, rule in rules.items()},
    }

    def run(preset: str | None, rules_file: Path | None, **given: object) -> None:
        flags = {name: value for name in rules if (value := given.pop(name)) is not None}
        command(RuleOptions(preset, rules_file, flags), **given)

    _, *parameters = signature(command).parameters.values()
    parameters += [
        Parameter(n, Parameter.KEYWORD_ONLY, default=d, annotation=t) for n, (t, d) in added.items()
    ]
    run.__dict__["__signature__"], run.__doc__ = Signature(parameters), command.__doc__
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run
