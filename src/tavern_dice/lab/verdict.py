"""What a run comes to, in plain words."""

from msgspec import Struct

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import listed
from tavern_dice.core.money import format_amount
from tavern_dice.lab.measures import EVERYONE, PARTY
from tavern_dice.lab.plan import ROUNDS_AN_HOUR
from tavern_dice.lab.report import Run, is_clear, label
from tavern_dice.lab.tally import Estimate
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.den import Den

_WORTH_TELLING = 0.05


class Verdict(Struct, frozen=True):
    sentences: list[str]
    assumes: str


def verdict(runs: list[Run]) -> Verdict:
    run = runs[0]
    sentences = _of_a_den(run, run.plan.den) if run.plan.den else _of_the_regulars(run)
    return Verdict(sentences + (_compared(*runs) if len(runs) > 1 else []), _assumes(run))


def _about(copper: float) -> str:
    """In the largest coin that it comes to, since a simulation knows no better."""
    size = abs(copper)
    unit = next((coin.worth for coin in coins_in_use().written if size >= 2 * coin.worth), 1)
    return format_amount(int(float(f"{round(size / unit):.2g}")) * unit)


def _often(share: float, occasion: str) -> str:
    if not 0.01 <= share <= 0.95:
        return "hardly ever" if share < 0.5 else f"nearly every {occasion}"
    if share > 0.55:
        return f"{round(10 * share)} {occasion}s in 10"
    return f"one {occasion} in {round(1 / share)}"


def _outlook(net: Estimate, rounds: int = 1) -> str:
    if not is_clear(net) and net.low is not None:
        return "to come out about even"
    return f"to {'win' if net.mean > 0 else 'lose'} {_about(net.mean * rounds)}"


def _span(run: Run) -> str:
    length = run.plan.length
    return (
        f"Over an hour, about {length} rounds"
        if length == ROUNDS_AN_HOUR
        else f"Over an evening of {length} rounds"
    )


def _of_a_den(run: Run, den: Den) -> list[str]:
    results = run.results
    if PARTY not in results["evening_net"]:
        return ["That is too few rounds to make up one evening."]
    said = [f"{_span(run)}, the party can expect {_outlook(results['evening_net'][PARTY])}."]
    if run.bad_evening < 0:
        said.append(f"One evening in ten they lose {_about(run.bad_evening)} or more.")
    if run.rounds < 0.8 * run.plan.rounds:
        said.append(
            f"Play often ends sooner: after {round(run.rounds / run.plan.evenings)} rounds, on average."
        )
    for group, fate in (("cleaned_out", "cleaned out"), ("under", "under the table")):
        alike: dict[str, list[str]] = {}
        for name, found in sorted(results[group].items(), key=lambda item: -item[1].mean):
            if found.mean >= _WORTH_TELLING:
                alike.setdefault(_often(found.mean, "time"), []).append(name)
        said += [
            f"{listed(names)} {'are each' if names[1:] else 'is'} {fate} {often}."
            for often, names in alike.items()
        ]
        said += [f"Hardly anyone is ever {fate}."] if results[group] and not alike else []
    for name, gain in results["cheating"].items():
        worth = f"is worth {_about(gain.mean)} to" if gain.mean > 0 else f"costs {_about(gain.mean)} for"
        worth = worth if is_clear(gain) else "makes no clear difference to"
        said.append(
            f"Cheating {worth} {name}, who is caught {_often(results['caught'][name].mean, 'evening')}."
        )
    if not den.cheating and (cheats := [npc.name for npc in den.npcs if npc.character.cheats]):
        said.append(f"Cheating is not allowed in this den, so {listed(cheats)} will never try it.")
    return said


def _of_the_regulars(run: Run) -> list[str]:
    results, length, opener = run.results, run.plan.length, words_for(run.plan.game).opener
    worst, *rest = sorted(results["npc_net"].items(), key=lambda item: item[1].mean)
    ends = [
        f"{label('npc_net', style)} can expect {_outlook(net, length)}" for style, net in (*rest[-1:], worst)
    ]
    said = [f"{_span(run)}, {', and '.join(ends)}."]
    if dry := results["broke"].get(EVERYONE):
        often = f"runs dry {_often(dry.mean, 'evening')}" if dry.mean >= 0.01 else "hardly ever runs dry"
        said.append(f"A purse of {format_amount(run.plan.purse)} {often}.")
    edge = results["seat_net"][opener]
    worth = f"{'gains' if edge.mean > 0 else 'loses'} {_about(max(abs(edge.mean), 1))} a round by it"
    return [*said, f"The {opener} {worth if is_clear(edge) else 'has no clear edge'}."]


def _compared(first: Run, second: Run) -> list[str]:
    changes = []
    for group, name, what, more, less in (
        ("pot", "mean", "pots are", "larger", "smaller"),
        ("length", "steps", "rounds are", "longer", "shorter"),
        ("broke", EVERYONE, "purses run dry", "more often", "less often"),
    ):
        old, new = first.results[group].get(name), second.results[group].get(name)
        if old and new and is_clear(new.minus(old)):
            size = f"{abs(new.mean / old.mean - 1):.0%} " if old.mean and group != "broke" else ""
            changes.append(f"{what} {size}{more if new.mean > old.mean else less}")
    return [
        f"Under the other rules, {listed(changes) or 'pots, rounds and purses are not clearly different'}."
    ]


def _assumes(run: Run) -> str:
    plan, den = run.plan, run.plan.den
    said = [f"This is from {plan.evenings:,} simulated evening{'' if plan.evenings == 1 else 's'}."]
    if den is None:
        return " ".join([*said, "Nobody wagers or cheats."])
    purses = listed(f"{p.name} ({format_amount(den.player(p).coin)})" for p in den.party)
    ways = listed(dict.fromkeys(person.style for person in den.party))
    said.append(f"The party is {purses}, playing in the {ways} style.")
    if den.cheating and all(person.character.accuses is None for person in den.party):
        said.append("They accuse on every tell, and a cheat who is caught leaves.")
    if sharps := [p.name for p in (*den.npcs, *den.party) if regular_for(p.style).thinks]:
        said.append(
            f"The sharp is too slow to simulate, so a steady player stands in for {listed(sharps)}, who will do better."
        )
    return " ".join(
        [*said, "Dry purses are refilled." if plan.refills else "Nobody wagers, lends or buys back in."]
    )
