"""Why a line is read as it is, in sentences for the Roller."""

from collections.abc import Iterator

from tavern_dice.core.errors import IllegalStep, listed, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.steps import show_dice
from tavern_dice.narration.steps import show_step
from tavern_dice.parsing.phrases import phrases_for
from tavern_dice.referee.hearing.lines import Aside, Flag, hear
from tavern_dice.referee.hearing.speech import evidence_in, interpret, opened, rates_with
from tavern_dice.referee.transcripts.chat_names import ChatNames
from tavern_dice.referee.transcripts.talk import Said
from tavern_dice.sayings.clauses import Clause

_MOST_CLAUSES = 4


def explain(said: Said, game: Game, names: ChatNames) -> list[str]:
    """`game` is as it stood when the line was said."""
    heard = hear(said, 0, game, names)
    player = names.seated(said.speaker, game)
    if isinstance(heard, Flag) or (isinstance(heard, Aside) and not (player and heard.is_talk)):
        return [heard.text]
    if heard and not isinstance(heard, Aside) and heard.faces:
        owner = f", by {heard.player}" if heard.player else ""
        return [f"It is a roll of {show_dice(heard.faces)}{owner}.", *filter(None, [heard.doubt])]
    if player is None:
        return ["It is no roll for this game, and its speaker has no seat."]
    return list(_of_words(said.text, player, game, names))


def _of_words(text: str, player: str, game: Game, names: ChatNames) -> Iterator[str]:
    playing = opened(game)[0]
    asked = playing.pending()
    if asked.player != player:
        yield f"It was {asked.player}'s turn."
    elif asked.kind != "choice":
        yield f"{player} owed a {asked.kind}, and not a choice."
    evidence = evidence_in(
        text, phrases_for(game).sayings(playing)[0], player, playing, rates_with(names.coins)
    )
    whole = [clause for clause in evidence.clauses if clause.saying.strength != "hint"]
    by_meaning = {clause.means: clause for clause in reversed(whole or evidence.clauses)}
    yield from map(_of_a_clause, list(by_meaning.values())[:_MOST_CLAUSES])
    if not evidence.clauses:
        yield "None of it is a saying for the move that was owed. Questions and (( asides )) never count."
    try:
        found = interpret(text, player, game, names.coins)
    except IllegalStep as error:
        yield str(error)
        return
    moves = listed((quoted(show_step(reading.steps[-1])) for reading in found.readings), "or")
    if not found.readings:
        yield "So it makes no move there."
    elif found.may_be_talk:
        yield f"So {moves} is only suggested."
    else:
        yield f"So the Roller is asked whether it is {moves}." if found.why else f"So it is {moves}."


def _of_a_clause(clause: Clause) -> str:
    saying = clause.saying
    like = f", like {quoted(saying.example.rstrip('.'), 80)}" if saying.example else ""
    denied = " It is denied." if clause.lead.is_denied else ""
    if saying.strength == "hint":
        return f'It has words that hint at "{saying.means}"{like}.{denied}'
    return f'It has a saying for "{saying.means}"{like}.{denied} {clause.doubt}'.strip()
