"""`tavern-dice replay`."""

import json
import textwrap

from tavern_dice.cli.options import RecordFile, switch
from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import show_ledger
from tavern_dice.core.coins import use_from_now_on
from tavern_dice.core.errors import listed
from tavern_dice.core.money import format_amount
from tavern_dice.narration.story import narrate
from tavern_dice.parsing.record_file import load_record
from tavern_dice.records.ledger import ledger
from tavern_dice.records.record import Record


def command(record: RecordFile, as_json: bool = switch("--json", "Print the final state as JSON.")) -> None:
    """Check every step of a record, and tell the game as a story."""
    played = load_record(record)
    use_from_now_on(played.game.coins)
    if as_json:
        print(json.dumps(played.game.summary()))
    else:
        _tell(played)


def _tell(record: Record) -> None:
    screen, game = Screen(), record.game
    company = listed(f"{p.name} ({format_amount(p.worth)})" for p in record.opening.players)
    title = record.opening.title
    screen.say(f"{title}, with {company}." if company else f"{title}.", "bold")
    # Printed plainly: styling each line would make a long record several times slower to tell.
    wrapper = textwrap.TextWrapper(screen.console.width)
    for step, _, events in record.replay():
        if step.verb in ("round", "contest"):
            print()
        for line in narrate(events):
            print(line if len(line) <= wrapper.width else wrapper.fill(line))
    screen.say()
    if game.contest:
        screen.say(f"The record stops in the middle of {game.contest.name}.")
    elif game.in_round:
        screen.say(f"The record stops in mid-round, with {format_amount(game.pot)} in the pot.")
    if game.in_play:
        screen.say(game.pending().possible())
    show_ledger(screen, ledger(record))
