"""`tavern-dice hand`."""

import json

import typer

from tavern_dice.cli.options import JSON
from tavern_dice.cli.terminal.dice_art import big_dice
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.core.steps import show_dice
from tavern_dice.games.knucklebones.hands import SIDES, rank_hand
from tavern_dice.kits.knucklebones.hand_names import hand_name
from tavern_dice.parsing.faces import read_faces
from tavern_dice.registry import find_game


def command(
    dice: list[str] = typer.Argument(
        metavar="DICE", help="Five d10, as in: 1 5 5 7 9, or a pasted roll in quotes."
    ),
    as_json: bool = JSON,
) -> None:
    """Name a Knucklebones hand, and show what its wilds play as."""
    faces = read_faces(" ".join(dice), SIDES)
    hand = rank_hand(faces)
    if as_json:
        print(json.dumps({"category": hand.category, "plays": hand.plays}))
        return
    screen = Screen()
    screen.say(big_dice(find_game("knucklebones"), faces, screen.unicode, hand.wilds))
    screen.say(f"{hand_name(hand)}. It plays as {show_dice(hand.plays)}.")
