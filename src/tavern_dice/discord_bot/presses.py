"""Answering a press of a button, a pick from a menu or a filled-in form."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, get_args

import discord
from discord import ButtonStyle
from discord.utils import MISSING
from msgspec.structs import replace

from tavern_dice.core.coins import STANDARD, using
from tavern_dice.core.errors import TavernError
from tavern_dice.core.house_rules import as_text
from tavern_dice.core.money import with_own_coins
from tavern_dice.discord_bot import actions
from tavern_dice.discord_bot.board import board
from tavern_dice.discord_bot.contest_actions import contest_action
from tavern_dice.discord_bot.contest_panels import bets_panel, entrants_panel, pastimes_panel
from tavern_dice.discord_bot.controls import more_controls, npc_menu
from tavern_dice.discord_bot.items import Press, button, form, view_of
from tavern_dice.discord_bot.message_editor import MESSAGE, MessageEditor
from tavern_dice.discord_bot.scene_panels import host_panel, secrets_panel
from tavern_dice.discord_bot.text import with_overflow
from tavern_dice.narration.prompts import doubts, explain, offer
from tavern_dice.scene.characters import TOTALS, whole_number
from tavern_dice.scene.consequences import Ruling
from tavern_dice.scene.den_file import den_data, den_text
from tavern_dice.scene.summaries import summaries
from tavern_dice.scene.wagering import fair_odds
from tavern_dice.service.coach_questions import Coach
from tavern_dice.service.tables import Tables
from tavern_dice.table.actions import closing, house_rules, seats, settings
from tavern_dice.table.actions.scene import accusations, cards
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals
from tavern_dice.table.draft import Action, Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.state import Table
from tavern_dice.table.typed_lines.orders import read_card, read_end
from tavern_dice.table.views.den import as_a_den

T = TypeVar("T")

_FORMS = {
    "name": ("Join", "Your character's name", "Brenna Voss"),
    "change": ("Change a purse or rule", "The change", "Ada: purse 20gp, or Ada: gains ring worth 5gp"),
    "deal": ("Wager, pay or lend", "What you do", "wagers 5gp against Bram; lends 2gp to Bram; stakes ring"),
    "card": (
        "Your character",
        "Purse, valuables and modifiers",
        "12gp; ring worth 25gp; sleight 3; insight 1",
    ),
    "end": (
        "The evening's end",
        "How it ends, and any prize",
        "first to 3 wins for 20gp; after 10 rounds; last one standing",
    ),
    "contest": (
        "Open a contest",
        "Which, and for how much",
        "arm wrestling for 2gp; called for 1gp named Darts",
    ),
    "challenge": ("Challenge someone", "Whom, and to what", "Bram to arm wrestling for 2gp"),
    "total": ("A real d20", "The accuser's Insight total", "17"),
}


def _answer(part: Any) -> str:
    """The text in a form's one box, however deep Discord has put it."""
    if isinstance(part, list):
        return "".join(map(_answer, part))
    within = part.get("components") or [*filter(None, [part.get("component")])]
    return str(part.get("value") or _answer(within))


def _scene_action(press: Press, typed: str, picked: str) -> Action[None] | None:
    token, _, detail = press.what.partition(" ")
    match press.act, press.what:
        case "typed", "card":
            return lambda d, c: cards.hand_in(d, c, actions.own_name(c), read_card(typed))
        case "typed", "total":
            return lambda d, c: accusations.rule(d, c, "dice", whole_number(typed, TOTALS, "A total"))
        case "typed", "end":
            return lambda d, c: read_end(typed)(d, c)
        case "typed", "challenge":
            return lambda d, c: actions.challenge(d, c, typed)
        case "lively", wanted:
            return lambda d, c: house_rules.set_lively(d, c, wanted == "True")
        case (("pause" | "go-on"), _):
            return lambda d, c: settings.set_options(d, c, held=press.act == "pause")
        case (("agree" | "decline"), number) if number.isdecimal():
            return lambda d, c: actions.answer(d, c, int(number), press.act == "agree")
        case "accuse", number if number.isdecimal():
            return lambda d, c: accusations.accuse(d, c, actions.named_by(d.table, picked), int(number))
        case "rule", _ if ruling := next((known for known in get_args(Ruling) if known == detail), None):
            return lambda d, c: accusations.rule(d, c, ruling, None, actions.named_by(d.table, token))
        case (("approve" | "refuse"), _) if detail.isdecimal():
            approved = press.act == "approve"
            return lambda d, c: cards.answer_card(
                d, c, actions.named_by(d.table, token), approved, int(detail)
            )
    return contest_action(press, typed, picked)


class PressHandler:
    """One person's press, from its acknowledgement to its answer."""

    def __init__(
        self,
        interaction: discord.Interaction,
        press: Press,
        key: str,
        tables: Tables,
        editor: MessageEditor,
        coach: Coach,
    ) -> None:
        self.interaction, self.press, self.key = interaction, press, key
        self.tables, self.editor, self.coach = tables, editor, coach
        self.data: dict[str, Any] = dict(interaction.data or {})
        self.private = bool(interaction.message and interaction.message.flags.ephemeral)

    async def answer(self) -> None:
        coins = STANDARD
        # If the table cannot be read, the press itself will say why.
        with suppress(Refusal):
            coins = await self.tables.coins(self.press.table)
        with using(coins):
            await self._answer()

    async def _answer(self) -> None:
        press, response = self.press, self.interaction.response
        if press.act == "ask":
            amount = press.what.removesuffix("s").capitalize(), "How much?", "2gp"
            title, label, example = _FORMS.get(press.what, amount)
            await response.send_modal(
                form(replace(press, act="typed"), title, label, with_own_coins(example))
            )
            return
        # Discord waits three seconds, and a disk or a solver may take longer.
        await response.defer()
        try:
            await self._act()
        except actions.Unconfirmed as doubt:
            # Tied to the moment of the first press, so that it cannot confirm a later turn's move.
            table = replace(await self._table(), moved=press.moved)
            sure = button(table, f"Yes: {doubt.move}", "sure", doubt.move, ButtonStyle.danger)
            await self._say(str(doubt), view_of([sure]))
        except TavernError as error:
            await self._say(str(error))
            if isinstance(error, Refusal) and error.code in ("stale", "closed"):
                await self._show(await self._table())

    async def _act(self) -> None:
        press, values = self.press, self.data.get("values") or [""]
        typed = _answer(self.data.get("components", []))
        match press.act, press.what:
            case ("sure", actions.LEAVE) | ("leave", _):
                await self._change(lambda d, c: actions.leave(d, c, press.act == "sure"))
            case (("move" | "sure"), move):
                await self._move(move)
            case "keep", _:
                await self._move(f"keeps {' '.join(value.partition(' ')[2] for value in values)}")
            case "typed", "name":
                await self._join(typed)
            case "typed", "change":
                await self._change(lambda d, c: actions.change(d, c, typed))
            case "typed", "deal":
                await self._deal(typed)
            case _ if action := _scene_action(press, typed, values[0]):
                await self._change(action)
            case "typed", verb:
                await self._move(f"{verb} {typed}")
            case "cheat", move:
                await self._move(f"{move} cheat {values[0]}")
                if self.private:
                    await self._say(
                        *secrets_panel(table := await self._table(), Caller.at(table, [self.key]))
                    )
            case (("join" | "watch"), _):
                await self._join(None)
            case "npc", _:
                told = "{} comes to the table.".format
                await self._change(lambda d, c: seats.add_npc(d, c, style=values[0]), told)
            case "remove", _:
                await self._change(lambda d, c: actions.remove(d, c, values[0]), "{} is removed.".format)
            case (("close" | "reopen"), _):
                await self._change(lambda d, c: closing.set_closed(d, c, press.act == "close"))
            case _:
                table = await self._table()
                await self._tell(table)
                # The bot may have been away while the game went on.
                shown = self.interaction.message
                if not self.private and shown and shown.content != board(table):
                    await self._show(table)

    async def _tell(self, table: Table) -> None:
        """The presses that change nothing."""
        caller = Caller.at(table, [self.key])
        match self.press.act:
            case "more":
                await self._say("Only you can see this.", more_controls(table, caller))
            case "npcs":
                if not caller.host:
                    raise Refusal("not-allowed", "Only the game master may add an NPC.")
                await self._say("The regulars who are in tonight:", npc_menu(table))
            case "pastimes":
                await self._say(*pastimes_panel(table, caller))
            case "entrants":
                await self._say(*entrants_panel(table, caller))
            case "bets":
                await self._say(*bets_panel(table, caller))
            case "secrets":
                await self._say(*secrets_panel(table, caller))
            case "host" | "look":
                await self._say(
                    *host_panel(table, Caller(caller.host) if self.press.act == "look" else caller)
                )
            case "evening":
                history = await self.tables.history(table.id)
                cards = await asyncio.to_thread(summaries, history.record, history.scene)
                lines = [
                    f"{heading}: {words}"
                    for card in cards
                    if card.name in caller.seats
                    for heading, words in card.lines
                ]
                await self._say("\n".join(lines) or "You have not sat down yet.")
            case "den":
                caller.must_host()
                await self._send_file(
                    "Open it another night with /den.", "den", den_text(den_data(as_a_den(table)))
                )
            case "hint":
                await self._say(await self._hint(table, caller))
            case "rules":
                rules, written = table.game.rules, table.game.rules.written()
                helps = {name: rule.about.help for name, rule in rules.catalogue().items()}
                lines = [f"{name} = {as_text(written[name])}. {help_}" for name, help_ in helps.items()]
                await self._say("\n".join([explain(table.game), "", *lines]))
            case "record":
                record = (await self.tables.history(table.id)).record
                await self._send_file(
                    "Every step of this game.", table.game.name, await asyncio.to_thread(record.to_toml)
                )
            case _:
                raise Refusal("stale", "That button is from another version of the bot.")

    async def _hint(self, table: Table, caller: Caller) -> str:
        game = table.game
        offers = [offer(game, option) for option in game.pending().options if game.in_round]
        lines = [explain(game), *(f"• {o.label}: {o.meaning}. {o.warning}".strip() for o in offers)]
        if table.settings.coach and game.pending().kind == "choice" and game.pending().player in caller.seats:
            with suppress(TavernError):
                hint = await self.coach.hint(table.id, lambda: None)
                if hint.moved == table.moved:
                    lines += ["", f"The coach says: {hint.found.move}. {hint.found.reason}"]
        return "\n".join(lines)

    async def _move(self, move: str) -> None:
        await self._change(lambda d, c: actions.move(d, c, self.press.moved, move, self.press.act == "sure"))

    async def _join(self, chosen: str | None) -> None:
        def join(draft: Draft, caller: Caller) -> None:
            actions.join(draft, caller, self.key, user.display_name, chosen, self.press.act == "watch")
            actions.note_user(draft, self.key, user.id)

        user = self.interaction.user
        await self._change(join)

    async def _deal(self, typed: str) -> None:
        before = await self._table()
        step, update = await self.tables.change(before.id, [self.key], lambda d, c: actions.deal(d, c, typed))
        await self._show(update.table)
        waits = any(request.step == step for request in update.table.requests)
        lines = ["It waits for an answer, or for the end of the round." if waits else "Done."]
        with suppress(TavernError):
            lines += doubts(game := game_after_agreed_deals(before), step)
            if step.verb == "wagers" and before.settings.coach:
                lines.append(await self.tables.workers.solve(before.id, fair_odds, game, before.styles, step))
        await self._say(" ".join(lines))

    async def _send_file(self, words: str, name: str, text: str) -> None:
        file = discord.File(io.BytesIO(text.encode()), f"{name}.toml")
        await self.interaction.followup.send(words, file=file, ephemeral=True)

    async def _table(self) -> Table:
        return (await self.tables.look(self.press.table)).table

    async def _change(self, action: Action[T], done: Callable[[T], str] = lambda _: "Done.") -> None:
        result, update = await self.tables.change(self.press.table, [self.key], action)
        # Together, so that this press shares the edit that its change has set off.
        await asyncio.gather(self._show(update.table), *([self._say(done(result))] if self.private else []))

    async def _show(self, table: Table) -> None:
        """See the table's message edited or, where the bot may not edit it, edit it through this press."""
        editing = self.editor.show(table)
        pressed = self.interaction.message
        is_the_table = pressed and str(pressed.id) == table.settings.labels.get(MESSAGE)
        if not await asyncio.shield(editing) and is_the_table:
            contents = await self.editor.contents(await self._table())
            await self.interaction.edit_original_response(**contents)

    async def _say(self, text: str, view: discord.ui.View | None = None) -> None:
        """For the presser's eyes only. A private panel is reused, so that they do not pile up."""
        content, files = with_overflow(text)
        if self.private:
            await self.interaction.edit_original_response(content=content, view=view, attachments=files)
        else:
            await self.interaction.followup.send(
                content, view=view or MISSING, files=files or MISSING, ephemeral=True
            )
