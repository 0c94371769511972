"""A game in progress at the terminal: it asks the people there, and passes their answers to the table."""

import os
from pathlib import Path

from tavern_dice.cli.terminal import contest_prompts, scene_prompts
from tavern_dice.cli.terminal.coaching import show_chances, show_hint, show_review
from tavern_dice.cli.terminal.offers import show_options
from tavern_dice.cli.terminal.saves import Save, shell_path
from tavern_dice.cli.terminal.screen import Screen, own_command
from tavern_dice.cli.terminal.show import (
    show_commands,
    show_happenings,
    show_ledger,
    show_position,
    show_purses,
)
from tavern_dice.core.chance import throw
from tavern_dice.core.errors import TavernError, printable, quoted
from tavern_dice.core.events import ContestOpened
from tavern_dice.core.game import Game
from tavern_dice.core.money import example_amount, format_amount
from tavern_dice.core.steps import DEALINGS, Step
from tavern_dice.narration.prompts import doubts, explain, round_warning
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.styles import find_style
from tavern_dice.parsing.dealings import is_dealing
from tavern_dice.parsing.steps import read_step
from tavern_dice.records.files import write_atomically
from tavern_dice.records.ledger import ledger
from tavern_dice.records.record import Record
from tavern_dice.scene.den import Den
from tavern_dice.scene.den_file import den_data, den_text
from tavern_dice.scene.state import Scene, changes_on_opening
from tavern_dice.table.actions.autoplay import plays_by_itself, take_due_step
from tavern_dice.table.actions.house_rules import set_dice
from tavern_dice.table.actions.moves import is_keeping_on, keep_on, play, routine_step
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals
from tavern_dice.table.actions.settings import set_options
from tavern_dice.table.actions.take_backs import undo
from tavern_dice.table.actions.turns import anyone_may_throw, real_throw_is_owed
from tavern_dice.table.draft import Draft
from tavern_dice.table.local import HOST, LocalTable
from tavern_dice.table.stored.log import Note, Talk
from tavern_dice.table.typed_lines import orders
from tavern_dice.table.typed_lines.answers import read_answer
from tavern_dice.table.typed_lines.steps import take_steps
from tavern_dice.table.views.contest import contest_view
from tavern_dice.table.views.den import as_a_den

_COMMANDS = [
    ("?", "explain the rule at hand"),
    ("hint", "ask the coach, in a game started with --coach"),
    ("table", "show every purse"),
    ("undo", "take back your last answer"),
    ("scene", "list what to type for wagers, loans, cheating, drink and tournaments"),
    ("contests", "list the contests, such as arm wrestling, that can be opened between rounds"),
    ("pause", "hold the NPCs and the next round"),
    ("abandon", "call this round off, and give everything back"),
    ("quit", "leave; the game is saved"),
]
_BETWEEN_ROUNDS = [
    ("NAME: joins 20gp", "seat a newcomer, or bring someone back"),
    ("NAME: leaves", "give up a seat"),
    ("NAME: purse 20gp", "set a purse"),
    ("NAME: gains ring worth 5gp", "add a valuable; loses takes one away"),
    ("rules change = false", "change a house rule"),
]
_DEALINGS = [
    ("NAME: wagers 5gp against OTHER", "head to head; or: wagers ring for 20gp against OTHER on WHO"),
    ("NAME: concedes to OTHER", "or: calls off with OTHER; or, for all: wagers off"),
    ("NAME: pays 5gp to OTHER", "or: gives ring to OTHER"),
    ("NAME: lends 5gp to OTHER", "also owes and repays; or: forgives OTHER"),
    ("NAME: stakes ring", "as a prize; also pockets and offers"),
    ("NAME: watches 20gp", "bring a purse, and stay out of the game"),
    ("cheat 5", "in place of Enter for a roll, or after buy: try for a 5"),
    ("game devil-fives", "change game"),
    ("save den FILE", "keep this table for another night"),
]
_NPC_PAUSE = 0.6


class PlaySession:
    def __init__(
        self, screen: Screen, record: Record, save: Save, seed: str | None, real_dice: bool, coach: bool
    ) -> None:
        self.screen, self.local, self.save, self.coach = screen, LocalTable(record, seed), save, coach
        self._wants_real_dice = real_dice

    @property
    def game(self) -> Game:
        return self.local.game

    def run(self, den: Den | None = None) -> None:
        """`den` is the one that a new game is played in."""
        screen, draft = self.screen, self.local.draft()
        if den:
            draft.do(*changes_on_opening(den))
            draft.set_settings(purse=den.purse)
        self.local.keep(draft, self.save)
        screen.say()
        screen.say(f"{den.name}: {self.game.title}" if den else self.game.title, "bold underline")
        if den:
            scene_prompts.show_den(screen, den)
        show_purses(screen, self.game)
        screen.say("Type ? at any prompt for the rule at hand, or quit to leave.", "dim")
        if self.coach:
            screen.say("The coach is here: type hint when you have a choice.", "dim")
        for name, style in self.local.record.npcs.items():
            try:
                find_style(style)
            except TavernError:
                warning = f"! {name} plays steadily: the style {quoted(style)} needs its --plugin."
                screen.say(warning, "bold yellow")
        try:
            at_once = not (self.local.table.steps or self.local.table.scene.den or self._round_warnings())
            if at_once and self.game.pending().options:
                self._keep(self._drafted(Step("round")))
            while True:
                self._keep(self._next())
        except (EOFError, KeyboardInterrupt):
            self._farewell()

    def _farewell(self) -> None:
        screen = self.screen
        screen.say("\n")
        book, table = ledger(self.local.record), self.local.table
        show_ledger(screen, book)
        if table.scene != Scene() or self.local.record.format > 1:
            scene_prompts.show_summaries(screen, table, self.local.record)
        if self.game.contest:
            screen.say(f"{self.game.contest.name} is unfinished, and waits for you.")
        elif self.game.in_round:
            pot = format_amount(self.game.pot)
            screen.say(f"The unfinished round, with {pot} in the pot, waits for you.")
        screen.say("The game is saved. To go on:")
        coach = " --coach" if self.coach else ""
        screen.say_whole(f"  {own_command()} play --resume {self.save.quoted_path}{coach}")

    def _keep(self, draft: Draft) -> None:
        rounds = self.game.rounds
        happenings = self.local.keep(draft, self.save)
        told = next(
            (at for at, each in enumerate(happenings) if isinstance(each, Note | Talk)), len(happenings)
        )
        scene = self.local.table.scene
        show_happenings(self.screen, self.game, happenings[:told], scene)
        scene_prompts.show_secrets(self.screen, self.local.table, draft.changes)
        show_happenings(self.screen, self.game, happenings[told:], scene)
        contest = contest_view(self.local.table)
        if contest and any(isinstance(happening, ContestOpened) for happening in happenings):
            contest_prompts.show_help(self.screen, contest)
        if self.coach and self.game.rounds > rounds and self.local.table.round_ended:
            show_review(self.screen, self.local.table)

    def _drafted(self, step: Step, cheat: int | None = None) -> Draft:
        draft = self.local.draft()
        if step.verb in DEALINGS - {"watches"} and not self.game.contest:
            scene_prompts.propose(draft, step)
        elif cheat is None:
            take_steps(draft, HOST, step)
        else:
            play(draft, HOST, step, cheat=cheat)
        return draft

    def _next(self) -> Draft:
        draft = self.local.draft()
        if self._wants_real_dice and not self.game.in_play:
            self._wants_real_dice = False
            set_dice(draft, HOST, "real")
        elif draft.table.scene.open_accusation:
            scene_prompts.ask_for_ruling(self.screen, draft)
        elif draft.table.lull:
            # The prompt between rounds waits for as long as anyone likes.
            take_due_step(draft)
        elif plays_by_itself(draft.table):
            self.screen.pause(_NPC_PAUSE)
            take_due_step(draft)
        elif draft.table.requests and not (self.game.in_play or draft.table.settings.held):
            scene_prompts.ask_for_agreement(self.screen, draft, draft.table.requests[0])
        return draft if draft.changes else self._ask()

    def _ask(self) -> Draft:
        prompt = self._introduce()
        while True:
            answer = self.screen.ask(prompt)
            word = "" if self.game.bank.seat_of(answer) is not None else answer.lower()
            try:
                if word in ("quit", "q", "exit", "leave") or (word in ("n", "no") and not self.game.in_play):
                    raise EOFError
                if not word and self.local.table.settings.held:
                    set_options(draft := self.local.draft(), HOST, held=False)
                    return draft
                if word == "undo":
                    undo(draft := self.local.draft(), HOST)
                    return draft
                if word in ("?", "help"):
                    self._help()
                elif word in ("hint", "h"):
                    if not self.coach:
                        raise TavernError(
                            "This table has no coach. To have one, quit and resume with --coach."
                        )
                    show_hint(self.screen, self.game)
                elif word in ("table", "purses"):
                    show_purses(self.screen, self.game)
                elif word == "scene":
                    show_commands(self.screen, [*_DEALINGS, *orders.EXAMPLES])
                elif word in ("contest", "contests"):
                    contest_prompts.show_pastimes(self.screen, self.local.table)
                elif is_keeping_on(word, self.game):
                    keep_on(draft := self.local.draft(), HOST)
                    return draft
                elif word.startswith("save den"):
                    self._save_den(answer[len("save den") :].strip())
                elif order := orders.read_order(answer, self.game.pending().player, bool(self.game.contest)):
                    order(draft := self.local.draft(), HOST)
                    if draft.changes:
                        return draft
                elif drafted := self._step_for(answer):
                    return drafted
            except TavernError as error:
                self.screen.say(str(error), "yellow")

    def _step_for(self, answer: str) -> Draft | None:
        """None if they think better of it."""
        table = self.local.table
        move, cheat = (
            orders.split_cheat(answer) if self.game.in_round and ":" not in answer else (answer, None)
        )
        name, _, rest = move.partition(":")
        is_named = self.game.bank.seat_of(name.strip()) is not None
        dealing = is_named and is_dealing(rest.strip()) and not self.game.contest
        step = read_step(move, game_after_agreed_deals(table)) if dealing else self._read(move)
        draft = self._drafted(step, cheat)
        reasons = doubts(game_after_agreed_deals(table) if dealing else self.game, step)
        if self.coach and step.verb == "wagers":
            scene_prompts.show_odds(self.screen, table, step)
            reasons.append("Those are the odds.")
        if reasons and not self.screen.confirm(" ".join([*reasons, "Go on?"])):
            return None
        if step.verb in DEALINGS and self.game.in_round:
            self.screen.say("That waits for the end of this round.", "dim")
        return draft

    def _save_den(self, name: str) -> None:
        if not name:
            raise TavernError("Name the file, as in: save den tonight.toml")
        path = Path(name.strip('"'))
        if not os.path.lexists(path) or self.screen.confirm(f"{printable(str(path))} exists. Replace it?"):
            write_atomically(path, den_text(den_data(as_a_den(self.local.table))))
            self.screen.say(f"Saved. Next time: {own_command()} play --den {shell_path(path)}")

    def _introduce(self) -> str:
        """Show what is being asked, and return the prompt for it."""
        screen, game, asked = self.screen, self.game, self.game.pending()
        if self.local.table.settings.held:
            return "Paused. Type any change, or press Enter to go on >"
        if game.contest and (contest := contest_view(self.local.table)):
            return contest_prompts.introduce(screen, self.local.table, contest)
        if asked.player is None:
            screen.say()
            if self.local.table.steps:
                show_purses(screen, game)
            scene_prompts.show_end(screen, self.local.table)
            for warning in self._round_warnings():
                screen.say(f"! {warning}", "bold yellow")
            if not asked.options:
                screen.say(
                    f"Too few players are left. Seat someone (NAME: joins {example_amount(20)}), or quit."
                )
            return "Enter for the next round, or quit >" if asked.options else ">"
        player = game.player(asked.player)
        if asked.kind == "choice":
            screen.say()
            show_position(screen, game)
            if self.coach:
                show_chances(screen, game)
            credit = f" and {format_amount(player.credit)} of credit" if player.credit else ""
            purse = f"{format_amount(player.coin)}{credit}"
            screen.say(f"{player.name}, you have {purse}. The pot holds {format_amount(game.pot)}.", "bold")
            show_options(screen, game, words_for(game).keeping_on if routine_step(self.local.table) else None)
            return f"{player.name} >"
        if warning := words_for(game).throw_warning(game):
            screen.say(f"! {warning}", "bold yellow")
        action = "spin the dagger" if asked.kind == "spin" else f"roll {asked.count}d{asked.sides}"
        if not real_throw_is_owed(self.local.table):
            may_cheat = asked.kind == "roll" and self.local.table.scene.options.cheating
            return (
                f"{player.name}, press Enter to {action}{', or type cheat and a face' if may_cheat else ''} >"
            )
        told = "Who is it pointing at? (A name, or fumble.)" if asked.kind == "spin" else "What came up?"
        if anyone_may_throw(self.local.table):
            screen.say(f"For {player.name}, {action}, or press Enter to have it done. {told}", "bold")
        else:
            screen.say(f"{player.name}, {action}. {told}", "bold")
        return ">"

    def _round_warnings(self) -> list[str]:
        people = [p for p in self.game.players if p.in_game and not self.local.table.seat(p.name).npc]
        return [warning for player in people if (warning := round_warning(self.game, player))]

    def _read(self, answer: str) -> Step:
        asked, table = self.game.pending(), self.local.table
        if asked.kind == "round" and answer.lower() in ("", "y", "yes"):
            return Step("round")
        if asked.kind in ("roll", "spin") and answer.lower() != "abandon":
            bare = answer.lower() in ("", "roll", "rolls", "spin", "spins")
            if not real_throw_is_owed(table):
                if not bare:
                    raise TavernError("The table throws the dice in this game: just press Enter.")
                return Step(f"{asked.kind}s", asked.player)
            if bare and anyone_may_throw(table):
                return throw(asked, self.local.draft().rng("dice"))
            if not answer:
                raise TavernError(asked.possible())
        return read_answer(answer, self.game)

    def _help(self) -> None:
        game = self.game
        if game.contest and (contest := contest_view(self.local.table)):
            contest_prompts.show_help(self.screen, contest)
            return
        self.screen.say(explain(game))
        if game.pending().kind == "choice":
            show_options(self.screen, game)
        show_commands(self.screen, _COMMANDS if game.in_round else [*_BETWEEN_ROUNDS, *_COMMANDS[2:7]])
