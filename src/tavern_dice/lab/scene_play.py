"""A den's cheating and drink, played as a table with no game master would play them."""

import random
from collections.abc import Iterable

from msgspec.structs import replace

from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import cheapest_choice
from tavern_dice.scene import cheating, consequences
from tavern_dice.scene.consequences import Consequence, Situation
from tavern_dice.scene.den import Den
from tavern_dice.scene.drink import npc_choice
from tavern_dice.scene.state import CharacterSet, Scene, changes_on_opening


class ScenePlay:
    """With no den it changes nothing, so that every evening is played by one loop."""

    def __init__(self, den: Den | None, styles: dict[str, str], rng: random.Random) -> None:
        self.scene = _opening_scene(den) if den else Scene()
        self._styles = styles
        self._rng = rng
        self._rounds_begun = 0
        self._played: list[Step] = []

    def is_gone(self, name: str) -> bool:
        condition = self.scene.condition(name)
        return condition.barred or condition.is_under

    def begin_round(self, game: Game) -> Game:
        self._rounds_begun += 1
        self._played = []
        self.scene = self.scene.for_a_new_round()
        return self.take(game, Step("round"))[0]

    def choice(self, game: Game, name: str, mind: random.Random) -> Step:
        condition = self.scene.condition(name)
        if condition.is_under:
            return cheapest_choice(game, leaving=True)
        return npc_choice(self._styles[name], game, condition.state, mind)

    def take(self, game: Game, step: Step) -> tuple[Game, list[Event]]:
        """A step of a round, and anything that is made of it."""
        if not self.scene.den:
            return game.apply(step)
        now = self._situation(game)
        if step.verb == "rolls":
            face = cheating.npc_face(self.scene, game, self._rounds_begun)
            company = [player.name for player in game.players if player.in_game]
            game, events = self._carry_out(game, consequences.of_a_throw(now, step, face, company))
        else:
            game, events = self._carry_out(game, consequences.of_a_step(now, step))
        if self.scene.open_accusation:
            accused = replace(now, scene=self.scene, game=game)
            game, _ = self._carry_out(game, consequences.of_a_ruling(accused, self._played))
        if game.in_round and all(map(self.is_gone, game.contenders)):
            game, _ = game.apply(Step("abandon"))
        return game, events

    def end_round(self, game: Game) -> Game:
        game, _ = self._carry_out(game, consequences.of_a_break(self._situation(game)))
        gone = [player.name for player in game.players if player.in_game and self.is_gone(player.name)]
        return self._carry_out(game, [Step("leaves", name) for name in gone])[0]

    def _situation(self, game: Game) -> Situation:
        return Situation(
            scene=self.scene,
            game=game,
            base=game.before or game,
            rounds_begun=self._rounds_begun,
            styles=self._styles,
            rng=lambda *_: self._rng,
        )

    def _carry_out(self, game: Game, changes: Iterable[Consequence]) -> tuple[Game, list[Event]]:
        events: list[Event] = []
        for change in changes:
            if isinstance(change, Step):
                game, happened = game.apply(change)
                events += happened
                self._played.append(change)
            else:
                self.scene = self.scene.after(change)
        return game, events


def _opening_scene(den: Den) -> Scene:
    """Unless the den says otherwise, the party accuse on every tell."""
    unsaid = [person for person in den.party if person.character.accuses is None]
    suspicious = [CharacterSet(person.name, replace(person.character, accuses=1)) for person in unsaid]
    scene = Scene()
    for change in [*changes_on_opening(den), *suspicious]:
        scene = scene.after(change)
    return scene
