"""The words of the one message that shows a table."""

from itertools import takewhile

from tavern_dice.chat.bot.text import MAX_CONTENT, length, plain
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount as coin
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Dice
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.games.knucklebones.game import Knucklebones
from tavern_dice.games.knucklebones.hands import HAND_SIZE, rank_hand
from tavern_dice.narration.hands import hand_name
from tavern_dice.narration.prompts import gods_wanted, round_warning
from tavern_dice.narration.story import valuable_name
from tavern_dice.tables.autoplay import due
from tavern_dice.tables.table import Table

_NAME = 40
_STORY_LINES = 8
_FOR_SEATS = 1100


def board(table: Table) -> str:
    game = table.game
    top = "\n".join([_heading(table), *_seats(table)])
    bottom = "\n".join(_prompt(table))
    room = MAX_CONTENT - length(top) - length(bottom) - 4
    story: list[str] = []
    lines = takewhile(lambda line: line.kind != "RoundBegan", reversed(table.log[-_STORY_LINES:]))
    for line in lines:
        text = f"“{line.text}” says {line.player}." if line.kind == "Talk" else line.text
        words = plain(text, 400)
        quote = f"> **{words}**" if line.kind == "Won" and not game.in_round else f"> {words}"
        room -= length(quote) + 1
        if room < 0:
            break
        story.insert(0, quote)
    return "\n\n".join(filter(None, (top, "\n".join(story), bottom)))


def _heading(table: Table) -> str:
    game = table.game
    if game.in_round:
        pot = "Offering" if isinstance(game, DevilFives) else "Pot"
        return f"**{game.title}** · round {game.rounds + 1} · {pot} **{coin(game.pot)}**"
    played = f"{game.rounds} round{'s' * (game.rounds != 1)} played" if game.rounds else "play money only"
    return f"**{game.title}** · {played}"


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
    mark = "▶" if player.name == game.asked.player else "▫"
    row = f"{mark} **{plain(player.name, _NAME)}**{' (NPC)' * bool(seat.npc)} {coin(player.coin)}"
    hand, notes = _hand(game, player.name)
    notes += ["leaving"] * seat.leaving + [f"{player.drinks} drunk"] * bool(player.drinks)
    notes += [f"{coin(player.credit)} credit"] * bool(player.credit) + list(
        map(valuable_name, player.valuables)
    )
    row += f"  {_dice(hand)}" * bool(hand)
    left = room - length(row) - 4
    return f"{row} · {plain(' · '.join(notes), left)}" if notes and left > 8 else row


def _hand(game: Game, name: str) -> tuple[Dice, list[str]]:
    """A player's Knucklebones dice, which stay on show until the next round."""
    holdings = game.round.lap if isinstance(game, Knucklebones) else ()
    for holding in holdings:
        if holding.player == name:
            if not holding.still_in:
                return (), ["out"]
            named = [hand_name(rank_hand(holding.dice))] if len(holding.dice) == HAND_SIZE else []
            return tuple(sorted(holding.dice)), named + ["declared"] * holding.declared
    return (), []


def _prompt(table: Table) -> list[str]:
    game, asked = table.game, table.game.asked
    if table.settings.closed:
        return ["This table is closed."]
    if asked.player is None:
        if not asked.options:
            return ["A round needs two players. **Join**, or have the opener add an NPC."]
        people = [p for p in game.players if p.in_game and not table.seat(p.name).npc]
        warnings = " ".join(filter(None, (round_warning(game, player) for player in people)))
        return [f"⚠ {plain(warnings, 300)}"] * bool(warnings) + ["Anyone seated may start the round."]
    lines = []
    if isinstance(game, DevilFives) and game.turn.dice and asked.kind != "spin":
        lines.append(f"{_dice(game.turn.dice)}  {gods_wanted(game)}")
    name, owed = f"**{plain(asked.player, _NAME)}**", due(table)
    if owed and owed.by != "timer":
        return [*lines, f"{name} is playing…"]
    what = {"roll": "roll", "spin": "spin the dagger"}.get(asked.kind, "choose")
    if asked.option("keeps"):
        what = "choose which dice to keep"
    elif asked.option("antes"):
        what = "name the ante"
    deadline = f" Time is up <t:{int(table.moved_at + owed.after)}:R>." if owed else ""
    return [*lines, f"{name}, your turn to {what}.{deadline}"]
