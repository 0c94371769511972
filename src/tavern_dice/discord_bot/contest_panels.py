"""A contest on the table's message, and the private panels for opening one and betting on it."""

import discord
from discord import ButtonStyle, ui

from tavern_dice.core.money import format_amount as coin
from tavern_dice.discord_bot.items import Item, button, menu, seat_token, view_of
from tavern_dice.discord_bot.text import label, plain
from tavern_dice.table.actions.autoplay import plays_by_itself
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.contest import ContestView, EntrantView, contest_view, own_contest, pastime_views

_NAME = 30


def contest_lines(table: Table, contest: ContestView) -> list[str]:
    asked = table.game.pending()
    lines = [_entrant(contest, entrant, entrant.name == asked.player) for entrant in contest.entrants]
    if asked.kind == "entries":
        stake = f" Entering costs {coin(contest.stake)}." if contest.stake else ""
        return [f"{plain(contest.about, 200)}{stake}", *lines, "The game master begins it."]
    if asked.player is None:
        return [*lines, "The game master names the winner."]
    owed = (
        "is playing…"
        if plays_by_itself(table)
        else "is to check."
        if asked.kind == "check"
        else "is to choose."
    )
    return [*lines, f"{plain(contest.standing, 120)} **{plain(asked.player, _NAME)}** {owed}"]


def _entrant(contest: ContestView, entrant: EntrantView, is_acting: bool) -> str:
    notes = [
        "" if contest.shape == "called" else f"{entrant.modifier:+}",
        f"at {entrant.score}" if entrant.score else "",
        f"{coin(entrant.backing)} backing" if entrant.backing else "",
        "out" if entrant.out else "",
    ]
    return " · ".join(filter(None, [f"{'▶' if is_acting else '▫'} **{plain(entrant.name, _NAME)}**", *notes]))


def contest_controls(table: Table, contest: ContestView) -> list[list[Item]]:
    """Entries and bets go by the contest's number, so that one person's bet does not spoil another's press."""
    asked = table.game.pending()
    number = str(contest.number)
    if asked.kind == "entries":
        has_runners = any(entrant.runner for entrant in contest.entrants)
        entering = [] if has_runners else [button(table, "Enter", "enter", number, ButtonStyle.primary)]
        betting = [button(table, "Bet…", "bets", number)] if contest.entrants else []
        beginning = [button(table, "Begin", "begin", number, ButtonStyle.success)] if asked.options else []
        return [[*entering, *betting, *beginning]]
    if asked.kind == "winner":
        names = [
            discord.SelectOption(label=label(name, 100), value=seat_token(name)) for name in asked.targets
        ]
        return [[menu(table, "Who won?", "winner", names, number)]]
    if plays_by_itself(table):
        return []
    if asked.kind == "check":
        return [[button(table, "Roll the d20", "move", "checks", ButtonStyle.primary)]]
    return [[button(table, f"{dare.label} ({dare.meaning})", "move", dare.move) for dare in contest.dares]]


def pastimes_panel(table: Table, caller: Caller) -> tuple[str, ui.View]:
    caller.must_host()
    choices = [
        discord.SelectOption(
            label=label(each.name, 100), value=seat_token(each.name), description=label(each.about, 100)
        )
        for each in pastime_views(table)
    ]
    own = button(table, "With another stake, or your own…", "ask", "contest")
    return "Which contest?", view_of([menu(table, "Open it", "pastime", choices)], [own])


def entrants_panel(table: Table, caller: Caller) -> tuple[str, ui.View]:
    """For the game master to enter an NPC, or someone who is away."""
    caller.must_host()
    names = own_contest(table, caller).may_enter
    if not names:
        raise Refusal("stale", "Nobody else can enter.")
    choices = [discord.SelectOption(label=label(name, 100), value=seat_token(name)) for name in names]
    return "Who enters?", view_of([menu(table, "Enter them", "entrant", choices, str(table.contests_opened))])


def bets_panel(table: Table, caller: Caller) -> tuple[str, ui.View]:
    """One menu for each size of bet, with what it would pay on each entrant."""
    contest = contest_view(table)
    backable = {entrant for _, entrant in own_contest(table, caller).may_back}
    if contest is None or not backable:
        raise Refusal(
            "stale",
            "There is nobody whom you can back. "
            "You need a seat or a purse, two must have entered, and bets must be open.",
        )
    entrants = [entrant for entrant in contest.entrants if entrant.name in backable]
    menus = []
    for at, (amount, _) in enumerate(entrants[0].pays):
        choices = [
            discord.SelectOption(
                label=label(each.name, 100),
                value=seat_token(each.name),
                description=f"Pays {coin(each.pays[at][1])} so far",
            )
            for each in entrants
        ]
        menus.append([menu(table, f"Bet {coin(amount)} on…", "bet", choices, f"{contest.number} {amount}")])
    return "Later bets, and the NPCs', change what yours would pay.", view_of(*menus)
