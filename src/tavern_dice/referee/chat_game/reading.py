"""Having the referee read a chat game's lines, with each of the Roller's rulings made where it was first made."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from tavern_dice.core.errors import TavernError
from tavern_dice.referee.chat_game.state import ChatGame, ChatState, Checkpoint, Ruling, TooFarBack, played_on
from tavern_dice.referee.hearing.pending_lines import PendingLine
from tavern_dice.referee.notes import Notes
from tavern_dice.referee.referee import Referee, Told, Verdict
from tavern_dice.table.actions.take_backs import undoable

CHECKPOINT_EVERY = 25


class ChatReader:
    """It works on a copy, so the game that it was given never changes."""

    def __init__(self, game: ChatGame) -> None:
        self.state = game.state.copy()
        self.base = game.base
        self.told: list[Told] = []
        """All that the referee has had to say since, asides too."""
        self.has_rewound = False
        self.lapsed = 0
        """How many rulings have been set aside since."""
        self.referee = Referee(game.table, self.state.notes, self.state.steps.items, self.state.verdicts)

    @property
    def heard(self) -> int:
        return self.referee.notes.lines

    @property
    def game(self) -> ChatGame:
        self._write_down()
        return ChatGame(self.state, self.base, self.referee.table)

    def read_on(self, upto: int | None = None) -> None:
        """As far as a line that must wait for an answer."""
        state = self.state
        end = len(state.lines) if upto is None else upto
        while True:
            due = state.rulings[state.ruled] if state.ruled < len(state.rulings) else None
            if due and due.after <= self.heard:
                self._rule_again(due)
            elif self.heard >= end:
                return
            elif not self._hear_next():
                asking = self.referee.asking
                if not (due and asking and asking.about.line == due.line):
                    return
                # The question has come sooner than it did, and its answer is known.
                self._rule_again(due)

    def rule(self, ruling: Ruling) -> None:
        self._apply(ruling)
        state = self.state
        state.rulings.replace_from(state.ruled, [ruling, *state.rulings.since(state.ruled)])
        state.ruled += 1
        self.read_on()

    def rewind_to_before(self, line: int) -> None:
        """Go back far enough for this line to be heard again."""
        self._write_down()
        state = self.state
        checkpoints = state.checkpoints
        earlier = [
            at for at, each in enumerate(checkpoints.items, checkpoints.start) if each.notes.lines < line
        ]
        if not earlier:
            raise TooFarBack
        self.has_rewound = True
        checkpoint = checkpoints[earlier[-1]]
        checkpoints.replace_from(earlier[-1] + 1, [])
        state.steps.replace_from(checkpoint.steps, [])
        state.calls.replace_from(checkpoint.calls, [])
        state.ruled = checkpoint.ruled
        notes = self._with_todays_names(checkpoint.notes)
        state.verdicts = {
            number: verdict for number, verdict in state.verdicts.items() if number <= notes.lines
        }
        state.verdicts |= {item.line: Verdict("held") for item in notes.held}
        table = played_on(self.base, state.steps.items)
        self.referee = Referee(table, notes, state.steps.items, state.verdicts)
        self.referee.go_on()
        if not checkpoint.calls:
            self.referee.call_standing()

    def rewind_to_change(self, numbers: Collection[int]) -> None:
        """Go back to before these lines, and forget all that was decided about them."""
        state = self.state
        unsettled = _sharing_steps(numbers, state)
        self.rewind_to_before(min(unsettled))
        for number in unsettled:
            state.settled.pop(number, None)
        for number in numbers:
            state.corrections.pop(number, None)
        later = state.rulings.since(state.ruled)
        state.rulings.replace_from(state.ruled, [ruling for ruling in later if ruling.line not in numbers])

    def take_up_names(self) -> None:
        """For names that change no line that has been heard."""
        self.referee.notes = self._with_todays_names(self.referee.notes)
        self.referee.go_on()

    def _with_todays_names(self, notes: Notes) -> Notes:
        given = self.state.setup.names
        names = replace(
            notes.names,
            aliases=given.aliases,
            thrower=given.thrower,
            coins={**notes.names.coins, **given.coins},
        )

        def with_its_player(item: PendingLine) -> PendingLine:
            player = names.seated(item.stranger, self.referee.game)
            return replace(item, player=player, doubt="", stranger="") if player else item

        return replace(notes, names=names, held=tuple(map(with_its_player, notes.held)))

    def _hear_next(self) -> bool:
        state = self.state
        referee = self.referee
        if self.heard >= state.checkpoints.items[-1].notes.lines + CHECKPOINT_EVERY:
            self._write_down()
            checkpoint = Checkpoint(referee.notes, referee.table.steps, state.ruled, len(state.calls))
            state.checkpoints.items.append(checkpoint)
        number = self.heard + 1
        settled = state.settled.get(number)
        if settled and settled.steps_before == referee.table.steps:
            with suppress(TavernError):
                referee.pass_over(settled.steps)
                state.verdicts.update({number: settled.verdict} if settled.verdict else {})
                return True
        return referee.hear(state.corrections.get(number) or state.lines[number - 1])

    def _rule_again(self, ruling: Ruling) -> None:
        try:
            self._apply(ruling)
            lapsed = False
        except TavernError:
            lapsed = True
        self.lapsed += lapsed and not ruling.lapsed
        self.state.rulings[self.state.ruled] = replace(ruling, lapsed=lapsed)
        self.state.ruled += 1

    def _apply(self, ruling: Ruling) -> None:
        referee = self.referee
        if ruling.kind == "steps":
            referee.rule(ruling.steps)
        elif ruling.kind == "undo":
            self._undo(ruling)
        elif ruling.kind == "coin" and ruling.coin:
            referee.set_worth(*ruling.coin)
        elif referee.asking is None or referee.asking.about.line != ruling.line:
            raise TavernError("That question is no longer asked.")
        elif ruling.kind == "dismissal":
            referee.answer(None)
        else:
            chosen = next(
                (a for a in referee.asking.answers if a.steps == ruling.steps and not a.alias), None
            )
            if chosen is None:
                raise TavernError("That answer is no longer offered.")
            referee.answer(replace(chosen, coin=ruling.coin), always=ruling.kind == "always")

    def _undo(self, ruling: Ruling) -> None:
        table = self.referee.table
        if tuple(taken.step for taken in table.recent[-1:]) != ruling.steps:
            raise TavernError("That step is no longer the last.")
        left = table.steps - undoable(table)
        state = self.state
        checkpoints = state.checkpoints
        if left < state.steps.start or (left < checkpoints.items[0].steps and checkpoints.start):
            raise TooFarBack
        self.referee.undo()
        self._write_down()
        # A game that went on from a record may be taken back to before its first checkpoint.
        now = Checkpoint(self.referee.notes, left, state.ruled + 1, len(state.calls))
        checkpoints.items[:] = [each for each in checkpoints.items if each.steps <= left] or [now]

    def _write_down(self) -> None:
        told = self.referee.told
        self.told += told
        self.state.calls.items += [each for each in told if each.voice != "aside"]
        self.state.notes = self.referee.notes
        told.clear()


def _sharing_steps(numbers: Collection[int], state: ChatState) -> set[int]:
    """These lines and, where an earlier release took their steps together with others, those others."""
    own = {settled.verdict.step for n in numbers if (settled := state.settled.get(n)) and settled.verdict}
    carriers = {
        n for n, settled in state.settled.items() if n in numbers or own.intersection(settled.numbers)
    }
    steps = {step for n in carriers for step in state.settled[n].numbers}
    sources = {n for n, settled in state.settled.items() if settled.verdict and settled.verdict.step in steps}
    return {*numbers, *carriers, *sources}
