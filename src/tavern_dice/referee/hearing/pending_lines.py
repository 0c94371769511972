"""Rolls and words that have been heard, and wait for the game to reach them."""

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.game import Game
from tavern_dice.core.pending import Pending, keeping
from tavern_dice.core.steps import Dice, Step
from tavern_dice.narration.prompts import cheapest_choice
from tavern_dice.referee.hearing.dagger import can_spin, dagger_sides, spin_by_face
from tavern_dice.referee.hearing.speech import opened

_FARTHEST = 100


class PendingLine(Struct, frozen=True, omit_defaults=True):
    line: int
    player: str | None
    """None is whoever's turn it is."""
    label: str
    text: str
    faces: Dice = ()
    """If any, it is a roll."""
    sides: int = 0
    doubt: str = ""
    """Why it cannot count unless the Roller says so."""
    stranger: str = ""
    """The name behind a roll, if it has no seat."""
    reporter: str = ""
    """Who printed another's roll, if they are not known to be a bot."""
    early: bool = False
    """Words that were said before their moment."""
    overtaken: bool = False
    """Some step has been taken that was made after they were said."""
    stale: bool = False
    """The stake has changed since they were said."""
    peeks: bool = False
    """A roll that was made before a choice that its player owes."""
    allowed: bool = False
    """By the Roller, though it peeks."""
    is_asked: bool = False
    """An earlier release stopped play to ask about it, and that question stands."""

    @property
    def notation(self) -> str:
        return f"{len(self.faces)}d{self.sides}" if self.sides else "roll"


PendingLines = tuple[PendingLine, ...]


def own(held: PendingLines, player: str | None) -> PendingLines:
    return tuple(item for item in held if item.player in (player, None))


def rolls(held: PendingLines) -> PendingLines:
    return tuple(item for item in held if item.faces)


def thrown(asked: Pending, held: PendingLines) -> tuple[Step, PendingLines] | None:
    """The roll or spin that is owed, and the first of these rolls that make it."""
    if not held:
        return None
    first, count = held[0], asked.count if len(held[0].faces) == 1 else 1
    if asked.kind == "spin":
        sides = first.sides or dagger_sides(asked)
        fits = can_spin(asked, sides) and len(first.faces) == 1 and first.faces[0] <= sides
        return (spin_by_face(asked, first.faces[0], sides), held[:1]) if fits else None
    step = Step("rolls", asked.player, tuple(face for item in held[:count] for face in item.faces))
    fits = all(item.sides in (0, asked.sides) for item in held[:count]) and len(held) >= count
    return (step, held[:count]) if fits and asked.allows(step) else None


def spent(held: PendingLines, step: Step, used: PendingLines) -> PendingLines:
    """What still waits after a step. Whatever its player said before it has had its chance."""
    last = max((item.line for item in used), default=None)
    passed = [i for i in own(held, step.player) if not i.faces and last is not None and i.line <= last]
    return tuple(
        item
        if item.faces or (last is not None and item.line > last)
        else replace(item, overtaken=True, stale=item.stale or bool(step.amount))
        for item in held
        if item not in used and item not in passed
    )


def wait_for(game: Game, player: str | None, dice: PendingLines) -> list[Game] | None:
    """If a player's next roll this round could be these dice, the choices that they owe before it."""
    game, choices = opened(game)[0], list[Game]()
    singly, count = all(len(item.faces) == 1 for item in dice), sum(len(item.faces) for item in dice)
    for taken in range(_FARTHEST):
        asked = game.pending()
        mine = player in (asked.player, None)
        if not game.in_round or (asked.kind == "spin" and (taken or asked.player == player)):
            return None
        if asked.kind == "roll" and mine:
            sides = all(item.sides in (0, asked.sides) for item in dice)
            return (
                choices
                if sides and (count <= asked.count if singly else len(dice) == 1 and count == asked.count)
                else None
            )
        choices += [game] if mine and asked.kind == "choice" else []
        game, _ = game.apply(_any_step(game, player, count if mine else 0))
    return None


def _any_step(game: Game, towards: str | None, rerolling: int) -> Step:
    asked = game.pending()
    if asked.kind == "roll":
        return Step("rolls", asked.player, (asked.sides,) * asked.count)
    if asked.kind == "spin":
        return Step.spin(asked.player, towards or asked.targets[0])
    if keep := keeping(asked):
        return Step(keep.verb, asked.player, keep.picks[-1][rerolling:] or keep.picks[-1])
    return cheapest_choice(game, leaving=False)
