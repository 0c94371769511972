"""What a player's words come to at this moment of the game: legal steps, and any reason not simply to take them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.errors import IllegalStep, TavernError, listed
from tavern_dice.core.game import Game
from tavern_dice.core.steps import Step
from tavern_dice.parsing.phrases import phrases_for
from tavern_dice.sayings.books import Sayings
from tavern_dice.sayings.evidence import Evidence, weigh
from tavern_dice.sayings.sentences import in_character
from tavern_dice.sayings.sums import NUMBER, Rates

Steps = tuple[Step, ...]

ROUND = Step("round")
MOST_SUGGESTED = 3
_NEW_ROUND = re.compile(
    r'(?i)[\W\s]*(?:\w+[,!.] )?(?:(?:new|next) (?:round|hand|game)|ante up)(?:,? \w+)?[.!" ]*'
)
"""Not "another round", which in a tavern is ale."""


class Reading(Struct, frozen=True):
    steps: Steps
    coin: tuple[str, int] | None = None
    """A word for a coin, and the worth that this reading gives it. It is remembered if the Roller chooses this."""


class Interpretation(Struct, frozen=True):
    readings: tuple[Reading, ...] = ()
    """The likeliest first."""
    why: str = ""
    """Why the first cannot simply be taken."""
    may_be_talk: bool = False
    """It is then only suggested, and play goes on."""


def game_after(game: Game, steps: Steps) -> Game:
    for step in steps:
        game, _ = game.apply(step)
    return game


def opened(game: Game) -> tuple[Game, Steps]:
    """The game in which to look for a step: between rounds, the next round's first will start it."""
    start = (ROUND,) if not game.in_play and game.pending().options else ()
    return game_after(game, start), start


def evidence_in(text: str, sayings: Sayings, player: str, game: Game, rates: Rates) -> Evidence:
    others = tuple(p.name for p in game.players if p.in_game and p.name != player)
    return weigh(text, sayings, player, others, rates)


def rates_with(own_coins: Mapping[str, int]) -> Rates:
    return Rates(coins_in_use(), tuple(own_coins.items()))


def sounds_like_a_move(text: str, player: str, game: Game, own_coins: Mapping[str, int], later: bool) -> bool:
    """At a moment that is near or, unless only a `later` one will do, now."""
    now, *near = phrases_for(game).sayings(game)
    found = (
        evidence_in(text, each, player, game, rates_with(own_coins))
        for each in (near if later else [now, *near])
    )
    return any(
        not (clause.doubt or clause.is_a_lone_number) for evidence in found for clause in evidence.clauses
    )


def could_be_a_move(text: str, player: str, game: Game, own_coins: Mapping[str, int]) -> bool:
    """At any moment of the game, and however doubtfully."""
    moments = phrases_for(game).book.moments.values()
    found = (evidence_in(text, sayings, player, game, rates_with(own_coins)) for sayings in moments)
    return bool(_NEW_ROUND.fullmatch(text)) or any(evidence.clauses for evidence in found)


def interpret(text: str, player: str, game: Game, own_coins: Mapping[str, int]) -> Interpretation:
    """IllegalStep if the words are plainly a move, and it is not allowed."""
    playing, start = opened(game)
    asked = playing.pending()
    if start and _NEW_ROUND.fullmatch(in_character(text)):
        why = "" if player == asked.player else f"{player} does not open this round."
        return Interpretation((Reading(start),), why, may_be_talk=bool(why))
    if not (start or (asked.kind == "choice" and player == asked.player)):
        return Interpretation()
    rates = rates_with(own_coins)
    evidence = evidence_in(text, phrases_for(game).sayings(playing)[0], player, playing, rates)
    word, worths = _coin_in_doubt(evidence, playing, rates)
    if not word:
        return _interpret(text, player, game, rates)
    return _in_each_coin(text, player, game, word, [rates.with_worth(word, worth) for worth in worths])


def _coin_in_doubt(evidence: Evidence, game: Game, rates: Rates) -> tuple[str, list[int]]:
    """The first word for a coin whose worth is not simply known, and what it could be worth, the likeliest first."""
    for named in evidence.sums:
        if named.coin != NUMBER and rates.known_worth(named.coin) is None:
            return named.coin, rates.possible_worths(named.coin)
    if not any(named.coin == NUMBER for named in evidence.sums):
        return "", []
    possible = rates.possible_worths(NUMBER)
    cost = max((option.cost for option in game.pending().options), default=0)
    # "Your five and five" counts in whatever coin makes the first five what it costs to stay.
    for clause in evidence.clauses:
        if clause.price and clause.price.coin == NUMBER and not clause.doubt:
            count = clause.price.amount / rates.worth(NUMBER)
            if fitting := [worth for worth in possible if count * worth == cost]:
                return NUMBER, fitting
    # "I see your gold, and raise you two" has named its coin.
    in_the_line = {worth for word in evidence.words.split() if (worth := _coin_named(word, rates))}
    if len(in_the_line) == 1:
        return NUMBER, list(in_the_line)
    of_the_bet = next(worth for worth in possible if (cost or game.buy_in) % worth == 0)
    usual = rates.known_worth(NUMBER)
    if usual is None:
        return NUMBER, list(dict.fromkeys([of_the_bet, *possible]))
    return NUMBER, [of_the_bet, usual] if cost % usual else [usual]


def _coin_named(word: str, rates: Rates) -> int | None:
    name = word.rpartition(":")[2]
    is_a_name = name != NUMBER and (len(name) > 1 or word.startswith("$"))
    return rates.known_worth(name) if is_a_name else None


def _in_each_coin(text: str, player: str, game: Game, word: str, each: list[Rates]) -> Interpretation:
    """The Roller is asked which coin was meant only if that would change the step."""
    found: dict[int, Interpretation] = {}
    refusals = []
    for rates in each:
        try:
            found[rates.worth(word)] = _interpret(text, player, game, rates)
        except IllegalStep as refusal:
            refusals.append(refusal)
    found = {worth: one for worth, one in found.items() if one.readings}
    as_the_rules_stand = {worth: one for worth, one in found.items() if not _changes_rules(one)}
    found = as_the_rules_stand or dict(list(found.items())[:1])
    if not found:
        if refusals:
            raise refusals[0]
        return Interpretation()
    likeliest, *others = found.values()
    # A sum that is too large in the likeliest coin is not thereby meant in another.
    is_second_best = each[0].worth(word) not in found and game.pot > 0
    if likeliest.may_be_talk or not (
        is_second_best or any(one.readings != likeliest.readings for one in others)
    ):
        return likeliest
    readings = [
        Reading(reading.steps, (word, worth)) for worth, one in found.items() for reading in one.readings
    ]
    why = "No coin is named. Which is meant?" if word == NUMBER else f'What is "{word}" worth?'
    return Interpretation(tuple(readings), f"{why} Your answer is remembered.")


def _changes_rules(found: Interpretation) -> bool:
    return any(step.rules for step in found.readings[0].steps)


def _interpret(text: str, player: str, game: Game, rates: Rates) -> Interpretation:
    playing, start = opened(game)
    asked = playing.pending()
    phrases = phrases_for(game)
    meaning = phrases.meant(
        evidence_in(text, phrases.sayings(playing)[0], player, playing, rates), playing, player
    )
    found = Interpretation((), meaning.why, meaning.may_be_talk)
    if start and meaning.steps == start:
        return replace(found, readings=(Reading(start),)) if player == asked.player else Interpretation()
    legal = [step for step in meaning.steps if asked.allows(step)]
    if legal:
        if not found.why and (legal[0].amount or 0) >= 100 * game.buy_in:
            found = replace(found, why="That is a hundred times the usual stake, or more.")
        legal = legal[:MOST_SUGGESTED] if found.may_be_talk else legal
        return replace(found, readings=tuple(Reading((*start, step)) for step in legal))
    if meaning.steps and not meaning.why:
        if by_other_rules := next(_with_other_rules(meaning.steps[0], game), None):
            return by_other_rules
        if player == asked.player:
            _refuse(meaning.steps[0], playing)
    return Interpretation()


def _refuse(step: Step, game: Game) -> None:
    try:
        game.apply(step)
    except IllegalStep as error:
        raise IllegalStep(str(error).removesuffix(game.pending().possible()).strip()) from None


def _with_other_rules(step: Step, game: Game) -> Iterator[Interpretation]:
    """The least changes of house rules that would let a round open with this step."""
    if game.pot:
        return
    rules = game.rules
    undone = (Step("abandon"),) if game.in_round else ()
    looser = phrases_for(game).looser_rules
    choices = product(*([None, *((name, value) for value in values)] for name, values in looser.items()))
    for changes in sorted((tuple(filter(None, choice)) for choice in choices), key=len)[1:]:
        steps = (*undone, Step("rules", rules=changes), ROUND, step)
        with suppress(TavernError):
            game_after(game, steps)
            now = listed(f'"{rules.rule(name).tell(rules.written()[name])}"' for name, _ in changes)
            then = listed(f'"{rules.rule(name).tell(value)}"' for name, value in changes)
            why = f"This table plays with {now}, which does not allow that. {then} would."
            yield Interpretation((Reading(steps),), why)
