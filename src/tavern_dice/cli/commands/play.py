"""`tavern-dice play`: setting a game up."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from tavern_dice.cli.options import Plugins, Preset, Purse, RulesFile, Seed, house_rules, with_rule_flags
from tavern_dice.cli.terminal.play_session import PlaySession
from tavern_dice.cli.terminal.players import seat_company
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.coach.solver import solver_for
from tavern_dice.core.errors import TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.money import DEFAULT_PURSE, parse_amount
from tavern_dice.core.names import clean_name
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.plugins import load_plugin
from tavern_dice.parsing.record_file import load_record
from tavern_dice.registry import find_game, games

T = TypeVar("T")
_TABLE_SIZE = 4
_WHO = '"NAME[: PURSE; THING worth AMOUNT]"'


@with_rule_flags
def command(
    game: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]", help=f"{listed(games(), 'or')}.")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar=_WHO, help='A person, as in "Ada: 3gp; silver ring worth 25gp". Repeat for more.'
        ),
    ] = None,
    npc: Annotated[
        list[str] | None, typer.Option(metavar=_WHO, help='An NPC; add a style as in "Grub: 9gp; reckless".')
    ] = None,
    npcs: Annotated[
        int | None, typer.Option(min=0, max=10, metavar="N", help="Seat this many regulars.")
    ] = None,
    purse: Purse = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Roll real dice, and type what came up.")
    ] = False,
    seed: Seed = None,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to save the game.")] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last game, or with a FILE.")
    ] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Do not pause between NPCs' moves.")] = False,
    coach: Annotated[
        bool, typer.Option("--coach", help="Show win chances, allow hints, and review each round.")
    ] = False,
    plugin: Plugins = None,
    preset: Preset = None,
    rules_file: RulesFile = None,
    **flags: object,
) -> None:
    """Play in this terminal. With no options, you sit down with three regulars under the friendly preset."""
    screen, named = Screen(paced=not fast), " ".join(game or [])
    for path in plugin or []:
        load_plugin(path)
    if resume:
        if any(
            given is not None for given in (player, npc, npcs, purse, preset, rules_file, *flags.values())
        ):
            raise TavernError("A resumed game keeps its own players and rules. Change them between rounds.")
        save = Save(record) if record else _saved(named)
        PlaySession(screen, load_record(save.path), save, seed, real_dice, coach).run()
        return
    try:
        kind = find_game(named) if named else _ask_game(screen)
        rules = house_rules(kind, preset or "friendly", rules_file, flags)
        save = Save.fresh(kind.name, record)
        coin = DEFAULT_PURSE if purse is None else parse_amount(purse)
        people = player or [
            _ask(screen, "Your name? [Stranger]", lambda name: clean_name(name or "Stranger"))
        ]
    except (EOFError, KeyboardInterrupt):
        screen.say()
        return
    if npcs is None:
        npcs = _TABLE_SIZE - 1 if len(people) + len(npc or []) == 1 else 0
    opening = seat_company(kind, rules, "real" if real_dice else "thrown", people, npc or [], npcs, coin)
    if len(opening.game.players) < 2:
        raise TavernError("A game needs two players. Add --player, --npc or --npcs.")
    if coach:
        solver_for(kind)  # Refuses a game that has none.
    save.write(opening)
    PlaySession(screen, opening, save, seed, real_dice, coach).run()


def _saved(named: str) -> Save:
    """The word after `play` may name a game, for its latest save, or a file."""
    if not named:
        return Save.latest(None)
    try:
        game = find_game(named).name
    except TavernError:
        return Save(Path(named))
    return Save.latest(game)


def _ask(screen: Screen, prompt: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(screen.ask(prompt))
        except TavernError as error:
            screen.say(str(error), "yellow")


def _ask_game(screen: Screen) -> type[Game]:
    screen.say("Welcome to the tavern. What will you play?", "bold")
    screen.say(
        columns([str(n), game.title, words_for(game).blurb] for n, game in enumerate(games().values(), 1))
    )
    short = {key: game for n, game in enumerate(games().values(), 1) for key in (str(n), game.name[0])}
    return _ask(screen, "Game? [1]", lambda answer: short.get(answer.lower() or "1") or find_game(answer))
