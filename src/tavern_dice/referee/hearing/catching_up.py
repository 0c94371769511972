"""From what has been heard to the game's next steps: plainly, by assuming the obvious, or by asking."""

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
from tavern_dice.narration.steps import show_step
from tavern_dice.narration.words import words_for
from tavern_dice.parsing.phrases import phrases_for
from tavern_dice.referee.hearing.dagger import dagger_sides
from tavern_dice.referee.hearing.pending_lines import PendingLine, PendingLines, own, rolls, spent, thrown
from tavern_dice.referee.hearing.speech import ROUND, Interpretation, Steps, game_after, interpret, opened
from tavern_dice.referee.transcripts.chat_names import ChatNames

MOST_ANSWERS = 9
_MOST_TRIED = 400


class Continuation(Struct, frozen=True):
    """Steps that lead on from the game as it stands."""

    steps: Steps = ()
    held: PendingLines = ()
    """What still waits afterwards."""
    used: dict[int, int] = {}
    """The lines that it takes, each with the number of its step, counted from 1."""
    assumed: Steps = ()
    needs_approval: bool = False
    """It makes a choice for someone that only the Roller should."""
    alias: tuple[str, str] | None = None
    """In place of steps: a name in the chat, and the player whose it is."""
    coin: tuple[str, int] | None = None
    """A word for a coin, and the worth that it then keeps."""

    def then(self, steps: Steps, used: PendingLines = (), needs_approval: bool = False) -> "Continuation":
        return Continuation(
            steps=(*self.steps, *steps),
            held=spent(self.held, steps[-1], used),
            used=self.used | {item.line: len(self.steps) + len(steps) for item in used},
            assumed=self.assumed if used or steps == (ROUND,) else (*self.assumed, *steps),
            needs_approval=self.needs_approval or needs_approval,
        )

    @property
    def label(self) -> str:
        if self.alias:
            return " is ".join(self.alias)
        named = (step for step in self.steps if step.player or step.rules)
        steps = "; ".join("Change the rule" if step.rules else show_step(step) for step in named)
        return steps or ("Begin a round" if self.steps else "Count it")


class Question(Struct, frozen=True):
    about: PendingLine
    why: str
    answers: tuple[Continuation, ...]
    habit: bool = False
    """The Roller may say that such a roll always stands for the choice before it."""
    stops_play: bool = True
    """If not, it is a suggestion: the line may be only talk, and the chat is read on."""

    @property
    def is_of_rules(self) -> bool:
        """No roll can settle whether a house rule is to change."""
        return any(step.rules for answer in self.answers for step in answer.steps)


def progress(
    game: Game, held: PendingLines, names: ChatNames, trusting: bool
) -> Continuation | Question | None:
    """With `trusting`, a roll alone is enough for a cheap choice that is only the wish to roll."""
    if not held or game.contest:
        return None
    plain = _from_a_roll(game, held) or _from_words(game, held, names)
    if isinstance(plain, Continuation) or (plain and plain.is_of_rules):
        return plain
    for roll in reversed(rolls(held)):
        is_owed_a_choice = roll.allowed and roll.player == game.pending().player
        if roll.doubt:
            if question := _whose(game, held, roll, names):
                return question
        elif not is_owed_a_choice and (found := continuations_to(game, held, roll, names)):
            return _choose(game, roll, found, trusting)
    for roll in rolls(held):
        if roll.peeks and not (roll.allowed or roll.doubt):
            why = f"{roll.player} rolled before making a choice, and so has seen what is to come."
            allowed = tuple(replace(i, allowed=True) if i.player == roll.player else i for i in held)
            return Question(roll, why, (Continuation(held=allowed),))
    return plain


def _interpreted(item: PendingLine, game: Game, names: ChatNames) -> Interpretation:
    with suppress(TavernError):
        found = interpret(item.text, item.player or "", game, names.coins)
        # Words that are plainly for another moment are no hint for this one.
        return Interpretation() if item.early and found.may_be_talk and not item.is_asked else found
    return Interpretation()


def _warning(game: Game, steps: Steps) -> str:
    """What starting a round would cost anyone beyond coin."""
    if ROUND not in steps[:1]:
        return ""
    return " ".join(filter(None, (round_warning(game, player) for player in game.players if player.in_game)))


def _certain(held: PendingLines, player: str | None) -> PendingLines:
    """A player's own, without the rolls that may be someone else's."""
    return tuple(item for item in own(held, player) if not (item.faces and item.doubt))


def _from_a_roll(game: Game, held: PendingLines) -> Continuation | Question | None:
    playing, start = opened(game)
    asked = playing.pending()
    throw = None if asked.kind == "choice" else thrown(asked, rolls(_certain(held, asked.player)))
    if throw is None:
        return None
    step, dice = throw
    onward = Continuation(held=held).then((*start, step), dice)
    why = _warning(game, onward.steps)
    if dice[0].peeks and not dice[0].allowed:
        why = f"{asked.player} rolled before choosing, and so chose knowing the dice."
    return Question(dice[0], why, (onward,)) if why else onward


def _from_words(game: Game, held: PendingLines, names: ChatNames) -> Continuation | Question | None:
    """The choice that is owed, from the latest line that plainly makes it."""
    playing, start = opened(game)
    mine = _certain(held, playing.pending().player)
    # Words that come after a player's own roll are chosen knowing the dice.
    first_roll = next((item.line for item in rolls(mine) if not item.allowed), None)
    spoken = [item for item in (held if start else mine) if not item.faces]
    in_time = (item for item in spoken if first_roll is None or item.line < first_roll)
    offers = [offer for item in in_time if (offer := _offer(game, held, item, names))]
    plain = next((offer for offer in reversed(offers) if not offer.why), None)
    if plain is None:
        return max(reversed(offers), key=lambda offer: offer.stops_play, default=None)
    for offer in reversed(offers):
        # Once someone else has played on, the player's later words may be for their next turn.
        between = (item for item in held if offer.about.line < item.line < plain.about.line)
        if offer.why and not start and any(item.player != offer.about.player for item in between):
            return replace(offer, stops_play=True)
    return plain.answers[0]


def _offer(game: Game, held: PendingLines, item: PendingLine, names: ChatNames) -> Question | None:
    """What one line could be. It has no `why` if it can simply be taken."""
    found = _interpreted(item, game, names)
    if not found.readings:
        return Question(item, item.doubt, ()) if item.is_asked else None
    doubt = item.doubt
    if item.overtaken and not keeping(game.pending()):
        doubt = doubt or f"{item.player} said this before it was their turn."
    answers = tuple(
        replace(Continuation(held=held).then(reading.steps, (item,)), coin=reading.coin)
        for reading in found.readings[:MOST_ANSWERS]
    )
    why = found.why or doubt or _warning(game, answers[0].steps)
    return Question(item, why, answers, stops_play=item.is_asked or not (found.may_be_talk or doubt))


def _choose(
    game: Game, roll: PendingLine, found: list[Continuation], trusting: bool
) -> Continuation | Question:
    # A roll bears out words that were only suggested, if they lead to it and cost nobody anything else.
    most_used = max(len(each.used) for each in found)
    fullest = [each for each in found if len(each.used) == most_used]
    if len(fullest) == 1 and not fullest[0].needs_approval:
        found = fullest
    first = found[0]
    verbs = words_for(game).verbs
    assumes_a_wish_to_roll = [verbs[s.verb].rolls_at_once for s in first.assumed if s.verb in verbs] == [True]
    habit = len(found) == 1 and len(first.steps) == 2 and assumes_a_wish_to_roll
    warning = _warning(game, first.steps)
    if len(found) == 1 and (not first.needs_approval or (habit and trusting)) and not warning:
        return first
    silent = listed(dict.fromkeys(step.player or "" for step in first.assumed))
    if silent == roll.player:
        why = f"{silent} rolled without saying a move."
    elif silent:
        why = f"Play has moved on, and {silent} said no move."
    else:
        why = "The roll does not settle what was meant."
    return Question(roll, warning or why, tuple(found), habit)


def _whose(game: Game, held: PendingLines, roll: PendingLine, names: ChatNames) -> Question | None:
    """A question for a roll that would count, if only it were certain."""
    if roll.stranger:
        owing = opened(game)[0].pending().player
        unheard = [p.name for p in game.players if p.in_game and p.name not in names.rolling]
        unheard.sort(key=lambda name: (name.lower() not in roll.stranger.lower(), name != owing))
        answers = tuple(
            Continuation(held=held, alias=(roll.stranger, name)) for name in unheard[:MOST_ANSWERS]
        )
        return Question(roll, roll.doubt, answers) if answers else None
    sure = replace(roll, doubt="")
    believed = tuple(sure if item is roll else item for item in held)
    answers = tuple(continuations_to(game, believed, sure, names))
    return Question(roll, roll.doubt, answers or (Continuation(held=believed),))


def continuations_to(
    game: Game, held: PendingLines, roll: PendingLine, names: ChatNames
) -> list[Continuation]:
    """The legal ways from here to the moment at which a roll counts."""
    found: dict[Steps, Continuation] = {}
    for each in filter(None, islice(_explore(game, Continuation(held=held), roll, names), _MOST_TRIED)):
        found.setdefault(each.steps, each)
        if len(found) == MOST_ANSWERS:
            break
    return list(found.values())


def _explore(
    game: Game, so_far: Continuation, goal: PendingLine, names: ChatNames
) -> Iterator[Continuation | None]:
    """None for each place that is only passed through, so that the search can be cut short."""
    if goal.line in so_far.used:
        # Someone who keeps their dice without a word looks just like someone who is still thinking.
        anothers_keep = any(step.dice and step.player != goal.player for step in so_far.assumed)
        may_be_thinking = anothers_keep and ROUND not in so_far.steps and goal.player
        yield None if may_be_thinking else so_far
        return
    yield None
    playing, start = opened(game)
    if playing.in_round and not (start and ROUND in so_far.steps):
        step_on = _by_choosing if playing.pending().kind == "choice" else _by_throwing
        for onward in step_on(game, so_far, goal, names):
            yield from _explore(game_after(game, onward.steps[len(so_far.steps) :]), onward, goal, names)


def _by_throwing(game: Game, so_far: Continuation, goal: PendingLine, _: ChatNames) -> Iterator[Continuation]:
    playing, start = opened(game)
    asked = playing.pending()
    dice = rolls(_certain(so_far.held, asked.player))
    # A die that was not called for stands for the dagger only where the spin is plainly owed.
    is_another_die = asked.kind == "spin" and dice and dice[0].sides not in (0, dagger_sides(asked))
    has_spun = any(step.pointed_at for step in so_far.steps)
    if not (is_another_die and so_far.assumed) and (throw := thrown(asked, dice)):
        step, used = throw
        yield so_far.then((*start, step), used, needs_approval=used[0].peeks and not used[0].allowed)
    elif asked.kind == "spin" and goal.player not in (asked.player, None) and not has_spun:
        # The dagger may have been spun in an emote.
        begun = so_far.then(start) if start else so_far
        yield begun.then((Step.spin(asked.player, goal.player),), needs_approval=True)


def _by_choosing(
    game: Game, so_far: Continuation, goal: PendingLine, names: ChatNames
) -> Iterator[Continuation]:
    playing, start = opened(game)
    asked = playing.pending()
    mine = _certain(so_far.held, asked.player)
    dice = rolls(mine)
    for item in mine:
        is_late = bool(dice) and dice[0].line < item.line
        if item.faces or (is_late and not keeping(asked)):
            continue
        found = _interpreted(item, game, names)
        is_unsure = bool(found.why or item.doubt or item.stale)
        for reading in found.readings:
            is_a_guess = is_unsure and _is_not_borne_out(playing, reading.steps[-1], goal)
            onward = so_far.then(reading.steps, (item,), needs_approval=is_late or is_a_guess)
            yield replace(onward, coin=so_far.coin or reading.coin)
        if found.readings and not found.may_be_talk:
            return
    if not (keeping(asked) and any(step.dice for step in so_far.assumed)):
        begun = so_far.then(start) if start else so_far
        for step in filter(asked.allows, phrases_for(game).unsaid(playing)):
            is_a_guess = bool(keeping(asked) or asked.cost(step)) or _is_not_borne_out(playing, step, goal)
            yield begun.then((step,), needs_approval=is_a_guess)


def _is_not_borne_out(game: Game, step: Step, goal: PendingLine) -> bool:
    """A price is borne out by its payer's own roll. A sum that they name, or their leaving the round, is not."""
    is_anothers_price = game.pending().cost(step) and step.player != goal.player
    return bool(step.amount or is_anothers_price) or step.player not in game_after(game, (step,)).contenders
