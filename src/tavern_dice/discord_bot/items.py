"""Buttons, menus and forms. Each carries all that it means in its id, so it works after a restart."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ButtonStyle, ui
from msgspec import Struct

from tavern_dice.discord_bot.text import label
from tavern_dice.table.keys import hash_key
from tavern_dice.table.stored.state import Table

Item = ui.Button[Any] | ui.Select[Any]

_PREFIX = "td1"
_ROW = 5


class Press(Struct, frozen=True):
    """What a control asks for. Old messages keep their ids, so change `_PREFIX` if this changes."""

    table: str
    moved: int
    """The moment of the game that it was offered for."""
    act: str
    what: str = ""

    def __str__(self) -> str:
        return f"{_PREFIX}:{self.table}:{self.moved}:{self.act}:{self.what}"

    @classmethod
    def read(cls, custom_id: str) -> "Press | None":
        match custom_id.split(":", 4):
            case [prefix, table, moved, act, what] if prefix == _PREFIX and moved.isdecimal():
                return cls(table, int(moved), act, what)
        return None


def button(
    table: Table, words: str, act: str, what: str = "", style: ButtonStyle = ButtonStyle.secondary
) -> Item:
    return ui.Button(label=label(words), style=style, custom_id=str(Press(table.id, table.moved, act, what)))


def menu(
    table: Table, words: str, act: str, options: list[discord.SelectOption], what: str = "", most: int = 1
) -> Item:
    press = Press(table.id, table.moved, act, what)
    return ui.Select(custom_id=str(press), placeholder=words, options=options[:25], max_values=most)


def view_of(*groups: Iterable[Item]) -> ui.View:
    """Each group starts a row of its own."""
    view, row = ui.View(timeout=None), 0
    for items in map(list, groups):
        for at, item in enumerate(items):
            item.row = row + at // _ROW
            view.add_item(item)
        row += -(-len(items) // _ROW)
    # Presses are routed by their ids. A live view would be kept in memory for every edit.
    view.stop()
    return view


def form(press: Press, title: str, question: str, example: str) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=str(press))
    box: ui.TextInput[Any] = ui.TextInput(
        label=question, placeholder=label(example, 100), custom_id="answer", max_length=200
    )
    modal.add_item(box)
    modal.stop()
    return modal


def seat_token(name: str) -> str:
    """Stands for a name in a menu, where a value may be shorter than a name."""
    return hash_key(name)[:16]
