"""The scene on Discord: what one person alone is shown, and the controls that go with it."""

import discord
from discord import ButtonStyle, ui

from tavern_dice.discord_bot.items import Item, button, menu, seat_token, view_of
from tavern_dice.discord_bot.text import label
from tavern_dice.narration.words import words_for
from tavern_dice.scene.characters import SKILLS
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.scene import OwnSeatView, Secrets, own_scene

_RULINGS = {"caught": "Caught", "cleared": "Nothing found", "dropped": "Let it drop"}


def secrets_panel(table: Table, caller: Caller) -> tuple[str, ui.View]:
    own = own_scene(table, caller)
    lines, rows = ["Only you can see this."], list[list[Item]]()
    for seat in own.seats[:1]:
        lines += seat.secrets or ["You have noticed nothing in this round."]
        rows += _cheating(table, seat)
        if suspects := [
            discord.SelectOption(label=label(n, 100), value=seat_token(n)) for n in seat.may_accuse
        ]:
            rows.append(
                [menu(table, "Accuse someone of cheating", "accuse", suspects, str(table.rounds_begun))]
            )
    return "\n".join(lines), view_of(*rows)


def _cheating(table: Table, seat: OwnSeatView) -> list[list[Item]]:
    """A menu of faces for each move that throws the dice at once."""
    game, asked = table.game, table.game.pending()
    if not seat.may_cheat or asked.player != seat.name or table.paused:
        return []
    moves = [step.move for step in asked.steps() if words_for(game).verbs[step.verb].rolls_at_once]
    faces = [discord.SelectOption(label=str(face)) for face in range(1, game.sides + 1)]
    moves = ["rolls"] if asked.kind == "roll" else moves
    return [[menu(table, f"Cheat: {move}, trying for a…", "cheat", faces, move)] for move in moves[:4]]


def host_panel(table: Table, caller: Caller) -> tuple[str, ui.View]:
    """A game master who also plays sees the secrets only by pressing for them."""
    caller.must_host()
    own, accusation = own_scene(table, caller), table.scene.open_accusation
    secrets = own.host.secrets if own.host else None
    lines = _secret_lines(secrets) if secrets else ["You are playing too, so the secrets are hidden."]
    rows = [[] if secrets else [button(table, "Show me the secrets", "look")]]
    if accusation:
        token = seat_token(accusation.accuser)
        rulings = [button(table, words, "rule", f"{token} {ruling}") for ruling, words in _RULINGS.items()]
        by_dice = button(table, "Go by the dice", "rule", f"{token} dice", ButtonStyle.primary)
        rows.append([by_dice, *rulings, button(table, "Type a total…", "ask", "total")])
    for card in [card for card in own.cards if not card.approved][:2]:
        lines.insert(0, f"{card.name} brings {card.words}.")
        what = f"{seat_token(card.name)} {card.mark}"
        rows.append(
            [
                button(table, f"Approve {card.name}", "approve", what),
                button(table, "Send back", "refuse", what),
            ]
        )
    return "\n".join(lines), view_of(*rows)


def _secret_lines(secrets: Secrets) -> list[str]:
    """The short facts come first, since long notes may not all fit in the message."""
    lines = [secrets.check, *secrets.this_round]
    prose = [secrets.hook, secrets.notes]
    for dossier in secrets.dossiers:
        character = dossier.character
        traits = [f"{skill.capitalize()} {getattr(character, skill):+}" for skill in SKILLS]
        traits += [f"cheats in {character.cheats:.0%} of rounds"] if character.cheats else []
        traits += [f"hides {thing.name}" for thing in character.hidden]
        lines.append(f"{dossier.name}: {', '.join(traits)}.")
        prose.append(character.notes and f"{dossier.name}: {character.notes}")
    return list(filter(None, lines + prose)) or ["There are no secrets at this table."]
