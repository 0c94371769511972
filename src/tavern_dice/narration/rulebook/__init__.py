"""Each game's rules page, as Markdown. The copies under docs/ are made from this."""

from importlib.resources import files
from typing import Any

from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import as_text


def rules_table(game: type[Game]) -> list[dict[str, Any]]:
    """The house rules as JSON, with their values under each preset."""
    written, friendly = game.Rules().written(), game.Rules.preset("friendly").written()
    return [
        {
            "name": name,
            "label": rule.about.label,
            "help": rule.about.help,
            "kind": rule.kind,
            "choices": rule.choices,
            "takes": rule.takes,
            "default": written[name],
            "friendly": friendly[name],
        }
        for name, rule in game.Rules.catalogue().items()
    ]


def rules_page(game: type[Game]) -> str:
    pages = [(files(__name__) / f"{name}.md").read_text("utf-8") for name in (game.name, "coin")]
    lines = [
        "## House rules",
        "",
        "These are ours too. A record that leaves one out gets the value *as written*. "
        "New tables start from the *friendly* preset, which differs only where shown.",
        "",
    ]
    for rule in rules_table(game):
        default, friendly = as_text(rule["default"]), as_text(rule["friendly"])
        values = f"As written: `{default}`{f'; friendly: `{friendly}`' if friendly != default else ''}."
        lines.append(f"- `{rule['name']}`: {rule['help']} Takes {rule['takes']}. {values}")
    return "\n".join([*pages, *lines, ""])
