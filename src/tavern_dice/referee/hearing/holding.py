"""Which rolls and words are worth holding, and for how long."""

from msgspec.structs import replace

from tavern_dice.core.game import Game
from tavern_dice.core.pending import keeping
from tavern_dice.referee.hearing.catching_up import Continuation, Question, continuations_to
from tavern_dice.referee.hearing.pending_lines import PendingLine, PendingLines, own, rolls, wait_for
from tavern_dice.referee.hearing.speech import opened
from tavern_dice.referee.transcripts.chat_names import ChatNames

Refused = tuple[PendingLine, str]
"""A roll that will never count, and why."""

_MOST_WORDS = 3
"""Of one player's lines, so that a chatterer costs no more than anyone else."""
_MOST_DOUBTFUL = 20


def hold(
    game: Game, held: PendingLines, new: PendingLine, names: ChatNames
) -> tuple[PendingLines, list[Refused]]:
    if not new.faces:
        old = [item for item in own(held, new.player) if not item.faces][: 1 - _MOST_WORDS]
        return (*(item for item in held if item not in old), new), []
    asked = opened(game)[0].pending()
    if sum(bool(item.doubt) for item in rolls(held)) >= _MOST_DOUBTFUL and new.doubt:
        # The first are kept, since they are the ones that would count. A name brings the others back.
        return held, [(new, f"{new.doubt} Too many such rolls are waiting already.")]
    if new.stranger and (new.stranger in names.bystanders or asked.player in names.rolling):
        return held, [(new, f"{new.doubt} If that is a player, say whose name it is.")]
    earlier = _dice_with(new, held)
    if len(new.faces) > 1 and all(len(item.faces) == 1 for item in earlier):
        strays = [(item, "The whole roll has taken its place.") for item in earlier]
        held, earlier = tuple(item for item in held if item not in earlier), ()
    else:
        strays = []
    choices = wait_for(game, new.player, (*earlier, new))
    if choices is not None:
        said = sum(not item.faces for item in own(held, new.player))
        # A choice that is still to come is not owed before a roll if it has been said already.
        new = replace(
            new, peeks=game.in_round and len(choices) > said, allowed=any(i.allowed for i in earlier)
        )
    elif not continuations_to(game, (*held, sure := replace(new, doubt="")), sure, names):
        return (*held, *(item for item, _ in strays)), [(new, _why_not(game, new, earlier))]
    return (*held, new), strays


def _dice_with(roll: PendingLine, held: PendingLines) -> PendingLines:
    same = (roll.player, roll.stranger, bool(roll.doubt))
    return tuple(item for item in rolls(held) if (item.player, item.stranger, bool(item.doubt)) == same)


def _why_not(game: Game, roll: PendingLine, earlier: PendingLines) -> str:
    asked = opened(game)[0].pending()
    if earlier:
        return "The first roll counts."
    if roll.player not in (asked.player, None):
        return "It is not your turn."
    return (
        "Say your move first."
        if asked.kind == "choice" and not keeping(asked)
        else "Those are the wrong dice."
    )


def still_wanted(
    game: Game, held: PendingLines, names: ChatNames, ended: bool
) -> tuple[PendingLines, list[Refused]]:
    """What can still count once the game has moved. Of a round that has `ended`, no roll can."""
    dropped = []
    for roll in rolls(held):
        coming = wait_for(game, roll.player, _dice_with(roll, held)) is not None
        if roll.doubt or ended or not (coming or continuations_to(game, held, roll, names)):
            dropped.append((roll, roll.doubt or "Play did not come to it."))
    return tuple(item for item in held if not any(item is roll for roll, _ in dropped)), dropped


def _uses(question: Question) -> list[int]:
    return [line for answer in question.answers[:1] for line in answer.used]


def comes_first(
    question: Question, new: PendingLine, held: PendingLines, then: Continuation | Question | None
) -> bool:
    """Whether a line may be heard while a question is open, since it could settle or sharpen it.

    `then` is where the game would go with it.
    """
    about = question.about
    if question.is_of_rules:
        return isinstance(then, Continuation)
    if about.faces:
        more_dice = len(new.faces) == len(about.faces) == 1 and new.player == about.player
        # Their own words come too late to be taken on trust, but they show which answer to offer.
        sharpens = not new.faces and isinstance(then, Question) and _uses(then) != _uses(question)
        return (
            isinstance(then, Continuation)
            or (more_dice and about.peeks)
            or (sharpens and new.player == about.player)
        )
    # Once someone else has played on, the player's next words may be for their next turn.
    played_on = any(item.line > about.line and item.player != about.player for item in held)
    return bool(new.faces) or new.player != about.player or not played_on
