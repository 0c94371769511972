"""`tavern-dice simulate`."""

import json
import secrets
import sys
from pathlib import Path

import msgspec
import typer
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from tavern_dice.cli import options
from tavern_dice.cli.options import RuleOptions, option, switch, with_rule_options
from tavern_dice.cli.terminal.dens import dens_of_a_night, load_den
from tavern_dice.cli.terminal.players import read_npc, read_player
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.core.coins import coins_in_use, use_from_now_on
from tavern_dice.core.errors import TavernError, counted, listed, printable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import PRESETS, HouseRules
from tavern_dice.core.money import parse_amount, usual_purse
from tavern_dice.core.names import clean_label, word_key
from tavern_dice.lab import report
from tavern_dice.lab.measures import GROUPS
from tavern_dice.lab.night import NightReport
from tavern_dice.lab.page import as_html
from tavern_dice.lab.plan import ROUNDS_AN_HOUR, Plan, usual_length
from tavern_dice.lab.report import Run
from tavern_dice.lab.runner import simulate, simulate_nights
from tavern_dice.lab.verdict import verdict
from tavern_dice.npcs.plugins import load_plugin
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.npcs.styles import find_style
from tavern_dice.parsing.coins import read_coins
from tavern_dice.parsing.rules_file import load_rules
from tavern_dice.parsing.steps import read_step
from tavern_dice.records.files import write_atomically
from tavern_dice.registry import find_game, games
from tavern_dice.scene.den import Den, Person

_USUAL_ROUNDS = 12_000
_USUAL_EVENINGS = 300
_USUAL_PLAYERS = 4
_MOST = 10**9
_INTERRUPTED = 130


@with_rule_options
def command(
    rule_options: RuleOptions,
    game: list[str] | None = options.GAME,
    den: str | None = options.DEN,
    rounds: int | None = option("N", "Play exactly N rounds, refilling dry purses.", min=1, max=_MOST),
    evenings: int | None = option("N", "Play N evenings, with no refills.", min=1, max=_MOST),
    nights: int | None = option(
        "N", "Play N nights on the town, starting from the --den.", min=1, max=100_000
    ),
    length: int | None = option("N", "Rounds in an evening, if not about 24.", min=1, max=10000),
    players: int | None = option("N", "Seats at the table, if not 4."),
    npc: list[str] | None = option(
        "STYLE",
        'A regular, random, all, or as in "Sal: 30gp; sharp". Repeat for more. Without it: all but the sharp.',
    ),
    player: list[str] | None = option(
        '"NAME[: PURSE]"', "One of the party, for a forecast. Repeat for more."
    ),
    plugin: list[Path] | None = options.PLUGIN,
    purse: str | None = options.PURSE,
    coins: str | None = options.COINS,
    versus: str | None = option("RULES", 'Compare with a preset, a rules file, or changes: "kickers=false".'),
    seed: str | None = options.SEED,
    workers: int | None = option("N", "Processes, if not one for each core.", min=1),
    as_json: bool = options.JSON,
    as_csv: bool = switch("--csv", "Print CSV."),
    html: Path | None = option("FILE", "Write a page with charts."),
) -> None:
    """Play many rounds among NPCs, under the friendly preset unless told otherwise, and report what happened."""
    if rounds and evenings:
        raise TavernError("Give --rounds or --evenings, not both.")
    if as_json and as_csv:
        raise TavernError("Give --json or --csv, not both.")
    if html and html.is_dir():
        raise TavernError(f"{printable(str(html))} is a folder. Give --html a file's name.")
    named, added = " ".join(game or []), [load_plugin(path) for path in plugin or []]
    if not (named or den):
        raise TavernError(f"Name a game, {listed(games(), 'or')}, or give a --den.")
    seed = secrets.token_hex(4) if seed is None else clean_label(seed, "A seed")
    use_from_now_on(read_coins(coins))
    prepared = load_den(den, named, rule_options, coins) if den else None
    if nights:
        others = (rounds, evenings, length, players, npc, player, plugin, purse, versus, as_csv, html)
        if not (den and prepared) or any(others):
            raise TavernError(
                "--nights needs a --den, and takes its players, purse and length from the dens."
            )
        _show_nights(
            simulate_nights(dens_of_a_night(prepared, Path(den).parent), nights, seed, workers), as_json
        )
        return
    coin = None if purse is None else parse_amount(purse)
    if den or player or any(":" in text for text in npc or []):
        base = prepared or rule_options.over(
            Den("", find_game(named).name, purse=usual_purse(), coins=coins_in_use())
        )
        cast = _cast(base if coin is None else replace(base, purse=coin), npc or [], player or [], players)
        plan = Plan.for_den(cast, evenings or _USUAL_EVENINGS, seed, length or ROUNDS_AN_HOUR)
    else:
        plan = _regulars(find_game(named), rule_options, npc, added, players, length, seed)
        plan = replace(plan, purse=usual_purse() if coin is None else coin)
    if rounds or evenings:
        plan = replace(plan, rounds=rounds or (evenings or 0) * plan.length, refills=bool(rounds))
    plan = replace(plan, plugins=tuple(plugin or ()))
    plan.check()
    plans = [plan]
    if versus is not None:
        plans.append(replace(plan, rules=_other_rules(plan, versus, rule_options)))
        plans[1].check()
    runs = _run(plans, workers)
    if html:
        write_atomically(html, as_html(runs))
    if as_json:
        print(json.dumps({"verdict": msgspec.to_builtins(verdict(runs)), **report.as_json(runs)}))
    elif as_csv:
        print(report.as_csv(runs), end="")
    elif html:
        _show_verdict(Screen(), runs)
        print(f"The report is in {printable(str(html))}")
    else:
        _show(runs)


def _cast(den: Den, npcs: list[str], party: list[str], seats: int | None) -> Den:
    """The den with more NPCs, and with this party in place of its own."""

    def person(text: str, npc: bool) -> Person:
        player, style = read_npc(text, den.purse) if npc else read_player(text, den.purse)
        known = None if npc else den.in_party(player.name)
        if known and ":" not in text:
            return known
        return Person(
            player.name, style or "steady", player.coin, player.valuables, (known or Person("")).character
        )

    named = [each for text in npcs for each in ([text] if ":" in text else text.split(","))]
    den = replace(den, npcs=(*den.npcs, *(person(text, True) for text in named)))
    den = replace(den, party=tuple(person(text, False) for text in party) or den.party)
    if seats is None:
        return den
    if seats < len(den.npcs) + max(1, len(den.party)) or seats > den.empty_game().most_seats:
        raise TavernError(f"{seats} players cannot be those who are named, and a party.")
    more = (Person(f"Player {n + 1}") for n in range(len(den.party), seats - len(den.npcs)))
    return replace(den, party=(*den.party, *more))


def _regulars(
    kind: type[Game],
    given: RuleOptions,
    npcs: list[str] | None,
    added: list[str],
    players: int | None,
    length: int | None,
    seed: str,
) -> Plan:
    rules, styles = given.of(kind), _styles(npcs, added)
    if players is None:
        listed_out = npcs and len(npcs) == len(styles) > 1
        players = min(len(styles), kind.new((), rules).seats) if listed_out else _USUAL_PLAYERS
    length = length or usual_length(max(players, 1))
    return Plan(
        game=kind, rules=rules, players=players, styles=styles, rounds=_USUAL_ROUNDS, length=length, seed=seed
    )


def _styles(npcs: list[str] | None, added: list[str]) -> tuple[str, ...]:
    if not npcs:
        return (*added, *(style for style, regular in REGULARS.items() if not regular.thinks))
    words = [word for text in npcs for word in text.split(",")]
    return tuple(s for word in words for s in (REGULARS if word_key(word) == "all" else [find_style(word)]))


def _other_rules(plan: Plan, versus: str, given: RuleOptions) -> HouseRules:
    if word_key(versus) in map(word_key, PRESETS):
        rules = replace(given, preset=versus).of(plan.game)
    elif Path(versus[:255]).is_file():
        rules = plan.rules.changed(load_rules(Path(versus), plan.game))
    elif "=" in versus:
        step = read_step(f"rules {versus}", plan.table())
        rules = plan.rules.changed(plan.rules.from_stored(step.rules))
    else:
        raise TavernError(
            f'{quoted(versus)} is not a preset, a rules file, or a change such as "change=false".'
        )
    if rules == plan.rules:
        raise TavernError(f"{quoted(versus)} changes no rule, so there is nothing to compare.")
    return rules


def _run(plans: list[Plan], workers: int | None) -> list[Run]:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Playing", total=sum(plan.evenings for plan in plans))
            return [simulate(plan, workers, lambda done: progress.advance(task, done)) for plan in plans]
    except KeyboardInterrupt:
        print("Stopped before the end, so there is no report.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None


def _show_nights(found: NightReport, as_json: bool) -> None:
    if as_json:
        print(json.dumps(msgspec.to_builtins(found)))
        return
    screen = Screen()
    screen.say(f"On {counted(found.nights, 'night')}, steady play with no loan won the prize of:", "bold")
    screen.say(columns(([name, f"{share:.0%}"] for name, share in found.prizes.items()), amounts=[1]))
    if found.minutes:
        screen.say(f"A finished night took about {found.rounds:.0f} rounds, or {found.minutes:.0f} minutes.")


def _show_verdict(screen: Screen, runs: list[Run]) -> None:
    plan, found = runs[0].plan, verdict(runs)
    screen.say((plan.den and plan.den.name) or plan.game.title, "bold underline")
    screen.say(" ".join(found.sentences), "bold")
    screen.say(f"{found.assumes}\n")


def _show(runs: list[Run]) -> None:
    screen, comparing = Screen(), len(runs) > 1
    _show_verdict(screen, runs)
    screen.say(report.heading(runs))
    for title, rules in report.rule_lines(runs):
        screen.say(f"{title}: {rules}")
    either_way = "±" if screen.unicode else "+-"
    key = " A * marks a difference larger than its interval." if comparing else ""
    screen.say(f"{either_way} gives the 95% confidence interval, given five evenings or more.{key}", "dim")
    for group, rows in report.groups(runs):
        title, unit = GROUPS[group]
        table = [["", "A", "", "B", "", "B less A", ""]] if comparing else []
        for name, estimates in rows:
            cells = [report.label(group, name)]
            for found in estimates[: len(runs)]:
                margin = report.margin_of_error(found, unit)
                mean = report.figure(found.mean, unit, group.endswith("_net"))
                cells += [mean, margin and either_way + margin]
            if comparing:
                change = estimates[-1]
                cells += [report.figure(change.mean, unit, True), "*" if report.is_clear(change) else ""]
            table.append(cells)
        screen.say(f"\n{title}", "bold")
        screen.say(columns(table, amounts=(1, 3, 5)))
