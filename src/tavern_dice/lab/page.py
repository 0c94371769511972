"""The lab's findings as one HTML page that needs nothing else: no script, no font, no network."""

from html import escape
from importlib.resources import files

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.money import format_amount, format_average
from tavern_dice.lab import report
from tavern_dice.lab.measures import GROUPS
from tavern_dice.lab.report import Row, Run, figure, is_clear, label, margin_of_error
from tavern_dice.lab.tally import Estimate
from tavern_dice.lab.verdict import verdict


def as_html(runs: list[Run]) -> str:
    title = f"{runs[0].plan.game.title} in the lab"
    found = verdict(runs)
    style = (files("tavern_dice.lab") / "page.css").read_text("utf-8")
    rules = "".join(f"<p><b>{name}:</b> {escape(text)}</p>" for name, text in report.rule_lines(runs))
    usual = coins_in_use().usual.worth
    rate = f"{format_average(usual, 0)} is {format_amount(usual)}."
    bold = " A change in bold is larger than its interval." if len(runs) > 1 else ""
    charts = "\n".join(_chart(group, rows, len(runs)) for group, rows in report.groups(runs))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p class="verdict">{escape(" ".join(found.sentences))}</p>
<p>{escape(found.assumes)} {escape(report.heading(runs))}</p>
{rules}
<p class="quiet">Whiskers and ± give the 95% confidence interval. {rate}{bold}</p>
</header>
<main>
{charts}
</main>
</body>
</html>
"""


def _chart(group: str, rows: list[Row], runs: int) -> str:
    title, unit = GROUPS[group]
    shown = [found for row in rows for found in row.estimates[:runs]]
    ends = [end or 0 for found in shown for end in (found.mean, found.low, found.high)]
    least, most = min(0, *ends), max(0, *ends)
    lines = []
    for name, estimates in rows:
        bars = "".join(
            f'<div class="run">{f"<b>{letter}</b>" if runs > 1 else ""}{_bar(found, least, most, letter)}'
            f"<span>{figure(found.mean, unit, group.endswith('_net'))}"
            f"<small>{margin_of_error(found, unit) and ' ± '}{margin_of_error(found, unit)}</small></span></div>"
            for letter, found in zip("AB", estimates[:runs], strict=False)
        )
        change = ""
        if runs > 1:
            tag = "strong" if is_clear(estimates[-1]) else "small"
            change = f"<br><{tag}>change {figure(estimates[-1].mean, unit, signed=True)}</{tag}>"
        lines.append(f'<tr><th scope="row">{escape(label(group, name))}{change}</th><td>{bars}</td></tr>')
    return f"<section><h2>{title}</h2><table>\n" + "\n".join(lines) + "\n</table></section>"


def _bar(found: Estimate, least: float, most: float, letter: str) -> str:
    def x(value: float) -> float:
        return 1 + 98 * (value - least) / (most - least or 1)

    left, right = sorted((x(0), x(found.mean)))
    shapes = [
        f'<rect class="{letter}" x="{left:.2f}%" y="3" width="{right - left:.2f}%" height="14"/>',
        f'<line class="zero" x1="{x(0):.2f}%" x2="{x(0):.2f}%" y1="0" y2="20"/>',
    ]
    if found.low is not None and found.high is not None:
        low, high = f"{x(found.low):.2f}%", f"{x(found.high):.2f}%"
        shapes.append(f'<line x1="{low}" x2="{high}" y1="10" y2="10"/>')
        shapes += [f'<line x1="{end}" x2="{end}" y1="6" y2="14"/>' for end in (low, high)]
    return f'<svg height="20" aria-hidden="true">{"".join(shapes)}</svg>'
