"""The slash commands. Each house rule becomes an option, from its one definition."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Literal, get_args

import discord
from discord import app_commands

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.coinage import NAMED
from tavern_dice.core.coins import using
from tavern_dice.core.errors import IllegalStep, TavernError
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import PRESETS, Rule
from tavern_dice.core.money import parse_amount
from tavern_dice.parsing.coins import EXAMPLE, read_coins
from tavern_dice.parsing.text_files import decode
from tavern_dice.records.record import Record
from tavern_dice.scene.den import SHIPPED, Den, Drink
from tavern_dice.scene.den_file import MAX_CHARACTERS, read_den, shipped_den
from tavern_dice.scene.den_scaling import in_coins
from tavern_dice.table.actions import seats, settings
from tavern_dice.table.actions.scene import cheating_and_drink
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller

Options = dict[str, Any]
Command = app_commands.Command[Any, ..., None]


def _one_of(choices: tuple[str | int, ...]) -> Any:
    return Literal[choices]


_COINS_HELP = f"{', '.join(NAMED).capitalize()}, or your own, as in: {EXAMPLE}"
_OPTIONS: dict[str, tuple[Any, str]] = {
    "name": (str, "Your character's name, if not your nickname."),
    "npcs": (app_commands.Range[int, 0, 9], "How many NPCs sit down."),
    "preset": (_one_of(PRESETS), "The house rules to start from; friendly unless you say."),
    "purse": (str, "The play money that everyone starts with."),
    "coins": (str, _COINS_HELP),
    "seated": (bool, "False to run the table without playing."),
    "coach": (bool, "False to have hints explain the rule, and never name the best move."),
    "timer": (int, "Seconds for a turn, after which the cheapest move is made."),
    "cheating": (bool, "True to let players cheat, notice and accuse."),
    "drink": (_one_of(get_args(Drink)), "What is in the cup, for drink that tells on the characters."),
}


def _option(rule: Rule) -> tuple[Any, str]:
    kind = {"switch": bool, "amount": str}.get(rule.kind) or _one_of(rule.choices)
    return kind, rule.about.help


def opening_command(
    game: type[Game], run: Callable[[discord.Interaction, type[Game], Options], Awaitable[None]]
) -> Command:
    options = _OPTIONS | {name: _option(rule) for name, rule in game.Rules.catalogue().items()}

    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        await run(interaction, game, {name: value for name, value in given.items() if value is not None})

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    first = inspect.Parameter("interaction", kind, annotation=discord.Interaction)
    rest = [inspect.Parameter(name, kind, default=None, annotation=t) for name, (t, _) in options.items()]
    callback.__dict__["__signature__"] = inspect.Signature([first, *rest])
    app_commands.describe(**{name: words for name, (_, words) in options.items()})(callback)
    return app_commands.command(name=game.name, description=f"Open a table of {game.title}.")(callback)


def den_command(
    run: Callable[[discord.Interaction, Callable[[], Awaitable[Den]], Options], Awaitable[None]],
) -> Command:
    @app_commands.command(name="den", description="Open a prepared scene.")
    @app_commands.describe(
        den="One of those that ship.",
        file="Or your own den's file.",
        seated="True to play as well.",
        coins=_COINS_HELP,
    )
    @app_commands.choices(
        den=[app_commands.Choice(name=name.replace("-", " "), value=name) for name in SHIPPED]
    )
    async def den(
        interaction: discord.Interaction,
        den: str = "",
        file: discord.Attachment | None = None,
        seated: bool = False,
        coins: str = "",
    ) -> None:
        notices: list[str] = []

        async def chosen() -> Den:
            written = await as_written()
            return in_coins(written, read_coins(coins)) if coins else written

        async def as_written() -> Den:
            if file is None:
                if shipped := shipped_den(den):
                    return shipped
                raise TavernError("Choose a den, or attach the file of one.")
            if file.size > 4 * MAX_CHARACTERS:
                raise TavernError("That file is too large to be a den.")
            decoded = await asyncio.to_thread(decode, await file.read())
            notices.append(decoded.notice())
            return await asyncio.to_thread(read_den, decoded.text, file.filename)

        await run(interaction, chosen, {"seated": seated})
        for notice in filter(None, notices):
            await interaction.followup.send(notice, ephemeral=True)

    return den


def empty_record(game: type[Game], options: Options) -> Record:
    settings = {name: options[name] for name in game.Rules.catalogue() if name in options}
    with using(read_coins(options.get("coins"))):
        return Record.begin(game.new((), game.Rules.preset(options.get("preset", "friendly"), settings)))


def set_up(draft: Draft, host: Caller, options: Options, seat_host: Callable[[], object]) -> None:
    purse = parse_amount(options["purse"]) if "purse" in options else None
    settings.set_options(draft, host, timer=options.get("timer"), purse=purse)
    draft.set_settings(coach=options.get("coach", True) and has_solver(draft.table.game))
    scene: dict[str, object] = {name: options[name] for name in ("cheating", "drink") if name in options}
    cheating_and_drink.set_scene(draft, host, scene)
    if options.get("seated", True):
        seat_host()
    for _ in range(options.get("npcs", 0)):
        if draft.table.spare_seats < 1:
            raise IllegalStep(f"That is too many NPCs for {draft.table.game.seats} seats.")
        seats.add_npc(draft, host)
