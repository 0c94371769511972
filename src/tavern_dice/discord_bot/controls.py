"""The controls under a table's message, and those behind More."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, ui

from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import Option, keeping
from tavern_dice.core.steps import Step, show_dice
from tavern_dice.discord_bot.contest_panels import contest_controls
from tavern_dice.discord_bot.items import Item, button, menu, seat_token, view_of
from tavern_dice.discord_bot.text import label
from tavern_dice.narration.board import board_for
from tavern_dice.narration.prompts import handy_amounts, offer
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.table.actions.autoplay import plays_by_itself
from tavern_dice.table.actions.moves import routine_step
from tavern_dice.table.actions.scene.agreements import first_unanswered
from tavern_dice.table.actions.turns import postable_moves
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Table, fingerprint
from tavern_dice.table.views.contest import contest_view

_STYLES = {"main": ButtonStyle.primary, "plain": ButtonStyle.secondary, "danger": ButtonStyle.danger}


def table_controls(table: Table, public_url: str | None) -> ui.View:
    game = table.game
    always = [button(table, "More…", "more")]
    if public_url:
        always.append(ui.Button(label="Watch in a browser", url=f"{public_url}/t/{table.id}#watch"))
    if table.settings.closed:
        return view_of(always)
    if table.settings.held:
        always.insert(0, button(table, "Go on", "go-on", style=ButtonStyle.success))
    if table.scene.options.cheating:
        always.insert(0, button(table, "Eyes only", "secrets"))
    if table.scene.open_accusation:
        return view_of([button(table, "Rule on it", "host", style=ButtonStyle.primary), *always])
    style = ButtonStyle.secondary if game.in_round else ButtonStyle.primary
    join = button(table, "Join", "join", style=style)
    answers = []
    if (request := first_unanswered(table)) and request.for_contest == game.in_play:
        answers = [button(table, word, word.lower(), str(request.id)) for word in ("Agree", "Decline")]
    if game.contest and (contest := contest_view(table)):
        return view_of(answers, *contest_controls(table, contest), always)
    if not game.in_round:
        words = "Next round" if game.rounds else "Start"
        start = [button(table, words, "move", "round", ButtonStyle.success)] if postable_moves(table) else []
        if table.challenge:
            mark = str(fingerprint(table.challenge))
            answers += [
                button(table, "Allow the challenge", "allow", mark),
                button(table, "No challenge", "forbid", mark),
            ]
        return view_of(answers, [*start, join, button(table, "Add an NPC", "npcs")], always)
    return view_of(*_moves(table), [button(table, "Hint", "hint"), join, *always])


def _moves(table: Table) -> list[list[Item]]:
    asked = table.game.pending()
    if plays_by_itself(table) or (table.settings.held and table.acts_alone(asked.player or "")):
        return []
    if asked.kind != "choice":
        words = f"Roll {asked.count}d{asked.sides}" if asked.kind == "roll" else "Spin the dagger"
        return [[button(table, words, "move", f"{asked.kind}s", ButtonStyle.primary)]]
    if keeps := keeping(asked):
        held = keeps.picks[-1]
        dice = [discord.SelectOption(label=str(face), value=f"{at} {face}") for at, face in enumerate(held)]
        keepable = board_for(table.game).handy_keeps(held)
        picks = {f"Keep {'all five' if pick == held else show_dice(pick)}": pick for pick in keepable}
        handy = [
            button(table, words, "move", Step(keeps.verb, dice=pick).move, _STYLES["main"])
            for words, pick in picks.items()
        ]
        return [handy, [menu(table, "Or pick the dice to keep", "keep", dice, most=len(dice))]]
    ranges = [option for option in asked.options if option.most]
    others = [item for option in asked.options if not option.most for item in _choices(table, option)]
    if routine_step(table) and (keep_on := words_for(table.game).keeping_on):
        others.append(button(table, keep_on.name, "move", keep_on.doing))
    return [others, *(list(_amounts(table, option)) for option in ranges)]


def _choices(table: Table, option: Option) -> Iterator[Item]:
    words = offer(table.game, option)
    for step in option.steps(None):
        text = f"{words.label}, re-roll a {step.dice[0]}" if step.dice else words.label
        yield button(table, text, "move", step.move, _STYLES[words.style])


def _amounts(table: Table, option: Option) -> Iterator[Item]:
    words = offer(table.game, option)
    name, style = words.name, ButtonStyle.success if words.style == "plain" else _STYLES[words.style]
    amounts = handy_amounts(table.game, option)
    # A raise of one copper is legal, but not worth a button while there are others.
    amounts = [amount for amount in amounts if amount > 1] or amounts
    for amount in sorted({*amounts[:3], amounts[-1]}):
        yield button(table, f"{name} {coin(amount)}", "move", f"{option.verb} {coin(amount)}", style)
    if option.least < option.most:
        yield button(table, f"{name}…", "ask", option.verb)


def npc_menu(table: Table) -> ui.View:
    regulars = [
        discord.SelectOption(label=r.name, value=r.style, description=r.manner.capitalize())
        for r in REGULARS.values()
    ]
    return view_of([menu(table, "Who sits down?", "npc", regulars)])


def more_controls(table: Table, caller: Caller) -> ui.View:
    """What one person may do besides moving."""
    anyones = [button(table, "House rules", "rules"), button(table, "Save the record", "record")]
    anyones += [button(table, "My evening", "evening")] if caller.seats else []
    if table.settings.closed:
        reopen = [button(table, "Open the table again", "reopen")] if caller.host else []
        return view_of([*anyones, *reopen])
    present = [s for s in table.seats.values() if s.name in table.playing or s.waiting is not None]
    if any(seat.name in caller.seats for seat in present):
        anyones.append(button(table, "Leave", "leave"))
    elif not caller.seats:
        anyones.append(button(table, "Join as a character…", "ask", "name"))
        anyones.append(button(table, "Watch with a purse", "watch"))
    if caller.seats:
        anyones += [
            button(table, "Wager, pay or lend…", "ask", "deal"),
            button(table, "My character…", "ask", "card"),
            button(table, "Challenge someone…", "ask", "challenge"),
        ]
    if not caller.host:
        return view_of(anyones)
    hosts = [button(table, "Add an NPC", "npcs"), button(table, "Change a purse or rule…", "ask", "change")]
    hosts += [button(table, "Behind the screen", "host"), button(table, "Save as a den", "den")]
    hosts.append(button(table, "Go on", "go-on") if table.settings.held else button(table, "Pause", "pause"))
    if not table.game.in_play:
        hosts.append(button(table, "Give the evening an end…", "ask", "end"))
        hosts.append(button(table, "Open a contest", "pastimes"))
        if (is_lively := table.game.rules.is_lively) is not None:
            hosts.append(
                button(table, "Play as written" if is_lively else "Play lively", "lively", str(not is_lively))
            )
    if table.game.pending().kind == "entries":
        hosts.append(button(table, "Enter someone", "entrants"))
    if table.game.in_play:
        words = f"Call off the {'contest' if table.game.contest else 'round'}"
        hosts.append(button(table, words, "move", "abandon", ButtonStyle.danger))
    else:
        hosts.append(button(table, "Close the table", "close", style=ButtonStyle.danger))
    staying = [seat.name for seat in present if not seat.leaving]
    names = [discord.SelectOption(label=label(name, 100), value=seat_token(name)) for name in staying]
    return view_of(anyones, hosts, [menu(table, "Remove a player", "remove", names)] if names else [])
