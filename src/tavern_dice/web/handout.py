"""A table's handout: one page to print and pass round."""

import re
from html import escape

from markdown_it import MarkdownIt

from tavern_dice.core.money import format_amount
from tavern_dice.narration.words import words_for
from tavern_dice.scene.cheating import fine
from tavern_dice.scene.drink import STRENGTHS
from tavern_dice.table.stored.state import Table

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="/static/art/icon.svg">
<link rel="stylesheet" href="/static/css/handout.css">
<main>
<h1>{title}</h1>
<blockquote>{read_aloud}</blockquote>
<div class="columns"><h2>How to play</h2>{how}<h2>What they say of it</h2><p>{lore}</p></div>
<h2>{here}</h2>
<ul class="house">{rules}</ul>
<footer>{credit}</footer>
</main>
</html>
"""


def handout(table: Table) -> str:
    game = table.game
    words = words_for(table.game)
    scene = table.scene
    sections = re.split(r"(?m)^## .*", words.how_to_play)
    rules = [game.rules.rule(name).tell(value) for name, value in game.rules.written().items()]
    if scene.options.cheating:
        rules.append(f"Cheating: allowed. A false accusation costs {format_amount(fine(game))}.")
    if scene.options.drink:
        rules.append(f"In the cup: {scene.options.drink}, of strength {STRENGTHS[scene.options.drink]}")
    return _PAGE.format(
        title=escape(game.title),
        read_aloud=escape(words.read_aloud),
        how=MarkdownIt().enable("table").render(sections[min(1, len(sections) - 1)]),
        lore=escape(words.lore),
        here=escape(f"House rules at {scene.den.name}" if scene.den else "House rules at this table"),
        rules="".join(f"<li>{escape(rule)}</li>" for rule in rules),
        credit=MarkdownIt().renderInline(sections[0].partition("\n")[2].strip()),
    )
