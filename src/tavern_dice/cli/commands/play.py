"""`tavern-dice play`: setting a game up."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tavern_dice.cli import options
from tavern_dice.cli.options import RuleOptions, option, switch, with_rule_options
from tavern_dice.cli.terminal.dens import load_den
from tavern_dice.cli.terminal.play_session import PlaySession
from tavern_dice.cli.terminal.players import seat_company
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.cli.terminal.screen import Screen, own_command
from tavern_dice.cli.terminal.show import columns
from tavern_dice.coach.solver import must_have_solver
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import TavernError, printable
from tavern_dice.core.game import Game
from tavern_dice.core.money import parse_amount, usual_purse
from tavern_dice.core.names import new_name
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.plugins import load_plugin
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.record_file import load_record
from tavern_dice.records.record import Record
from tavern_dice.referee.notes import is_refereed
from tavern_dice.registry import find_game, games

T = TypeVar("T")
_TABLE_SIZE = 4
_WHO = '"NAME[: PURSE; THING worth AMOUNT]"'


@with_rule_options
def command(
    rule_options: RuleOptions,
    game: list[str] | None = options.GAME,
    den: str | None = options.DEN,
    player: list[str] | None = option(
        _WHO, 'A person, as in "Ada: 3gp; silver ring worth 25gp". Repeat for more.'
    ),
    npc: list[str] | None = option(_WHO, 'An NPC; add a style as in "Grub: 9gp; reckless".'),
    npcs: int | None = option("N", "Seat this many regulars.", min=0, max=10),
    purse: str | None = options.PURSE,
    coins: str | None = options.COINS,
    real_dice: bool = switch("--real-dice", "Roll real dice, and type what came up."),
    seed: str | None = options.SEED,
    record: Path | None = options.RECORD,
    resume: bool = switch("--resume", "Go on with the last game, or with a FILE."),
    fast: bool = switch("--fast", "Do not pause between NPCs' moves."),
    coach: bool = switch("--coach", "Show win chances, allow hints, and review each round."),
    plugin: list[Path] | None = options.PLUGIN,
) -> None:
    """Play in this terminal. With no options, you sit down with three regulars under the friendly preset."""
    screen, named = Screen(paced=not fast), " ".join(game or [])
    for path in plugin or []:
        load_plugin(path)
    if resume:
        rule_options.refuse_with((den, player, npc, npcs, purse, coins), options.RESUMED)
        save = Save(record) if record else _saved(named)
        played = _resumed(save)
        use_from_now_on(played.game.coins)
        with save.held():
            PlaySession(screen, played, save, seed, real_dice, coach).run()
        return
    use_from_now_on(read_coins(coins))
    try:
        prepared = None if den is None else load_den(den, named, rule_options, coins)
        named = prepared.game if prepared else named
        kind = find_game(named) if named else _ask_game(screen)
        rules = rule_options.of(kind)
        save = Save.fresh(kind.name, record)
        coin = parse_amount(purse) if purse is not None else prepared.purse if prepared else usual_purse()
        people = player or [person.name for person in (prepared.party if prepared else ())]
        people = people or [_ask(screen, "Your name? [Stranger]", lambda n: new_name(n or "Stranger"))]
    except (EOFError, KeyboardInterrupt):
        screen.say()
        return
    if npcs is None:
        npcs = (
            _TABLE_SIZE - 1 if len(people) + len(npc or []) == 1 and not (prepared and prepared.npcs) else 0
        )
    empty = prepared.empty_game(len(people) + len(npc or []) + npcs) if prepared else kind.new((), rules)
    if real_dice:
        if empty.dice_kind == "loadable":
            raise TavernError("This den allows cheating, and for that the table must throw the dice.")
        empty = kind.new((), empty.rules, "real")
    opening = seat_company(empty, people, npc or [], npcs, coin, prepared)
    if len(opening.game.players) < 2:
        raise TavernError("A game needs two players. Add --player, --npc or --npcs.")
    if coach:
        must_have_solver(kind)
    with save.held():
        PlaySession(screen, opening, save, seed, real_dice, coach).run(prepared)


def _resumed(save: Save) -> Record:
    """Steps played here would be read from the chat again, or would put the chat out of turn."""
    record = load_record(save.path)
    if is_refereed(record):
        raise TavernError(
            f'{printable(str(save.path))} is a refereed game. To play it here, delete its "# referee" line. '
            "To go on refereeing it:\n"
            f"  {own_command()} referee {record.game.name} --resume --record {save.quoted_path}"
        )
    return record


def _saved(named: str) -> Save:
    """The word after `play` may name a game, for its latest save, or a file."""
    if not named:
        return Save.latest()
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
    numbered = {str(n): game for n, game in enumerate(games().values(), 1)}
    screen.say(columns([n, game.title, words_for(game).blurb] for n, game in numbered.items()))
    short = numbered | {game.name[0]: game for game in numbered.values()}
    return _ask(screen, "Game? [1]", lambda answer: short.get(answer.lower() or "1") or find_game(answer))
