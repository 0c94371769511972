"""Attempts, tells and accusations."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.money import format_amount
from tavern_dice.core.steps import Step
from tavern_dice.narration.story import a_die
from tavern_dice.npcs.habits import habits_for
from tavern_dice.npcs.regulars import regular_for
from tavern_dice.scene.characters import UNDER, Check, check
from tavern_dice.scene.state import Accusation, Attempt, Scene, SceneChange, Tell

SLEIGHT_NEEDED = 10
EACH_EARLIER_TRY = -2
PASSIVE = 10
TRUE_TELL = 5
WARY = 2
"""An NPC's bonus to Insight against a known cheat."""
FALSE_TELLS = 1 / 20

_TELLS = (
    "{}'s thumb lingers on the cup.",
    "{} looks anywhere but at the dice.",
    "One of {}'s dice slides, where the others tumble.",
    "{}'s sleeve brushes the table a moment too long.",
    "{} smiles just before the dice have stopped.",
    "{} coughs, and you could swear that a die turned over.",
)


def tell_words(tell: Tell) -> str:
    return _TELLS[tell.line % len(_TELLS)].format(tell.about)


def fine(game: Game) -> int:
    return 2 * game.buy_in


def plans_to_cheat(scene: Scene, npcs: Iterable[str], rng: random.Random) -> Iterator[SceneChange]:
    """As a round begins, which NPCs mean to cheat in it."""
    for name in npcs:
        scheming = rng.random() < scene.character(name).cheats
        if scheming != scene.condition(name).scheming:
            yield scene.changed(name, scheming=scheming)


def npc_face(scene: Scene, game: Game, round_: int) -> int | None:
    """The face that the NPC who is to roll will try for, if any."""
    name = game.pending().player or ""
    condition = scene.condition(name)
    if not (condition.face or condition.scheming) or scene.attempt(name, round_):
        return None
    return min(condition.face, game.sides) or habits_for(game).helpful_face(game)


def throw_as_seen(
    scene: Scene,
    game: Game,
    round_: int,
    honest: Step,
    face: int | None,
    company: Sequence[str],
    npcs: Collection[str],
    rng: random.Random,
) -> tuple[Step, list[SceneChange]]:
    """A roll as it falls, with any attempt at `face`, and what the rest of the company notice."""
    name = honest.player or ""
    others = [other for other in company if other != name and scene.condition(other).state < UNDER]
    if face is None:
        return honest, _false_tells(scene, name, others, rng)
    if scene.attempt(name, round_):
        raise IllegalStep(f"{name} has tried that once in this round already.")
    condition = scene.condition(name)
    bonus = scene.modifier(name, "sleight") + EACH_EARLIER_TRY * condition.tries
    made = check(bonus, condition.totals.get("sleight"), rng)
    worked = made.total >= SLEIGHT_NEEDED
    attempt = Attempt(name, round_, face, made, worked, number=game.rounds + 1)
    dice = list(honest.dice)
    if attempt.worked:
        dice[rng.randrange(len(dice))] = face
    # Each has a line of their own, or comparing them would prove the tell true.
    sharp_eyed = [other for other in others if PASSIVE + _insight(scene, other, name, npcs) >= made.total]
    tells = [Tell(other, name, rng.randrange(len(_TELLS)), True) for other in sharp_eyed]
    tried = scene.changed(name, "sleight", tries=condition.tries + 1, scheming=False, face=0)
    return replace(honest, dice=tuple(dice)), [attempt, tried, *tells]


def _false_tells(scene: Scene, thrower: str, others: Sequence[str], rng: random.Random) -> list[SceneChange]:
    if others and scene.options.false_tells and rng.random() < FALSE_TELLS:
        return [Tell(rng.choice(others), thrower, rng.randrange(len(_TELLS)), true=False)]
    return []


def suspects(scene: Scene, base: Game, rounds_begun: int, accuser: str) -> list[str]:
    """Those who were dealt into the round that began from `base`, and have not been caught in it."""
    if not (scene.options.cheating and rounds_begun) or base.dice_kind != "loadable":
        return []
    caught = {each.accused for each in scene.accusations if each.verdict == "caught"}
    dealt_in = [player.name for player in base.players if player.in_game and base.was_dealt_in(player.name)]
    return [name for name in dealt_in if name != accuser and name not in caught]


def objection(scene: Scene, game: Game, accuser: str) -> str:
    """Why this seat may not accuse anyone just now, or nothing."""
    if any(each.accuser == accuser for each in scene.accusations):
        return f"{accuser} has made one accusation in this round already."
    if scene.condition(accuser).state == UNDER:
        return f"{accuser} is under the table."
    if game.player(accuser).coin < fine(game):
        return f"An accuser needs the fine of {format_amount(fine(game))} in coin, in case nothing is found."
    return ""


def tell_acted_on(
    scene: Scene, game: Game, tells: Iterable[Tell], styles: Mapping[str, str], rng: random.Random
) -> Tell | None:
    """The first of these tells on which an NPC accuses. `styles` has those who decide for themselves."""
    for tell in tells:
        if tell.to in styles and not objection(scene, game, tell.to):
            readiness = scene.character(tell.to).accuses
            if rng.random() < (regular_for(styles[tell.to]).accuses if readiness is None else readiness):
                return tell
    return None


def _is_wary(scene: Scene, name: str, of: str, npcs: Collection[str]) -> bool:
    return name in npcs and scene.condition(of).known_cheat


def _insight(scene: Scene, name: str, against: str, npcs: Collection[str]) -> int:
    return scene.modifier(name, "insight") + (WARY if _is_wary(scene, name, against, npcs) else 0)


def accuse(
    scene: Scene, accuser: str, accused: str, npcs: Collection[str], rng: random.Random
) -> list[SceneChange]:
    insight = _insight(scene, accuser, accused, npcs)
    told = scene.condition(accuser).totals.get("insight")
    unrolled = scene.options.ask_me and told is None
    made = Check(None, 0) if unrolled else check(insight, told, rng)
    wary = _is_wary(scene, accuser, accused, npcs)
    accusation = Accusation(accuser, accused, made, insight, unrolled=unrolled, wary=wary)
    return [scene.changed(accuser, "insight"), accusation]


def total_needed(scene: Scene, accusation: Accusation, round_: int) -> int | None:
    """The total that the accuser needs, less any bonus for a true tell. None if the accused is honest."""
    attempt = scene.attempt(accusation.accused, round_)
    told = any(t.true and (t.to, t.about) == (accusation.accuser, accusation.accused) for t in scene.tells)
    return None if attempt is None else attempt.check.total - (TRUE_TELL if told else 0)


def catches_cheat(scene: Scene, accusation: Accusation, round_: int) -> bool:
    needed = total_needed(scene, accusation, round_)
    return needed is not None and not accusation.unrolled and accusation.check.total >= needed


def why_caught(scene: Scene, accusation: Accusation, round_: int) -> str:
    """For the accused: the bonus that decided it, if one did."""
    attempt = scene.attempt(accusation.accused, round_)
    if not (attempt and accusation.verdict == "caught" and catches_cheat(scene, accusation, round_)):
        return ""
    accuser = accusation.accuser
    rolled = accusation.check.total
    sleight = attempt.check.total
    if rolled < sleight:
        sums = f"{rolled} and {TRUE_TELL} make {rolled + TRUE_TELL}, against your {sleight}"
        return f"{accuser} had noticed something, which adds {TRUE_TELL}: {sums}."
    needed = total_needed(scene, accusation, round_) or 0
    if accusation.wary and accusation.check.d20 and rolled - WARY < needed:
        return f"You are known for a cheat, which gave {accuser} +{WARY}, and that decided it."
    return ""


def check_words(made: Check) -> str:
    if made.d20 is None:
        return f"{made.total}, rolled at the table"
    return f"{made.total} (d20 {made.d20}, {made.total - made.d20:+})"


def attempt_words(attempt: Attempt) -> str:
    outcome = "It worked." if attempt.worked else "It failed, so the die fell by chance."
    return f"{attempt.player} tried for {a_die(attempt.face)}, with Sleight {check_words(attempt.check)}. {outcome}"
