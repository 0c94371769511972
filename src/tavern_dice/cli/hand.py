"""`tavern-dice hand`."""

import json
from typing import Annotated

import typer

from tavern_dice.games.knucklebones.hands import SIDES, rank_hand
from tavern_dice.records.faces import read_faces


def command(
    dice: Annotated[
        list[str],
        typer.Argument(metavar="DICE", help="Five d10, as in: 1 5 5 7 9, or a pasted roll in quotes."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Name a Knucklebones hand, and show what its wilds play as."""
    faces = read_faces(" ".join(dice), SIDES)
    hand = rank_hand(faces)
    if as_json:
        print(json.dumps({"category": hand.category, "plays": hand.plays}))
        return
    from tavern_dice.cli.dice_art import big_dice
    from tavern_dice.cli.screen import Screen
    from tavern_dice.core.steps import show_dice
    from tavern_dice.narration.hands import hand_name

    screen = Screen()
    screen.say(big_dice(faces, SIDES, screen.unicode, hand.wilds))
    screen.say(f"{hand_name(hand)}. It plays as {show_dice(hand.plays)}.")
