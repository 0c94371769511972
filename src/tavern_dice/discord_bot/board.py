"""The words of the one message that shows a table."""

from itertools import takewhile

from tavern_dice.core.errors import counted, listed
from tavern_dice.core.events import ContestEnded, ContestOpened, RoundBegan, Won
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.pending import keeping
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Dice
from tavern_dice.discord_bot.contest_panels import contest_lines
from tavern_dice.discord_bot.text import MAX_CONTENT, length, plain
from tavern_dice.narration.board import Place, board_for
from tavern_dice.narration.prompts import offer, request_words, round_warning
from tavern_dice.narration.story import owing, valuable_name
from tavern_dice.narration.words import words_for
from tavern_dice.scene.characters import STATES
from tavern_dice.table.actions.autoplay import due, plays_by_itself
from tavern_dice.table.actions.scene.agreements import first_unanswered, yet_to_agree
from tavern_dice.table.stored.state import Table
from tavern_dice.table.views.contest import challenge_view, contest_view
from tavern_dice.table.views.evening import end_view
from tavern_dice.table.views.log import as_a_line
from tavern_dice.table.views.scene import scene_view

_NAME = 40
_STORY_LINES = 8
_FOR_SEATS = 800
_FOR_THE_SCENE = 400


def board(table: Table) -> str:
    game = table.game
    # A contest's entrants take the room of the seats.
    top = "\n".join([_heading(table), *([] if game.contest else _seats(table)), *_scene(table)])
    bottom = "\n".join(_prompt(table))
    room = MAX_CONTENT - length(top) - length(bottom) - 4
    story: list[str] = []
    latest = reversed(table.log[-_STORY_LINES:])
    for happening in takewhile(lambda past: not isinstance(past, RoundBegan | ContestOpened), latest):
        words = plain(as_a_line(happening, table.scene) or "", 400)
        quote = (
            f"> **{words}**"
            if isinstance(happening, Won | ContestEnded) and not game.in_round
            else f"> {words}"
        )
        room -= length(quote) + 1
        if room < 0:
            break
        story.insert(0, quote)
    return "\n\n".join(filter(None, (top, "\n".join(story), bottom)))


def _heading(table: Table) -> str:
    game, den = table.game, table.scene.den
    title = f"**{game.title}**{f' at {plain(den.name, _NAME)}' if den else ''}"
    title += " · cheating allowed" if table.scene.options.cheating else ""
    title += " · lively" if game.rules.is_lively else ""
    if game.contest:
        return f"{title} · **{plain(game.contest.name, _NAME)}**"
    if game.in_round:
        pot = words_for(game).pot.capitalize()
        return f"{title} · round {game.rounds + 1} · {pot} **{coin(game.pot)}**"
    played = f"{counted(game.rounds, 'round')} played" if game.rounds else "play money only"
    return f"{title} · {played}"


def _scene(table: Table) -> list[str]:
    watchers = [f"{p.name} {coin(p.coin)}" for p in table.game.players if _watches(table, p.name)]
    cards = [name for name, card in table.cards.items() if not card.held]
    end = end_view(table)
    lines = {
        "Tournament": end.progress if end else "",
        "Prize": end.prize if end and not end.champion else "",
        "At stake": "; ".join(stake.words for stake in scene_view(table).stakes),
        "Debts": "; ".join(map(owing, table.game.bank.debts)),
        "Watching": ", ".join(watchers),
        "Characters for the game master to approve": ", ".join(cards),
    }
    told = "\n".join(f"{heading}: {words}" for heading, words in lines.items() if words)
    return [plain(told, _FOR_THE_SCENE)] if told else []


def _watches(table: Table, name: str) -> bool:
    return table.seat(name).watcher and name != table.scene.house


def _dice(dice: Dice) -> str:
    return " ".join(f"` {face} `" for face in dice)


def _seats(table: Table) -> list[str]:
    game = table.game
    players = [player for player in game.players if player.in_game]
    rows = [_seat(table, player, _FOR_SEATS // len(players)) for player in players]
    if waiting := [seat.name for seat in table.seats.values() if seat.waiting is not None]:
        rows.append(plain(f"Waiting for a seat: {', '.join(waiting)}", 150))
    return rows


def _seat(table: Table, player: Player, room: int) -> str:
    game, seat = table.game, table.seat(player.name)
    mark = "▶" if player.name == game.pending().player else "▫"
    row = f"{mark} **{plain(player.name, _NAME)}**{' (NPC)' if seat.npc else ''} {coin(player.coin)}"
    places = board_for(game).spread(game).places
    place = next((place for place in places if place.player == player.name), Place(player.name, ()))
    if place.dice and place.still_in:
        row += f"  {_dice(place.dice)}"
    states = {
        "leaving": seat.leaving,
        counted(player.drinks, "drink"): player.drinks,
        STATES[table.scene.condition(player.name).state]: table.scene.condition(player.name).state,
        f"{coin(player.credit)} credit": player.credit,
    }
    notes = [*(place.notes if place.still_in else ["out"]), *filter(states.get, states)]
    notes += map(valuable_name, player.valuables)
    left = room - length(row) - 4
    return f"{row} · {plain(' · '.join(notes), left)}" if notes and left > 8 else row


def _prompt(table: Table) -> list[str]:
    game, asked = table.game, table.game.pending()
    if table.settings.closed:
        return ["This table is closed."]
    if table.settings.held:
        return ["The game master has paused the table."]
    if table.paused and (owed := due(table)):
        until = f"<t:{int(table.moved_at + owed.after)}:R>"
        if table.scene.open_accusation:
            return [f"Play stops for the game master's ruling. The dice decide {until}."]
        return [f"Any accusations? The next round can start {until}."]
    request = first_unanswered(table)
    if game.contest and (contest := contest_view(table)):
        waiting = request and request.for_contest and request_words(game, request.step)
        asking = [plain(f"For the game master to allow: {waiting}", 150)] if waiting else []
        return [*contest_lines(table, contest), *asking]
    if challenge := challenge_view(table):
        return [plain(challenge.words, 250), "Waiting for the game master."]
    if asked.player is None and request:
        awaited = listed(yet_to_agree(request)) or "the game master"
        return [
            plain(f"Proposed: {request_words(game, request.step)}", 250),
            f"Waiting for {plain(awaited, 90)}.",
        ]
    if asked.player is None:
        if not asked.options:
            return ["A round needs two players. **Join**, or have the game master add an NPC."]
        people = [p for p in game.players if p.in_game and not table.seat(p.name).npc]
        warnings = " ".join(filter(None, (round_warning(game, player) for player in people)))
        return [*([f"⚠ {plain(warnings, 300)}"] if warnings else []), "Anyone seated may start the round."]
    spread = board_for(game).spread(game)
    lines = [f"{_dice(spread.dice)}  {spread.caption}"] if spread.caption else []
    name, owed = f"**{plain(asked.player, _NAME)}**", due(table)
    if plays_by_itself(table):
        return [*lines, f"{name} is playing…"]
    what = {"roll": "roll", "spin": "spin the dagger"}.get(asked.kind, "choose")
    if keeping(asked):
        what = "choose which dice to keep"
    elif len(asked.options) == 1 and asked.options[0].most:
        what = f"name the {offer(game, asked.options[0]).name.lower()}"
    deadline = f" Time is up <t:{int(table.moved_at + owed.after)}:R>." if owed else ""
    return [*lines, f"{name}, your turn to {what}.{deadline}"]
