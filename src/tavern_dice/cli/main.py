"""Choosing a command. Each lives in its own module, as `command`, and only the one asked for is loaded."""

import io
import re
import sys
import warnings
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand

from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.errors import NotUnicode, TavernError

COMMANDS = {
    "serve": "Open a table in the browser. This is what plain tavern-dice does.",
    "play": "Play in this terminal, with tavern regulars or friends.",
    "replay": "Check a record and tell its story.",
    "referee": "Keep the turns and the pot for a game rolled in chat.",
    "discord": "Run the Discord bot.",
    "pocket": "Write a static site that plays on one device, offline.",
    "verify": "Check that a record's dice were fairly thrown.",
    "backup": "Copy the tables' database, even while it is in use.",
    "advise": "Weigh the choice at the end of a record, or answer a quick question.",
    "odds": "Print a game's exact odds.",
    "simulate": "Play many rounds, to see what house rules and NPCs do.",
    "hand": "Name a Knucklebones hand.",
    "rules": "Show how to play a game, and its house rules.",
}
REFUSED = 2


class _Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        """Without the Python type that Typer prints beside each argument."""
        return re.sub(r"(?m)^(  \S+) <[\w\[\] ]+>", r"\1", super().get_help(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Without the braces and brackets that Typer adds, or its dots where the words make up one value."""
        arguments = [param for param in self.params if isinstance(param, TyperArgument)]
        names = [((argument.metavar or "").strip("[]"), argument.required) for argument in arguments]
        return ["[OPTIONS]", *(name if required else f"[{name}]" for name, required in names)]


def _app(chosen: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "token_normalize_func": lambda word: word.lower().replace("_", "-"),
        },
    )

    @app.callback(invoke_without_command=True)
    def tavern_dice(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
        """Play, referee and understand Devil Fives and Knucklebones."""
        if version:
            from importlib.metadata import version as installed

            print(f"tavern-dice {installed('tavern-dice')}")
            raise typer.Exit

    for name, summary in COMMANDS.items():
        command = (
            import_module(f"tavern_dice.cli.commands.{name}").command if name == chosen else lambda: None
        )
        app.command(name, short_help=summary, cls=_Command)(command)
    return app


def _forgive_encodings() -> None:
    """A console that cannot show a name shows its escapes instead of ending the game."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _warn_plainly() -> None:
    """A warning about someone's file is for them, and needs no line of our source."""
    usual = warnings.formatwarning

    def worded(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> str:
        return f"{message}\n" if category is NotUnicode else usual(message, category, *place, **more)

    warnings.formatwarning = worded


def main() -> None:
    _warn_plainly()
    _forgive_encodings()
    arguments = sys.argv[1:] or ["serve"]
    try:
        chosen = next((word.lower() for word in arguments if not word.startswith("-")), "")
        with using(STANDARD):
            _app(chosen)(arguments, prog_name="tavern-dice")
    except TavernError as error:
        print(error, file=sys.stderr)
        sys.exit(REFUSED)
