"""The lab's findings, and their forms as JSON and CSV."""

import csv
import io
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from tavern_dice.coach.measures import Measures
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.money import format_amount, format_average
from tavern_dice.lab.measures import (
    BAND_NAMES,
    CLOSE,
    EVERYONE,
    FIRST_WINS,
    GROUPS,
    PARTY,
    PARTY_NETS,
    ROLLERS,
    Unit,
)
from tavern_dice.lab.plan import Plan
from tavern_dice.lab.tally import Estimate, Ratio, Tally
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.registry import kit_part

Results = dict[str, dict[str, Estimate]]


class Run(Struct, frozen=True):
    plan: Plan
    rounds: int
    """How many were played."""
    results: Results
    bad_evening: int = 0
    """In a den, the party's net in the best of the worst tenth of evenings."""


class Row(NamedTuple):
    name: str
    estimates: list[Estimate]
    """One for each run and then, if there are two, the second less the first."""


def sum_up(plan: Plan, tally: Tally) -> Run:
    seats = [*(player.name for player in plan.table().players), words_for(plan.game).opener]
    events = kit_part(plan.game.name, Measures).events
    names = [
        *seats,
        PARTY,
        *plan.styles,
        EVERYONE,
        *events,
        FIRST_WINS,
        ROLLERS,
        CLOSE,
        *BAND_NAMES,
        "steps",
        "choices",
        "mean",
    ]
    results = {
        group: {
            name: tally[group, name].estimate(unit == "share") for name in names if (group, name) in tally
        }
        for group, (_, unit) in GROUPS.items()
    }
    nets = sorted((int(net), ratio.samples) for (group, net), ratio in tally.items() if group == PARTY_NETS)
    counts = list(accumulate(count for _, count in nets))
    bad_evening = next(
        (net for (net, _), count in zip(nets, counts, strict=True) if 10 * count >= counts[-1]), 0
    )
    return Run(plan, tally.get(("pot", "mean"), Ratio()).y, results, bad_evening)


def groups(runs: list[Run]) -> Iterator[tuple[str, list[Row]]]:
    """The figures side by side, without the bands that no round fell into."""
    for group in GROUPS:
        rows = []
        for name in dict.fromkeys(name for run in runs for name in run.results[group]):
            # Only drinks can be missing from one run: where nobody drinks, there are none.
            found = [run.results[group].get(name, Estimate(0, 0, 0)) for run in runs]
            if group not in ("lengths", "pots") or any(estimate.mean for estimate in found):
                rows.append(Row(name, [*found, found[1].minus(found[0])] if len(found) > 1 else found))
        if rows:
            yield group, rows


def label(group: str, name: str) -> str:
    known = group in ("npc_net", "npc_wins", "broke", "lasts", "drinks") and name in REGULARS
    return f"{REGULARS[name].name} ({name})" if known else name


def heading(runs: list[Run]) -> str:
    plan = runs[0].plan
    rounds = " and ".join(dict.fromkeys(f"{run.rounds:,}" for run in runs))
    purses = "their own purses" if plan.den else f"purses of {format_amount(plan.purse)}"
    purses += ", refilled when dry" if plan.refills else ""
    return (
        f"{rounds} round{'' if rounds == '1' else 's'} among {plan.players} players, in evenings of {plan.length}, "
        f"with {purses}. Seed: {plan.seed}."
    )


def rule_lines(runs: list[Run]) -> list[tuple[str, str]]:
    """The first run's house rules, and what the second changes."""
    first, *others = [run.plan.rules.written() for run in runs]
    changes = [{name: value for name, value in rules.items() if value != first[name]} for rules in others]
    titles = ("A", "B changes") if others else ("Rules",)
    return [
        (title, ", ".join(f"{name}={as_text(value)}" for name, value in rules.items()))
        for title, rules in zip(titles, [first, *changes], strict=True)
    ]


def figure(value: float, unit: Unit, signed: bool = False) -> str:
    sign = "+" if signed else ""
    if unit == "copper":
        return format_average(value, signed=signed)
    if unit == "share":
        return f"{value:{sign}.{3 if 0 < abs(value) < 0.001 else 1}%}"
    return f"{value:{sign},.2f}"


def margin_of_error(estimate: Estimate, unit: Unit) -> str:
    """The longer side of the interval."""
    if estimate.low is None or estimate.high is None:
        return ""
    return figure(max(estimate.high - estimate.mean, estimate.mean - estimate.low), unit)


def is_clear(estimate: Estimate) -> bool:
    """Whether the interval leaves out zero."""
    return estimate.low is not None and estimate.high is not None and estimate.low * estimate.high > 0


def as_json(runs: list[Run]) -> dict[str, Any]:
    report, *others = (
        {
            "game": run.plan.game.name,
            "rounds": run.rounds,
            "evenings": run.plan.evenings,
            "length": run.plan.length,
            "refills": run.plan.refills,
            "players": run.plan.players,
            "npcs": run.plan.styles,
            "purse": run.plan.purse,
            "seed": run.plan.seed,
            "rules": run.plan.rules.written(),
            "results": run.results,
        }
        for run in runs
    )
    if others:
        report["versus"] = others[0]
        compared = groups(runs)
        report["difference"] = {group: {r.name: r.estimates[-1] for r in rows} for group, rows in compared}
    builtins: dict[str, Any] = msgspec.to_builtins(report)
    return builtins


def as_csv(runs: list[Run]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("rules", "group", "name", "unit", "mean", "low", "high"))
    for group, rows in groups(runs):
        for name, estimates in rows:
            # A spreadsheet would run a name that starts like a formula.
            cell = f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
            for rules, found in zip(("A", "B", "B less A"), estimates, strict=False):
                writer.writerow((rules, group, cell, GROUPS[group].unit, found.mean, found.low, found.high))
    return text.getvalue()
