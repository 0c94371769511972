"""Holding every die of a record against the seal of its round."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tavern_dice.core.chance import throw
from tavern_dice.core.pending import Pending
from tavern_dice.core.steps import CHANCE, DiceKind, Step
from tavern_dice.fair_dice.seals import SealedSource, hash_of
from tavern_dice.records.record import Record, Seal

Verdict = Literal["verified", "server-only", "unverifiable", "altered"]
VERDICTS: tuple[Verdict, ...] = ("verified", "server-only", "unverifiable", "altered")
"""From the best to the worst."""

_UNSEALED: dict[DiceKind, str] = {
    "thrown": "Its dice were thrown without a seal.",
    "real": "It was played with real dice.",
    "loadable": "The game master could load its dice.",
}


class Altered(Struct, frozen=True):
    """A roll or spin that its seal does not give."""

    step: int
    """Counted from 1 among the record's steps."""
    throw: int
    """Counted from 1 among the round's rolls and spins."""
    die: int | None
    """Counted from 1 among the step's dice. None for a spin."""
    written: str
    sealed: str | None
    """What the seal gives. None where its secret is false."""


class CheckedRound(Struct, frozen=True):
    round: int
    """Counted from 1 among every round that began, abandoned ones too."""
    verdict: Verdict
    why: str
    throws: int
    hashes: tuple[str, ...]
    altered: Altered | None


class _Thrown(Struct, frozen=True):
    number: int
    asked: Pending
    step: Step


def verify(record: Record) -> list[CheckedRound]:
    seals: dict[int, list[Seal]] = defaultdict(list)
    for seal in record.seals:
        seals[seal.round].append(seal)
    rounds = enumerate(_rounds(record), 1)
    return [_check(number, kind, throws, seals[number], over) for number, (kind, throws, over) in rounds]


def _rounds(record: Record) -> Iterator[tuple[DiceKind, list[_Thrown], bool]]:
    """Each round's kind of dice, its rolls and spins, and whether it is over."""
    before, throws = record.opening, list[_Thrown]()
    for number, (step, game, _) in enumerate(record.replay(), 1):
        if step.verb in CHANCE:
            throws.append(_Thrown(number, before.pending(), step))
        if before.in_round and not game.in_round:
            yield before.dice_kind, throws, True
            throws = []
        before = game
    if before.in_round:
        yield before.dice_kind, throws, False


def _check(number: int, kind: DiceKind, throws: list[_Thrown], seals: list[Seal], over: bool) -> CheckedRound:
    def found(verdict: Verdict, why: str, altered: Altered | None = None) -> CheckedRound:
        return CheckedRound(number, verdict, why, len(throws), tuple(seal.hash for seal in seals), altered)

    false_secret = "The secret is not the one whose hash was shown"
    covers = _covering(seals, len(throws))
    for at, (thrown, seal) in enumerate(zip(throws, covers, strict=True), 1):
        if seal is None or seal.secret is None:
            continue
        step, place = thrown.step, f'step {thrown.number}, "{thrown.step}"'
        if _is_false(seal):
            altered = Altered(thrown.number, at, 1 if step.dice else None, str(step), None)
            return found("altered", f"{false_secret}, so nothing holds from {place}.", altered)
        due = throw(thrown.asked, SealedSource(seal.secret, seal.randomness, at - seal.first_throw + 1))
        die = _first_stranger(step.dice, due.dice)
        if die or step.pointed_at != due.pointed_at:
            what = f"Die {die}, the {step.dice[die - 1]}, of {place}," if die else f"The spin of {place},"
            altered = Altered(thrown.number, at, die, str(step), str(due))
            return found("altered", f'{what} is not what the seal gives: "{due}".', altered)
    if any(map(_is_false, seals)):
        return found("altered", f"{false_secret}.")
    if kind != "thrown" or not seals:
        return found("unverifiable", _UNSEALED[kind])
    used = [seal for seal in covers or seals[-1:] if seal]
    if len(used) < len(throws):
        return found("unverifiable", "Its first dice were thrown without a seal.")
    if any(seal.secret is None for seal in used):
        hidden = "The record lacks its secret." if over else "It is still in play, so its secret is not out."
        return found("unverifiable", hidden)
    if not all(seal.randomness for seal in used):
        return found("server-only", "Its dice match its seal, but no player added randomness.")
    return found("verified", "Its dice match its seal, with randomness from the players.")


def _covering(seals: Sequence[Seal], count: int) -> list[Seal | None]:
    """The seal of each throw. Where a round was taken up again, the later seal has all from its first throw."""
    covers: list[Seal | None] = [None] * count
    end = count
    for seal in reversed(seals):
        start = min(seal.first_throw - 1, end)
        covers[start:end], end = [seal] * (end - start), start
    return covers


def _is_false(seal: Seal) -> bool:
    return seal.secret is not None and hash_of(seal.secret) != seal.hash


def _first_stranger(written: Sequence[int], due: Sequence[int]) -> int | None:
    """A record may give a roll's dice in any order, so a die is wrong only if the seal has none like it left."""
    pairs = enumerate(zip(written, due, strict=False), 1)
    moved = [(at, face, was) for at, (face, was) in pairs if face != was]
    left = Counter(was for _, _, was in moved)
    for at, face, _ in moved:
        left[face] -= 1
        if left[face] < 0:
            return at
    return None
