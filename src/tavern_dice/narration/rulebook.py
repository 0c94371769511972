"""Each game's rules page, as Markdown. The copies under docs/ are made from this."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import Written, as_text
from tavern_dice.narration.words import words_for


class RuleView(Struct, frozen=True):
    """A house rule, with its value under each preset."""

    name: str
    label: str
    help: str
    kind: Literal["amount", "switch", "choice"]
    choices: tuple[str | int, ...]
    takes: str
    default: Written
    friendly: Written
    words: dict[str, str]
    """What to show for each value that is a code word."""
    lively: Written


def rules_table(game: type[Game]) -> list[RuleView]:
    written, friendly = game.Rules.preset("as-written").written(), game.Rules.preset("friendly").written()
    lively = game.Rules.preset("lively").written()
    return [
        RuleView(
            name=name,
            label=rule.about.label,
            help=rule.about.help,
            kind=rule.kind,
            choices=rule.choices,
            takes=rule.takes,
            default=written[name],
            friendly=friendly[name],
            words=rule.about.words,
            lively=lively[name],
        )
        for name, rule in game.Rules.catalogue().items()
    ]


def _rates() -> str:
    """As in ": 1gp is 10sp, or 100cp"."""
    largest, *smaller = coins_in_use().written
    rates = [coin.counted(largest.worth // coin.worth) for coin in smaller if largest.worth % coin.worth == 0]
    return f": {largest.counted(1)} is {', or '.join(rates)}" if rates else ""


def rules_page(game: type[Game]) -> str:
    coin_rules = Path(__file__).with_name("coin.md").read_text("utf-8")
    pages = [words_for(game).how_to_play, coin_rules.format(rates=_rates())]
    lines = [
        "## House rules",
        "",
        "These are ours too. A record that leaves one out gets the value *as written*. "
        "New tables start from the *friendly* preset, which differs only where shown.",
        "",
    ]
    for rule in rules_table(game):
        default, friendly = as_text(rule.default), as_text(rule.friendly)
        values = f"As written: `{default}`"
        values += f"; friendly: `{friendly}`" if friendly != default else ""
        values += f"; lively: `{as_text(rule.lively)}`" if rule.lively != rule.friendly else ""
        lines.append(f"- **{rule.label}** (`{rule.name}`): {rule.help} Takes {rule.takes}. {values}.")
    return "\n".join([*pages, *lines, ""])
