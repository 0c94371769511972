"""The scene at a terminal, which is the game master's screen: its secrets, rulings and agreements."""

from collections.abc import Iterable

from tavern_dice.cli.terminal.screen import Screen
from tavern_dice.cli.terminal.show import columns
from tavern_dice.core.errors import TavernError
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import request_words
from tavern_dice.records.record import Record
from tavern_dice.scene.characters import TOTALS, whole_number
from tavern_dice.scene.cheating import attempt_words, tell_words, why_caught
from tavern_dice.scene.consequences import Ruling
from tavern_dice.scene.den import Den
from tavern_dice.scene.state import Accusation, Attempt, AttemptsRevealed, Tell
from tavern_dice.scene.summaries import summaries
from tavern_dice.scene.wagering import fair_odds
from tavern_dice.table.actions.scene import accusations, requests
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals, givers_in, yet_to_agree
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST
from tavern_dice.table.stored.state import Request, Table
from tavern_dice.table.views.evening import end_view
from tavern_dice.table.views.scene import secrets_of

_RULINGS: dict[str, Ruling] = {"": "dice", "caught": "caught", "nothing": "cleared", "drop": "dropped"}
_SECRET = "blue"


def show_den(screen: Screen, den: Den) -> None:
    screen.say(den.read_aloud, "italic")
    for words in filter(None, (den.hook, den.notes)):
        screen.say(f"For the game master: {words}", _SECRET)


def show_secrets(screen: Screen, table: Table, changes: Iterable[object]) -> None:
    for change in changes:
        if isinstance(change, Attempt):
            screen.say(f"  (In secret: {attempt_words(change)})", _SECRET)
        elif isinstance(change, Tell):
            screen.say(f"  (For {change.to} only: {tell_words(change)})", _SECRET)
        elif isinstance(change, AttemptsRevealed):
            screen.say(columns([line] for line in secrets_of(table).attempts or ["Nobody has tried."]))
        elif isinstance(change, Accusation) and (why := why_caught(table.scene, change, table.rounds_begun)):
            screen.say(f"  (For {change.accused} only: {why})", _SECRET)


def show_end(screen: Screen, table: Table) -> None:
    if end := end_view(table):
        prize = f" The prize is {end.prize}." if end.prize and not end.champion else ""
        screen.say(f"{end.progress}{prize}", "bold")


def show_summaries(screen: Screen, table: Table, record: Record) -> None:
    for summary in summaries(record, table.scene):
        if not table.seat(summary.name).npc:
            screen.say(f"\n{summary.name}, for your sheet:", "bold")
            screen.say(columns(summary.lines))


def ask_for_ruling(screen: Screen, draft: Draft) -> None:
    secrets = secrets_of(draft.table)
    screen.say(f"  (In secret: {secrets.check})", _SECRET)
    by_dice = "caught" if secrets.finds else "nothing is found"
    screen.say(
        f"Press Enter to go by the dice ({by_dice}). Or type caught, nothing, drop, or a total of your own. "
        'Add "only" to skip the penalty.'
    )
    while True:
        word, _, only = screen.ask("Your ruling >").lower().partition(" ")
        try:
            if word in _RULINGS and not only:
                accusations.rule(draft, HOST, _RULINGS[word])
            elif word in ("caught", "nothing") and only == "only":
                accusations.rule(draft, HOST, "caught-only" if word == "caught" else "cleared-only")
            elif word[-1:].isdecimal() and not only:
                accusations.rule(draft, HOST, "dice", whole_number(word, TOTALS, "A total"))
            else:
                raise TavernError(
                    "The accusation comes first. Press Enter, or type caught, nothing, drop or a total."
                )
        except TavernError as error:
            screen.say(str(error), "yellow")
        else:
            return


def propose(draft: Draft, step: Step) -> None:
    """The people here agree by typing it. An NPC makes up its own mind about a wager."""
    step = requests.checked_dealing(draft.table, step)
    people = [name for name in givers_in(step) if not draft.table.acts_alone(name)]
    requests.propose(draft, HOST, step, people[0] if people and step.verb == "wagers" else None)
    request = next(request for request in draft.table.requests if request.step == step)
    if step.verb != "wagers" or len(people) != 1:
        requests.give_answer(draft, request, True, None)


def show_odds(screen: Screen, table: Table, step: Step) -> None:
    screen.say(
        fair_odds(game_after_agreed_deals(table), table.styles, requests.checked_dealing(table, step)), "dim"
    )


def ask_for_agreement(screen: Screen, draft: Draft, request: Request) -> None:
    name = next(iter(yet_to_agree(request)), None)
    words = request_words(draft.table.game, request.step)
    agrees = screen.confirm(f"Proposed: {words} {f'Does {name} agree' if name else 'Allow it'}?")
    requests.give_answer(draft, request, agrees, None if agrees else name)
