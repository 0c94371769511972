"""A game in progress at the terminal: it asks the people there, and passes their answers to the table."""

from tavern_dice.cli.terminal.answers import read_answer, show_options
from tavern_dice.cli.terminal.coaching import show_chances, show_hint, show_review
from tavern_dice.cli.terminal.saves import Save
from tavern_dice.cli.terminal.screen import Screen, own_command
from tavern_dice.cli.terminal.show import columns, show_happenings, show_ledger, show_position, show_purses
from tavern_dice.core.chance import throw
from tavern_dice.core.errors import TavernError, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import doubts, explain, round_warning
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.styles import find_style
from tavern_dice.records.ledger import ledger
from tavern_dice.records.record import Record
from tavern_dice.table.autoplay import plays_by_itself, take_due_step
from tavern_dice.table.draft import Draft
from tavern_dice.table.host_actions import set_dice, take_steps
from tavern_dice.table.local import HOST, LocalTable
from tavern_dice.table.moves import anyone_may_throw, real_throw_is_owed
from tavern_dice.table.take_backs import undo

_COMMANDS = [
    ("?", "explain the rule at hand"),
    ("hint", "ask the coach, in a game started with --coach"),
    ("table", "show every purse"),
    ("undo", "take back your last answer"),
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

    def run(self) -> None:
        screen = self.screen
        screen.say()
        screen.say(self.game.title, "bold underline")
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
            if not self.local.table.steps and not self._round_warnings() and self.game.pending().options:
                self._keep(self._drafted(Step("round")))
            while True:
                self._keep(self._next())
        except (EOFError, KeyboardInterrupt):
            self._farewell()

    def _farewell(self) -> None:
        screen = self.screen
        screen.say("\n")
        show_ledger(screen, ledger(self.local.record))
        if self.game.in_round:
            pot = format_amount(self.game.pot)
            screen.say(f"The unfinished round, with {pot} in the pot, waits for you.")
        screen.say("The game is saved. To go on:")
        coach = " --coach" if self.coach else ""
        screen.say_whole(f"  {own_command()} play --resume {self.save.quoted_path}{coach}")

    def _keep(self, draft: Draft) -> None:
        rounds = self.game.rounds
        happenings = self.local.keep(draft, self.save)
        show_happenings(self.screen, self.game, happenings)
        if self.coach and self.game.rounds > rounds:
            show_review(self.screen, self.local.table)

    def _drafted(self, step: Step) -> Draft:
        take_steps(draft := self.local.draft(), HOST, step)
        return draft

    def _next(self) -> Draft:
        draft = self.local.draft()
        if self._wants_real_dice and not self.game.in_round:
            self._wants_real_dice = False
            set_dice(draft, HOST, "real")
        elif plays_by_itself(draft.table):
            self.screen.pause(_NPC_PAUSE)
            take_due_step(draft)
        return draft if draft.changes else self._ask()

    def _ask(self) -> Draft:
        prompt = self._introduce()
        while True:
            answer = self.screen.ask(prompt)
            word = "" if self.game.bank.seat_of(answer) is not None else answer.lower()
            try:
                if word in ("quit", "q", "exit", "leave") or (word in ("n", "no") and not self.game.in_round):
                    raise EOFError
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
                else:
                    draft = self._drafted(step := self._read(answer))
                    reasons = doubts(self.game, step)
                    if not reasons or self.screen.confirm(" ".join([*reasons, "Go on?"])):
                        return draft
            except TavernError as error:
                self.screen.say(str(error), "yellow")

    def _introduce(self) -> str:
        """Show what is being asked, and return the prompt for it."""
        screen, game, asked = self.screen, self.game, self.game.pending()
        if asked.player is None:
            screen.say()
            if self.local.table.steps:
                show_purses(screen, game)
            for warning in self._round_warnings():
                screen.say(f"! {warning}", "bold yellow")
            if not asked.options:
                screen.say("Too few players are left. Seat someone (NAME: joins 20gp), or quit.")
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
            show_options(screen, game)
            return f"{player.name} >"
        if warning := words_for(game).throw_warning(game):
            screen.say(f"! {warning}", "bold yellow")
        action = "spin the dagger" if asked.kind == "spin" else f"roll {asked.count}d{asked.sides}"
        if not real_throw_is_owed(self.local.table):
            return f"{player.name}, press Enter to {action} >"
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
        self.screen.say(explain(game))
        if game.pending().kind == "choice":
            show_options(self.screen, game)
        self.screen.say(columns(_COMMANDS if game.in_round else [*_BETWEEN_ROUNDS, *_COMMANDS[2:4]]), "dim")
