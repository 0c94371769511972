"""A den's cheating and drink, played as a table with no game master would play them."""

import random
from collections.abc import Iterable

from msgspec.structs import replace

from tavern_dice.core.events import Event
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import cheapest_choice
from tavern_dice.scene import cheating
from tavern_dice.scene.characters import UNDER
from tavern_dice.scene.den import Den
from tavern_dice.scene.drink import drank, npc_choice
from tavern_dice.scene.penalties import caught_steps, fine_steps
from tavern_dice.scene.state import CharacterSet, Scene, SceneChange, staged


class ScenePlay:
    """With no den it changes nothing, so that every evening is played by one loop."""

    def __init__(self, den: Den | None, styles: dict[str, str], rng: random.Random) -> None:
        self.scene, self._styles, self._rng = Scene(), styles, rng
        self._round = 0
        self._played: list[Step] = []
        self._do(staged(den) if den else ())
        for person in den.party if den else ():
            if person.character.accuses is None:
                self._do([CharacterSet(person.name, replace(person.character, accuses=1))])

    def is_gone(self, name: str) -> bool:
        condition = self.scene.condition(name)
        return condition.barred or condition.state == UNDER

    def begin_round(self) -> None:
        self._round, self._played, self.scene = self._round + 1, [Step("round")], self.scene.for_a_new_round()
        if self.scene.options.cheating:
            self._do(list(cheating.schemes(self.scene, self._styles, self._rng)))

    def choice(self, game: Game, name: str, mind: random.Random) -> Step:
        state = self.scene.condition(name).state
        return (
            cheapest_choice(game, True)
            if state == UNDER
            else npc_choice(self._styles[name], game, state, mind)
        )

    def take(self, game: Game, step: Step) -> tuple[Game, list[Event]]:
        """A step of a round, and anything that is made of it."""
        if not self.scene.den:
            return game.apply(step)
        secrets = list[SceneChange]()
        if self.scene.options.cheating and step.verb == "rolls":
            face, company = (
                cheating.npc_face(self.scene, game, self._round),
                [p.name for p in game.players if p.in_game],
            )
            step, secrets = cheating.watched(self.scene, game, self._round, step, face, company, self._rng)
            self._do(secrets)
        after, events = game.apply(step)
        self._played.append(step)
        self._do(filter(None, [drank(self.scene, game, after, self._rng)]))
        if game.before and (tell := cheating.roused(self.scene, after, secrets, self._styles, self._rng)):
            after = self._accuse(after, game.before, tell.to, tell.about)
        if after.in_round and all(map(self.is_gone, after.contenders)):
            after, _ = after.apply(Step("abandon"))
        return after, events

    def end_round(self, game: Game) -> Game:
        for accusation in self.scene.accusations:
            if accusation.fine_owed:
                game = _after(game, fine_steps(game, accusation.accuser, accusation.accused))
        return _after(
            game, [Step("leaves", p.name) for p in game.players if p.in_game and self.is_gone(p.name)]
        )

    def _accuse(self, game: Game, before: Game, accuser: str, accused: str) -> Game:
        self._do(cheating.accuse(self.scene, accuser, accused, self._rng))
        accusation = self.scene.accusations[-1]
        if not cheating.finds(self.scene, accusation, self._round):
            self._do([replace(accusation, verdict="cleared", fine_owed=True)])
            return game
        self._do([replace(accusation, verdict="caught"), self.scene.changed(accused, barred=True)])
        self._do(self.scene.excusing(accused))
        return _after(game, caught_steps(game, before, self._played, accused, accuser))

    def _do(self, changes: Iterable[SceneChange]) -> None:
        for change in changes:
            self.scene = self.scene.after(change)


def _after(game: Game, steps: Iterable[Step]) -> Game:
    for step in steps:
        game, _ = game.apply(step)
    return game
