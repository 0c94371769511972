"""A game in progress at the terminal: ask, apply, save, tell."""

import random

from tavern_dice.cli.answers import read_answer, show_options
from tavern_dice.cli.coaching import show_chances, show_hint, show_review
from tavern_dice.cli.saves import Save
from tavern_dice.cli.screen import Screen, own_command
from tavern_dice.cli.show import (
    columns,
    show_events,
    show_ledger,
    show_position,
    show_purses,
)
from tavern_dice.core.chance import throw
from tavern_dice.core.errors import TavernError, listed, quoted
from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, Step
from tavern_dice.games.devil_fives.game import DevilFives
from tavern_dice.narration.prompts import explain, round_warning, stake_warning
from tavern_dice.npcs import find_style, npc_step, table_talk
from tavern_dice.records.ledger import ledger
from tavern_dice.records.record import Record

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
# These pay for the roll that follows, so the dice need no second asking.
_ROLL_AT_ONCE = ("buys", "bargains", "keeps", "antes")


class Sitting:
    def __init__(
        self, screen: Screen, record: Record, save: Save, seed: str | None, real_dice: bool, coach: bool
    ) -> None:
        self.coach = coach
        self.screen, self.record, self.save, self.seed = screen, record, save, seed
        self._wants_real_dice = real_dice

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def real_dice(self) -> bool:
        return self.game.dice_kind == "real"

    def run(self) -> None:
        screen = self.screen
        screen.say()
        screen.say(self.game.title, "bold underline")
        show_purses(screen, self.game)
        screen.say("Type ? at any prompt for the rule at hand, or quit to leave.", "dim")
        if self.coach:
            screen.say("The coach is here: type hint when you have a choice.", "dim")
        for name, style in self.record.npcs.items():
            try:
                find_style(style)
            except TavernError:
                screen.say(
                    f"! {name} plays steadily: the style {quoted(style)} needs its --plugin.", "bold yellow"
                )
        try:
            if not self.record.steps and not self._round_warnings() and self.game.asked.options:
                self._take(Step("round"))
            while True:
                self._take(self._next_step())
        except (EOFError, KeyboardInterrupt):
            self._farewell()

    def _farewell(self) -> None:
        screen = self.screen
        screen.say("\n")
        show_ledger(screen, ledger(self.record))
        if self.game.in_round:
            screen.say(
                f"The unfinished round, with {format_amount(self.game.pot)} in the pot, waits for you."
            )
        screen.say("The game is saved. To go on:")
        screen.say_whole(f"  {own_command()} play --resume {self.save.quoted_path}{' --coach' * self.coach}")

    def _take(self, step: Step) -> None:
        before = self.game.before
        record, events = self.record.apply(step)
        self.save.write(record)
        self.record = record
        show_events(self.screen, self.game, events)
        self._talk(events)
        if self.coach and before and self.game.rounds > before.rounds:
            show_review(self.screen, before, record)

    def _talk(self, events: list[Event]) -> None:
        rng, npcs = self._rng("talk"), list(self.record.npcs.items())
        # One remark is colour, and several at once are noise.
        for name, style in rng.sample(npcs, len(npcs)):
            if line := table_talk(style, name, events, rng):
                self.screen.say(f'  "{line}" says {name}.', "italic magenta")
                return

    def _rng(self, stream: str) -> random.Random:
        """Seeded afresh for each step, so that a resumed game goes on as it would have."""
        if self.seed is None:
            return random.SystemRandom()
        return random.Random(f"{self.seed}/{stream}/{len(self.record.steps)}")

    def _next_step(self) -> Step:
        if self._wants_real_dice and not self.game.in_round:
            self._wants_real_dice = False
            if not self.real_dice:
                return Step("dice", target="real")
        while True:
            asked = self.game.asked
            style = self.record.npcs.get(asked.player or "")
            if style and asked.kind == "choice":
                self.screen.pause(0.7)
                return npc_step(style, self.game, self._rng("npc"))
            if asked.kind in ("roll", "spin") and not self.real_dice and (style or self._just_paid_to_roll()):
                self.screen.pause(0.5)
                return throw(asked, self._rng("dice"))
            if step := self._ask():
                return step

    def _just_paid_to_roll(self) -> bool:
        last = self.record.steps[-1]
        return last.verb in _ROLL_AT_ONCE and last.player == self.game.asked.player

    def _ask(self) -> Step | None:
        """A legal step, or None after an undo."""
        prompt = self._introduce()
        while True:
            answer = self.screen.ask(prompt)
            word = "" if self.game.bank.seat_of(answer) is not None else answer.lower()
            try:
                if word in ("quit", "q", "exit", "leave") or (word in ("n", "no") and not self.game.in_round):
                    raise EOFError
                if word == "undo":
                    self._undo()
                    return None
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
                elif self._confirmed(step := self._read(answer)):
                    return step
            except TavernError as error:
                self.screen.say(str(error), "yellow")

    def _introduce(self) -> str:
        """Show what is being asked, and return the prompt for it."""
        screen, game, asked = self.screen, self.game, self.game.asked
        if asked.player is None:
            screen.say()
            if self.record.steps:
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
        if isinstance(game, DevilFives) and asked.kind == "spin":
            warning = stake_warning(player, game.rules.pittance)
            if warning:
                screen.say(f"! If the dagger points back, it costs a pittance. {warning}", "bold yellow")
        action = "spin the dagger" if asked.kind == "spin" else f"roll {asked.count}d{asked.sides}"
        if not self.real_dice:
            return f"{player.name}, press Enter to {action} >"
        told = "Who is it pointing at? (A name, or fumble.)" if asked.kind == "spin" else "What came up?"
        if player.name in self.record.npcs:
            screen.say(f"For {player.name}, {action}, or press Enter to have it done. {told}", "bold")
        else:
            screen.say(f"{player.name}, {action}. {told}", "bold")
        return ">"

    def _round_warnings(self) -> list[str]:
        people = [p for p in self.game.players if p.in_game and p.name not in self.record.npcs]
        return [warning for player in people if (warning := round_warning(self.game, player))]

    def _read(self, answer: str) -> Step:
        game, asked = self.game, self.game.asked
        if asked.kind == "round" and answer.lower() in ("", "y", "yes"):
            answer = "round"
        chance = asked.kind in ("roll", "spin")
        thrown_here = chance and (not self.real_dice or asked.player in self.record.npcs)
        if thrown_here and answer.lower() in ("", "roll", "rolls", "spin", "spins"):
            return throw(asked, self._rng("dice"))
        if chance and not self.real_dice and answer.lower() != "abandon":
            raise TavernError("The table throws the dice in this game: just press Enter.")
        if chance and not answer:
            raise TavernError(asked.possible())
        step = read_answer(answer, game)
        game.apply(step)
        return step

    def _confirmed(self, step: Step) -> bool:
        if step.verb == "abandon":
            return self.screen.confirm("Call off this round, and give everything back?")
        if step.verb == "refuses":
            return self.screen.confirm("Refusing boots you from the game. Sure?")
        cost = self.game.asked.cost(step)
        if cost and step.player and (warning := stake_warning(self.game.player(step.player), cost)):
            self.screen.say(warning, "bold yellow")
            return self.screen.confirm("Go on?")
        return True

    def _help(self) -> None:
        game = self.game
        self.screen.say(explain(game))
        if game.asked.kind == "choice":
            show_options(self.screen, game)
        self.screen.say(columns(_COMMANDS if game.in_round else [*_BETWEEN_ROUNDS, *_COMMANDS[2:4]]), "dim")

    def _undo(self) -> None:
        steps = self.record.steps
        for at in reversed(range(len(steps))):
            step = steps[at]
            if step.verb in CHANCE and not self.real_dice:
                raise TavernError("The dice have been thrown since your last choice, so it stands.")
            if step.verb in CHANCE | BETWEEN_ROUNDS or step.player not in self.record.npcs:
                record = self.record.rewound(at)
                self.save.write(record)
                self.record = record
                self.screen.say(f"Taken back: {listed(map(str, steps[at:]))}.")
                return
        raise TavernError("There is nothing to take back.")
