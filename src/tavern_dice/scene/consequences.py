"""The order of things: what a throw, a step, an accusation, a verdict and a break each lead to.

A table and the lab both play by these. Each returns its changes in the order in which they happen.
"""

import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import IllegalStep
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.scene import cheating
from tavern_dice.scene.drink import stamina_check
from tavern_dice.scene.penalties import caught_steps, fine_steps, transfers_in
from tavern_dice.scene.state import Accusation, Scene, SceneChange, Tell, Verdict

Consequence = SceneChange | Step

Ruling = Literal["dice", "worked", "caught", "caught-only", "cleared", "cleared-only", "dropped"]
"""What the check says, or the game master's own verdict. With `-only`, nobody pays or leaves.

"worked" is a check that succeeded, which catches a cheat and finds nothing on anyone else.
"""


class Situation(Struct, frozen=True, kw_only=True):
    """All that the scene needs to know of wherever it is being played."""

    scene: Scene
    game: Game
    base: Game
    """The game just before the latest round began."""
    rounds_begun: int
    styles: Mapping[str, str]
    """Of those who decide for themselves whether to cheat and to accuse."""
    rng: Callable[[str, int], random.Random]
    """Randomness for a purpose, at a count of steps."""
    steps: int = 0
    npcs: Collection[str] = ()

    def after(self, consequences: Iterable[Consequence]) -> "Situation":
        scene = self.scene
        game = self.game
        steps = self.steps
        for consequence in consequences:
            if isinstance(consequence, Step):
                game, _ = game.apply(consequence)
                steps += 1
            else:
                scene = scene.after(consequence)
        return replace(self, scene=scene, game=game, steps=steps)

    def rng_for(self, purpose: str) -> random.Random:
        return self.rng(purpose, self.steps)


def of_a_step(now: Situation, step: Step) -> list[Consequence]:
    """The step, and then the NPCs' schemes if it begins a round, or a Stamina check if it is a drink."""
    options = now.scene.options
    if step.verb == "round" and options.cheating:
        then = now.after([step])
        if then.game.in_round:
            return [step, *cheating.plans_to_cheat(now.scene, now.styles, then.rng_for("schemes"))]
    elif options.drink:
        then = now.after([step])
        if drink := stamina_check(now.scene, now.game, then.game, then.rng_for("stamina")):
            return [step, drink]
    return [step]


def of_a_throw(now: Situation, honest: Step, face: int | None, company: Sequence[str]) -> list[Consequence]:
    """Any attempt at `face` and what the company notice, the throw as it falls, and then any NPC's accusation."""
    if not (now.scene.options.cheating and honest.verb == "rolls"):
        return of_a_step(now, honest)
    rng = now.rng_for("cheating")
    thrown, secrets = cheating.throw_as_seen(
        now.scene, now.game, now.rounds_begun, honest, face, company, now.npcs, rng
    )
    consequences = [*secrets, *of_a_step(now.after(secrets), thrown)]
    tells = [secret for secret in secrets if isinstance(secret, Tell)]
    if not tells:
        return consequences
    then = now.after(consequences)
    tell = cheating.tell_acted_on(then.scene, then.game, tells, now.styles, rng)
    if tell and tell.about in cheating.suspects(then.scene, now.base, now.rounds_begun, tell.to):
        consequences += of_an_accusation(then, tell.to, tell.about)
    return consequences


def of_an_accusation(now: Situation, accuser: str, accused: str) -> list[Consequence]:
    """The accuser's check. The accusation then stands open until `of_a_ruling`."""
    return [*cheating.accuse(now.scene, accuser, accused, now.npcs, now.rng_for(f"insight {accuser}"))]


def of_a_ruling(now: Situation, played: Sequence[Step], ruling: Ruling = "dice") -> list[Consequence]:
    """The verdict on the open accusation, and any penalty. `played` are the steps of the round in question."""
    scene = now.scene
    accusation = now.scene.open_accusation
    if accusation is None:
        return []
    accuser = accusation.accuser
    accused = accusation.accused
    verdict = _verdict(now, accusation, ruling)
    has_penalty = not ruling.endswith("-only")
    fine_owed = verdict == "cleared" and has_penalty
    steps: list[Step] = []
    if verdict == "caught" and has_penalty:
        steps = caught_steps(now.game, now.base, played, accused, accuser, scene.accusations)
    penalty = transfers_in(now.game, steps)
    consequences: list[Consequence] = [
        replace(accusation, verdict=verdict, fine_owed=fine_owed, penalty=penalty)
    ]
    if verdict == "caught":
        consequences.append(scene.changed(accuser, caught=(*scene.condition(accuser).caught, accused)))
        cheat = scene.condition(accused)
        finished = [now.game.rounds] if now.game.rounds > now.base.rounds else []
        barred = cheat.barred or has_penalty
        caught_in = (*cheat.caught_in, *finished)
        consequences.append(scene.changed(accused, barred=barred, caught_in=caught_in, known_cheat=True))
    if verdict == "caught" and has_penalty:
        consequences += scene.excusing(accused)
    return [*consequences, *steps]


def _verdict(now: Situation, accusation: Accusation, ruling: Ruling) -> Verdict:
    if ruling == "worked":
        return "caught" if now.scene.attempt(accusation.accused, now.rounds_begun) else "cleared"
    if ruling == "dice" and accusation.unrolled:
        return "dropped"
    if ruling == "dice":
        return "caught" if cheating.catches_cheat(now.scene, accusation, now.rounds_begun) else "cleared"
    if ruling == "dropped":
        return "dropped"
    if ruling in ("cleared", "cleared-only"):
        return "cleared"
    if not now.scene.attempt(accusation.accused, now.rounds_begun):
        raise IllegalStep(
            f"{accusation.accused} did not try to cheat in this round, and so cannot be caught."
        )
    return "caught"


def of_a_break(now: Situation) -> list[Consequence]:
    """The fines for false accusations, since no coin changes hands during a round."""
    consequences: list[Consequence] = []
    for accusation in now.scene.accusations:
        if accusation.fine_owed:
            steps = fine_steps(now.after(consequences).game, accusation.accuser, accusation.accused)
            paid = sum(step.amount or 0 for step in steps)
            consequences += [replace(accusation, fine_owed=False, fine_paid=paid), *steps]
    return consequences
