"""What the solvers answer with. Nothing here needs NumPy."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import Step

NOISE = 1e-11
"""Values that differ by less than this share of the pot are equal but for rounding."""


class Move(Struct, frozen=True):
    step: Step
    wins: dict[str, float]
    """After this move, each player's chance of taking the pot."""
    values: dict[str, float]
    """The copper that each expects to gain from here to the round's end, this move's cost included."""
    advisable: bool = True
    """False for a move that costs more than coin, such as the seat."""

    @property
    def win(self) -> float:
        return self.wins[self.step.player or ""]

    @property
    def value(self) -> float:
        return self.values[self.step.player or ""]


class Advice(Struct, frozen=True):
    player: str
    moves: tuple[Move, ...]
    """Best value first."""
    exact: bool
    assumes: str

    @property
    def best(self) -> Move:
        """The move that a coach would name."""
        return next(move for move in self.moves if move.advisable)

    def best_of(self, *verbs: str) -> Move:
        return next(move for move in self.moves if move.step.verb in verbs)


class Chances(Struct, frozen=True):
    chances: dict[str, float]
    """Each player's chance of taking this round's pot. What is left over is the temple's."""
    exact: bool
    assumes: str


def ranked(moves: Iterable[Move], asked: Pending, pot: int, last: str = "") -> tuple[Move, ...]:
    """Best first. Of equally good moves the cheaper leads, then the one given first; `last` comes last."""
    by_value = sorted(enumerate(moves), key=lambda given: -given[1].value)
    order, level = [], float("inf")
    for given, move in by_value:
        if move.value < level - NOISE * pot:
            level = move.value
        order.append(((-level, move.step.verb == last, asked.cost(move.step), given), move))
    return tuple(move for _, move in sorted(order, key=lambda entry: entry[0]))


class Section(Struct, frozen=True):
    title: str
    text: str
    rows: list[list[str]] = []
    """A table, headings first."""


class Sheet(Struct, frozen=True):
    title: str
    sections: list[Section]
    figures: dict[str, Any] = {}
    """The numbers behind the tables, unrounded."""

    def markdown(self) -> str:
        blocks = [f"# {self.title}"]
        for section in self.sections:
            blocks += [f"## {section.title}", section.text]
            if section.rows:
                head, *body = (f"| {' | '.join(row)} |" for row in section.rows)
                blocks.append("\n".join([head, "|---" * len(section.rows[0]) + "|", *body]))
        return "\n\n".join(blocks) + "\n"
