"""Payments, gifts and wagers as people write them. Names may hold any word, so the game says where each ends."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from tavern_dice.core.coins import coins_in_use
from tavern_dice.core.dealings import find_thing
from tavern_dice.core.errors import Ambiguous, TavernError, Unreadable, listed, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.money import example_amount, parse_amount, starts_like_an_amount, usual_purse
from tavern_dice.core.names import clean_name
from tavern_dice.core.player import Player
from tavern_dice.core.steps import Step, notation, with_stake

_WORDS = {
    "watches": "watch(?:es)?",
    "pays": "pays?",
    "lends": "(?:lend|loan)s?",
    "owes": "owes?",
    "repays": "repays?",
    "forgives": "forgives?",
    "gives": "gives?",
    "pockets": "pockets?",
    "offers": "offers?",
    "stakes": "stakes?",
    "wagers": "wagers?|bets?(?=.*\\sagainst\\s)",
    "concedes": "concedes?",
    "calls off": "calls? off",
}
_OPENING = re.compile(rf"(?ai:(?:i )?(?:{'|'.join(f'({word})' for word in _WORDS.values())}))(?:\s+|$)")
_EXAMPLES = {
    "pays": "pays {small} to NAME",
    "lends": "lends {small} to NAME",
    "owes": "owes {small} to NAME",
    "repays": "repays {small} to NAME",
    "gives": "gives silver ring to NAME",
    "wagers": "wagers {small} against NAME, or: wagers silver ring for {large} against NAME on WHO",
}
_QUOTED = re.compile(r'["“](.*)["”]')
_MOST_SPLITS = 6


def is_dealing(move: str) -> bool:
    return _OPENING.match(move) is not None


def read_dealing(move: str, game: Game, name: str) -> Step:
    opening = _OPENING.match(move)
    if not (opening and opening.lastindex):
        raise Unreadable(f"{quoted(move)} is not a payment, a gift, a loan or a wager.")
    verb, rest = list(_WORDS)[opening.lastindex - 1], move[opening.end() :]
    if verb == "watches":
        amount = re.sub(r"(?i)^with\s+", "", rest)
        return Step(verb, clean_name(name), amount=parse_amount(amount) if amount else usual_purse())
    player = game.player(name)
    if verb in ("pockets", "offers", "stakes"):
        return Step.with_thing(verb, player.name, _thing(player, rest))
    if verb in ("concedes", "calls off", "forgives"):
        return Step(verb, player.name, other=_person(game, re.sub(r"(?i)^(?:to|with)\s+", "", rest)).name)
    shapes = _wager_shapes(rest) if verb == "wagers" else _transfer_shapes(rest, game)
    readings, faults = set(), []
    for shape in shapes:
        try:
            readings.add(_resolved(verb, player, game, *shape))
        except TavernError as fault:
            faults.append(fault)
    if len(readings) > 1:
        meanings = sorted(notation(step, coins_in_use()) for step in readings)
        raise Ambiguous(f"That could be {listed(meanings, 'or')}. Use quotes.")
    if not readings:
        example = _EXAMPLES[verb].format(small=example_amount(5), large=example_amount(20))
        raise faults[0] if faults else Unreadable(f"Write it like this: {example}.")
    return readings.pop()


Shape = tuple[str, str, str | None, str | None]
"""The texts of a stake, the other party, their stake, and whom the wager is on."""


def _splits(text: str, word: str) -> Iterator[tuple[str, str]]:
    """Each way to cut at this word, the last first."""
    cuts = reversed(list(re.finditer(rf"(?i)\s{word}(?=\s)", text)))
    return ((text[: cut.start()].strip(), text[cut.end() :].strip()) for cut in islice(cuts, _MOST_SPLITS))


def _transfer_shapes(text: str, game: Game) -> Iterator[Shape]:
    yield from ((stake, other, None, None) for stake, other in _splits(text, "to"))
    # As in "pays Bram 5gp".
    for space in islice(re.finditer(r"\s+", text), _MOST_SPLITS):
        if game.bank.seat_of(text[: space.start()]) is not None:
            yield text[space.end() :], text[: space.start()], None, None


def _wager_shapes(text: str) -> Iterator[Shape]:
    for stakes, people in _splits(text, "against"):
        for stake, counter in (*_splits(stakes, "for"), (stakes, None)):
            yield from ((stake, other, counter, on) for other, on in (*_splits(people, "on"), (people, None)))
        # As in "wagers 5gp on Ada against Bram".
        for both, on in _splits(stakes, "on"):
            yield from (
                (stake, people, counter, on) for stake, counter in (*_splits(both, "for"), (both, None))
            )


def _resolved(
    verb: str, player: Player, game: Game, stake: str, other: str, counter: str | None, on: str | None
) -> Step:
    rival, own = _person(game, other), _stake(player, stake)
    step = Step(verb, player.name, other=rival.name)
    if verb == "wagers":
        backed = on and (player if on.lower() in ("me", "myself") else _person(game, on)).name
        step = replace(step, counter=None if counter is None else _stake(rival, counter), on=backed)
    elif isinstance(own, str):
        if verb == "owes":
            raise Unreadable("A debt is of coin. A thing is given, and can be given back.")
        step = replace(step, verb="gives")
    elif verb == "gives":
        step = replace(step, verb="pays")
    return with_stake(step, own)


def _spellings(text: str) -> list[str]:
    """The ways in which a name may have been meant, the most exact first."""
    shorn = text.rstrip(".! ")
    inner = _QUOTED.fullmatch(shorn)
    plain = re.sub(r"(?i)^(?:my|the|an?|his|her|their)\s+", "", shorn)
    return [inner[1].replace('""', '"'), text] if inner else [text, shorn, plain]


def _person(game: Game, text: str) -> Player:
    spellings = _spellings(text)
    return game.player(
        next((name for name in spellings if game.bank.seat_of(name) is not None), spellings[0])
    )


def _thing(player: Player, text: str) -> str:
    spellings = _spellings(text)
    for name in spellings:
        with suppress(TavernError):
            return find_thing(player, name).name
    return find_thing(player, spellings[0]).name


def _stake(player: Player, text: str) -> int | str:
    """A thing if they hold one of that name, and otherwise whatever looks like an amount."""
    try:
        return _thing(player, text)
    except TavernError:
        if not starts_like_an_amount(text):
            raise
        return parse_amount(text)
