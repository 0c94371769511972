"""From what has been heard to the game's next steps: plainly, by assuming the obvious, or by a question."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.errors import TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.pending import keeping
from tavern_dice.core.steps import Step
from tavern_dice.narration.prompts import round_warning
from tavern_dice.narration.words import words_for
from tavern_dice.parsing.phrases import phrases_for
from tavern_dice.referee.chat_names import ChatNames
from tavern_dice.referee.dagger import dagger_sides
from tavern_dice.referee.held import Held, Queue, own, rolls, spent, thrown
from tavern_dice.referee.speech import ROUND, Reading, Understood, after, opened, understand

MOST_ANSWERS = 9
_MOST_TRIED = 3000


class Way(Struct, frozen=True, omit_defaults=True):
    """Steps that lead on from the game as it stands."""

    steps: Reading = ()
    held: Queue = ()
    """What still waits afterwards."""
    used: tuple[int, ...] = ()
    """The lines that it takes."""
    assumed: Reading = ()
    weighty: bool = False
    """It makes a choice for someone that only the Roller should."""
    alias: tuple[str, str] | None = None
    """In place of steps: a name in the chat, and the player whose it is."""

    def then(self, steps: Reading, used: Queue = (), weighty: bool = False) -> "Way":
        return Way(
            (*self.steps, *steps),
            spent(self.held, steps[-1], used),
            (*self.used, *(item.line for item in used)),
            self.assumed if used or steps == (ROUND,) else (*self.assumed, *steps),
            self.weighty or weighty,
        )

    @property
    def label(self) -> str:
        steps = (
            "Change the rule" if step.rules else str(step) for step in self.steps if step.player or step.rules
        )
        return (
            " is ".join(self.alias or ())
            or "; ".join(steps)
            or ("Begin a round" if self.steps else "Count it")
        )


class Question(Struct, frozen=True):
    about: Held
    why: str
    answers: tuple[Way, ...]
    habit: bool = False
    """The Roller may say that such a roll always stands for the choice before it."""

    @property
    def is_of_rules(self) -> bool:
        """No roll can settle whether a house rule is to change."""
        return any(step.rules for way in self.answers for step in way.steps)


def progress(game: Game, held: Queue, names: ChatNames, trusting: bool) -> Way | Question | None:
    """With `trusting`, a roll alone is enough for a cheap choice that is only the wish to roll."""
    if not held:
        return None
    plain = _plainly(game, held, names)
    if isinstance(plain, Way) or (plain and plain.is_of_rules):
        return plain
    for roll in reversed(rolls(held)):
        if roll.doubt:
            if question := _whose(game, held, roll, names):
                return question
        elif not (roll.allowed and roll.player == game.pending().player) and (
            ways := ways_to(game, held, roll, names)
        ):
            return _choose(game, roll, ways, trusting)
    for roll in rolls(held):
        if roll.peeks and not (roll.allowed or roll.doubt):
            why = f"{roll.player} rolled before making a choice, and so has seen what is to come."
            allowed = tuple(replace(i, allowed=True) if i.player == roll.player else i for i in held)
            return Question(roll, why, (Way(held=allowed),))
    return plain


def _understood(item: Held, game: Game, names: ChatNames) -> Understood:
    with suppress(TavernError):
        return understand(item.text, item.player or "", game, names.coins)
    return Understood()


def _warning(game: Game, steps: Reading) -> str:
    """What starting a round would cost anyone beyond coin."""
    return (
        " ".join(filter(None, (round_warning(game, p) for p in game.players if p.in_game)))
        if ROUND in steps[:1]
        else ""
    )


def _plainly(game: Game, held: Queue, names: ChatNames) -> Way | Question | None:
    """The step that is owed, from what its player has rolled or said."""
    playing, start = opened(game)
    asked, here = playing.pending(), Way(held=held)
    mine = tuple(item for item in own(held, asked.player) if not (item.faces and item.doubt))
    if asked.kind != "choice" and (throw := thrown(asked, rolls(mine))):
        way, first = here.then((*start, throw[0]), throw[1]), throw[1][0]
        why = _warning(game, way.steps)
        if first.peeks and not first.allowed:
            why = f"{asked.player} rolled before choosing, and so chose knowing the dice."
        return Question(first, why, (way,)) if why else way
    unchosen = next((item.line for item in rolls(mine) if not item.allowed), None)
    question = None
    for item in reversed(held if start else mine):
        found = (
            Understood()
            if item.faces or (unchosen or item.line) < item.line
            else _understood(item, game, names)
        )
        if not found.readings:
            continue
        doubt = found.doubt or item.doubt or _warning(game, found.readings[0])
        if item.overtaken and not keeping(asked):
            doubt = doubt or f"{item.player} said this before it was their turn."
        ways = tuple(here.then(reading, (item,)) for reading in found.readings[:MOST_ANSWERS])
        if not doubt:
            return ways[0]
        question = question or Question(item, doubt, ways)
    return question


def _choose(game: Game, roll: Held, ways: list[Way], trusting: bool) -> Way | Question:
    way, verbs = ways[0], words_for(game).verbs
    habit = (
        len(ways) == 1
        and len(way.steps) == 2
        and [verbs[s.verb].rolls_at_once for s in way.assumed if s.verb in verbs] == [True]
    )
    if len(ways) == 1 and (not way.weighty or (habit and trusting)) and not _warning(game, way.steps):
        return way
    silent = listed(dict.fromkeys(step.player or "" for way in ways for step in way.assumed))
    why = (
        f"Play has moved on, and {silent} said no move."
        if silent
        else "The roll does not settle what was meant."
    )
    if silent == roll.player:
        why = f"{silent} rolled without saying a move."
    return Question(roll, _warning(game, way.steps) or why, tuple(ways), habit)


def _whose(game: Game, held: Queue, roll: Held, names: ChatNames) -> Question | None:
    """A question for a roll that would count, if only it were certain."""
    if roll.stranger:
        playing = [
            player.name for player in game.players if player.in_game and player.name not in names.rolling
        ]
        playing.sort(
            key=lambda name: (
                name.lower() not in roll.stranger.lower(),
                name != opened(game)[0].pending().player,
            )
        )
        answers = tuple(Way(held=held, alias=(roll.stranger, name)) for name in playing[:MOST_ANSWERS])
        return Question(roll, roll.doubt, answers) if answers else None
    sure = replace(roll, doubt="")
    believed = tuple(sure if item is roll else item for item in held)
    return Question(roll, roll.doubt, tuple(ways_to(game, believed, sure, names)) or (Way(held=believed),))


def ways_to(game: Game, held: Queue, roll: Held, names: ChatNames) -> list[Way]:
    """The legal ways from here to the moment at which a roll counts."""
    tried = islice(_explore(game, Way(held=held), roll, names), _MOST_TRIED)
    return list(islice(filter(None, tried), MOST_ANSWERS))


def _explore(game: Game, way: Way, goal: Held, names: ChatNames) -> Iterator[Way | None]:
    """None for each place that is only passed through, so that the search can be cut short."""
    if goal.line in way.used:
        # Someone who keeps their dice without a word looks just like someone who is still thinking.
        thinking = (
            any(step.dice and step.player != goal.player for step in way.assumed) and ROUND not in way.steps
        )
        yield None if thinking and goal.player else way
        return
    yield None
    for onward in _onward(game, way, goal, names):
        yield from _explore(after(game, onward.steps[len(way.steps) :]), onward, goal, names)


def _onward(game: Game, way: Way, goal: Held, names: ChatNames) -> Iterator[Way]:
    playing, start = opened(game)
    asked = playing.pending()
    if not playing.in_round or (start and ROUND in way.steps):
        return
    mine = tuple(item for item in own(way.held, asked.player) if not (item.faces and item.doubt))
    dice = rolls(mine)
    if asked.kind != "choice":
        # A die that was not called for stands for the dagger only where the spin is plainly owed.
        other_die = asked.kind == "spin" and dice and dice[0].sides not in (0, dagger_sides(asked))
        if not (other_die and way.assumed) and (throw := thrown(asked, dice)):
            yield way.then((*start, throw[0]), throw[1], throw[1][0].peeks and not throw[1][0].allowed)
        elif (
            asked.kind == "spin"
            and goal.player not in (asked.player, None)
            and not any(s.pointed_at for s in way.steps)
        ):
            # The dagger may have been spun in an emote.
            yield (way.then(start) if start else way).then(
                (Step.spin(asked.player, goal.player),), weighty=True
            )
        return
    for item in mine:
        late = bool(dice) and dice[0].line < item.line
        found = (
            Understood() if item.faces or (late and not keeping(asked)) else _understood(item, game, names)
        )
        unsure = bool(found.doubt or item.doubt or item.stale)
        for reading in found.readings:
            yield way.then(reading, (item,), late or (unsure and _is_weighty(playing, reading[-1], goal)))
        if found.readings:
            return
    if not (keeping(asked) and any(step.dice for step in way.assumed)):
        for step in filter(asked.allows, phrases_for(game).unsaid(playing)):
            weighty = bool(keeping(asked) or asked.cost(step)) or _is_weighty(playing, step, goal)
            yield (way.then(start) if start else way).then((step,), weighty=weighty)


def _is_weighty(game: Game, step: Step, goal: Held) -> bool:
    """A price is borne out by its payer's own roll. A sum that they name, or their leaving the round, is not."""
    priced = game.pending().cost(step) and step.player != goal.player
    return bool(step.amount or priced) or step.player not in after(game, (step,)).contenders
