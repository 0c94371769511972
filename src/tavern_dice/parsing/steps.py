"""Reading one step as people write it. Whether it is legal is for the game to say."""

import re

from tavern_dice.core.errors import Unreadable, quoted
from tavern_dice.core.game import Game
from tavern_dice.core.house_rules import HouseRules
from tavern_dice.core.limits import MAX_STEP_LENGTH
from tavern_dice.core.money import example_amount, parse_amount, usual_purse
from tavern_dice.core.names import clean_label, clean_name
from tavern_dice.core.player import Valuable
from tavern_dice.core.steps import BETWEEN_ROUNDS, CHANCE, RuleSettings, Step
from tavern_dice.parsing.contests import is_entrants_move, nobodys_contest_step, read_entrants_move
from tavern_dice.parsing.dealings import is_dealing, read_dealing
from tavern_dice.parsing.faces import names_dice, read_faces
from tavern_dice.parsing.phrases import phrases_for, split_verb, starts_with_verb
from tavern_dice.records.exact import written_step
from tavern_dice.registry import find_game

_NOBODYS = ("round", "abandon", "rules", "dice")


def read_step(text: str, game: Game) -> Step:
    """A line of a record, such as "Ada: raises 5sp". The game knows the names, and what "fold" means now."""
    if written := written_step(_checked(text), game):
        return written
    name, colon, move = text.strip().partition(":")
    # In "Ada rolls 5d10 (9, 1, 4, 9, 10): TOTAL = 33" the colon is the roller's.
    if not colon or (game.bank.seat_of(name.strip()) is None and _pasted_after_name(text, game)):
        return read_move(text, game, None)
    return read_move(move, game, name.strip())


def read_move(text: str, game: Game, player: str | None) -> Step:
    """A step without its name, such as "raises 5sp", said for this player."""
    text = _checked(text)
    if step := nobodys_contest_step(text, game):
        return step
    if player is None and (named := _named_without_colon(text, game)):
        player, text = named
    if is_entrants_move(text, game):
        return read_entrants_move(text, game, player)
    if re.fullmatch(r"(?i)(?:wagers|bets) off[.!]?", text):
        return Step("wagers off")
    if player is None and (changed := re.match(r"(?i)game\s+([^,]+),?", text)):
        kind, settings = find_game(changed[1].strip()), text[changed.end() :].strip()
        return Step.change_game(kind.name, _settings(settings, kind.Rules) if settings else ())
    if is_dealing(text):
        if player is None:
            raise Unreadable(f"Say whose step that is, as in: NAME: {text.split()[0]}.")
        return read_dealing(text, game, player)
    if game.pending().kind == "roll" and not starts_with_verb(text, game) and names_dice(text):
        text = f"rolls {text}"
    verb, rest = split_verb(text, game)
    if verb in _NOBODYS:
        return _table_step(verb, rest, game)
    if player is None:
        raise Unreadable(f"Say whose step that is, as in: NAME: {verb}.")
    if verb == "joins":
        return _joining(clean_name(player), rest, game)
    player = game.player(player).name
    if verb == "spins":
        return Step.spin(player, _pointed_at(rest, game, player) if rest else None)
    if verb in ("gains", "loses"):
        if verb == "loses" and not re.search(r"(?i)\sworth\s", rest):
            return Step.with_thing(verb, player, clean_label(rest))
        valuable = read_valuable(rest)
        return Step.with_thing(verb, player, valuable.name, valuable.worth)
    return _plain_step(verb, rest.rstrip(".! "), game, player)


def read_valuable(text: str) -> Valuable:
    found = re.fullmatch(r"(?is)(.*)\sworth\s(.*)", text.strip())
    if found is None:
        raise Unreadable(
            f"Give {quoted(text.strip())} a worth, as in: silver ring worth {example_amount(25)}."
        )
    return Valuable(clean_label(found[1]), parse_amount(found[2]))


def _checked(text: str) -> str:
    if len(text) > MAX_STEP_LENGTH:
        raise Unreadable(f"A step may be {MAX_STEP_LENGTH:,} characters at most.")
    return text.strip()


def _named_without_colon(text: str, game: Game) -> tuple[str, str] | None:
    for space in reversed(list(re.finditer(r"\s+", text))[:20]):
        name, move = text[: space.start()], text[space.end() :]
        is_known = game.bank.seat_of(name) is not None or (game.contest and game.contest.entrant(name))
        if is_known and (starts_with_verb(move, game) or is_dealing(move) or is_entrants_move(move, game)):
            return name, move
    return None


def _pasted_after_name(text: str, game: Game) -> bool:
    return names_dice(text) and _named_without_colon(text.strip(), game) is not None


def _table_step(verb: str, rest: str, game: Game) -> Step:
    if verb == "dice":
        return Step.change_dice(rest.lower())
    if verb == "rules":
        return Step(verb, rules=_settings(rest, game.Rules))
    if rest.strip(".!"):
        raise Unreadable(f'Nothing follows "{verb}", but here is {quoted(rest)}.')
    return Step(verb)


def _settings(text: str, kind: type[HouseRules]) -> RuleSettings:
    settings = []
    for setting in re.split(r",(?=[^,=]*=)", text):
        name, equals, value = setting.partition("=")
        if not equals:
            raise Unreadable("Write a change of rules like this: rules change = false.")
        rule = kind.rule(name.strip())
        settings.append((rule.name, rule.stored(rule.read(value.strip(" \"'")))))
    if len(dict(settings)) < len(settings):
        raise Unreadable("A house rule is set twice.")
    return tuple(settings)


def _joining(name: str, rest: str, game: Game) -> Step:
    seat = game.bank.seat_of(name)
    amount = re.sub(r"(?i)^with\s+", "", rest)
    if seat is None:
        return Step("joins", name, amount=parse_amount(amount) if amount else usual_purse())
    return Step("joins", game.players[seat].name, amount=parse_amount(amount or 0))


def _pointed_at(text: str, game: Game, spinner: str) -> str:
    shorn = re.sub(r"(?i)^(?:at|to)\s+", "", text).rstrip(".!")
    if game.bank.seat_of(text) is not None:
        shorn = text
    if shorn.lower() in ("me", "self", "myself") and game.bank.seat_of(shorn) is None:
        return spinner
    return game.player(shorn).name


def _plain_step(verb: str, rest: str, game: Game, player: str) -> Step:
    if verb not in CHANCE | BETWEEN_ROUNDS:
        if step := phrases_for(game).read(verb, rest, game, player):
            return step
    elif not rest:
        return Step(verb, player)
    elif verb == "rolls":
        return Step(verb, player, read_faces(rest, game.sides))
    elif verb == "purse":
        return Step(verb, player, amount=parse_amount(rest))
    elif verb == "sits" and re.fullmatch(r"[0-9]{1,4}", rest):
        return Step.sit(player, int(rest))
    raise Unreadable(f'{quoted(rest)} makes no sense after "{verb}".')
