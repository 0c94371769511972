"""The scene in typed lines, for where there are no forms: the terminal and Discord."""

import re
from collections.abc import Callable

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import example_amount, parse_amount, starts_like_an_amount
from tavern_dice.core.player import Valuable
from tavern_dice.parsing.steps import read_valuable
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.scene.characters import SKILLS, STATES, TOTALS, read_modifier, share, whole_number
from tavern_dice.scene.den_file import read_drink
from tavern_dice.scene.tournament import Goal
from tavern_dice.table.actions import house_rules, settings
from tavern_dice.table.actions.contests import opening
from tavern_dice.table.actions.scene import accusations, characters, cheating_and_drink, tournaments
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Card

EXAMPLES = [
    ("NAME: accuses OTHER", "of cheating in this round, or the one just ended"),
    ("NAME: sleight 3, insight 1", "set modifiers; also stamina and might"),
    ("NAME: cheats 25%", "how often an NPC does; also accuses and proposes"),
    ("NAME: tries for 5", "have an NPC cheat on its next roll"),
    ("NAME: next stamina 12", "a total from a real d20, for their next check"),
    ("NAME: sober", "or tipsy, drunk, under the table"),
    ("NAME: brings out THING", "one that the den keeps out of sight"),
    ("cheating on", "or off; also false tells off, and reveal"),
    ("drink ale", "or wine, spirits, off"),
    ("contest arm wrestling for 2gp", "open a contest; type contests for the list"),
    ("NAME: challenges OTHER to brawl", "open one with those two in it"),
    ("lively on", "or off; for Devil Fives"),
    ("pause", "stop all that runs by itself, until: go on"),
    ("end after 10 rounds", "or: first to 3 wins; last one standing; no end"),
    ("first to 3 wins for 20gp", "with a prize; or: for cup worth 5gp; for map from NAME"),
]
_SKILL = "|".join(SKILLS)
_TRAIT = rf"({_SKILL}|cheats|accuses|proposes)\s*=?\s*([-+\u2212]?[\d.]+%?)"
_END = re.compile(
    r"(?i)(?:(?:end )?after (?P<rounds>[0-9]{1,9}) rounds?"
    r"|first to (?P<wins>[0-9]{1,9})(?: wins?)?|last (?:one )?standing)"
    r"(?:,? for (?P<prize>.+?)(?: from (?P<donor>.+?))?)?[.!]?"
)
_PASTIME = r"(?:an? )?(?P<pastime>.+?)(?: for (?P<stake>nothing|\W?\d.*))?"
_OPENING = re.compile(rf"(?i)contest (?!begins?$|starts?$|won by |.* named ){_PASTIME}")
_CHALLENGE = re.compile(rf"(?i)(?:i )?challenges? (?P<other>.+) (?:to|at) {_PASTIME}")
Order = Callable[[Draft, Caller], None]


def read_order(text: str, own: str | None = None, in_contest: bool = False) -> Order | None:
    """None if the line is not about the scene. `own` is who is meant where it names nobody."""
    name, colon, said = text.strip().partition(":")
    name, said = (name.strip(), said.strip()) if colon else (own or "", name)
    words = " ".join(said.lower().split()).rstrip(".!")
    if not colon and (order := _for_the_table(words)):
        return order
    if order := _for_the_evening(text):
        return order
    if order := _for_a_contest(name, " ".join(said.split()).rstrip(".!")):
        return order
    if not name:
        return None
    if re.fullmatch(rf"(?:{_TRAIT}[,;]? ?)+", words):
        traits = dict(_trait(*pair) for pair in re.findall(_TRAIT, words))
        return lambda draft, caller: characters.set_character(draft, caller, name, traits)
    if words in STATES:
        return lambda draft, caller: characters.set_state(draft, caller, name, words)
    if found := re.fullmatch(rf"next ({_SKILL}) (\S+)", words):
        skill: Skill = next(skill for skill in SKILLS if skill == found[1])
        total = whole_number(found[2], TOTALS, "A total")
        return lambda draft, caller: characters.set_total(draft, caller, name, skill, total)
    # In a contest these words name a mark.
    if not in_contest and (found := re.fullmatch(r"tries for (?:an? )?(\d{1,2})", words)):
        face = int(found[1])
        return lambda draft, caller: characters.set_face(draft, caller, name, face)
    if found := re.fullmatch(r"(?i)(accuses?|brings out)\s+(.+)", said):
        whom = found[2]
        if found[1].lower() == "brings out":
            return lambda draft, caller: characters.bring_out(draft, caller, name, whom)
        return lambda draft, caller: accusations.accuse(draft, caller, whom, draft.table.rounds_begun, name)
    return None


def _for_a_contest(name: str, said: str) -> Order | None:
    """By a contest's name alone. The record's own steps are no orders."""
    opened = _OPENING.fullmatch(said)
    challenged = _CHALLENGE.fullmatch(said) if name else None
    found = opened or challenged
    if found is None:
        return None
    stake = (
        None if found["stake"] is None else 0 if found["stake"] == "nothing" else parse_amount(found["stake"])
    )

    def order(draft: Draft, caller: Caller) -> None:
        pastime = opening.pastime_named(draft.table, found["pastime"])
        if challenged:
            opening.challenge(draft, caller, name, challenged["other"], pastime, stake)
        else:
            opening.open_contest(draft, caller, pastime, stake)

    return order


def _trait(word: str, value: str) -> tuple[str, float]:
    if word in SKILLS:
        return word, read_modifier(value, word)
    return "wagers" if word == "proposes" else word, share(value, word.capitalize())


def _for_the_table(words: str) -> Order | None:
    changes: dict[str, object]
    if words in ("pause", "go on", "unpause"):
        return lambda draft, caller: settings.set_options(draft, caller, held=words == "pause")
    if words in ("lively", "lively on", "lively off"):
        return lambda draft, caller: house_rules.set_lively(draft, caller, words != "lively off")
    if words == "reveal":
        return cheating_and_drink.reveal
    if found := re.fullmatch(r"(cheating|false tells) (on|off)", words):
        changes = {found[1].replace(" ", "_"): found[2] == "on"}
    elif found := re.fullmatch(r"drink (\w+)", words):
        changes = {"drink": read_drink(found[1])}
    else:
        return None
    return lambda draft, caller: cheating_and_drink.set_scene(draft, caller, changes)


def read_end(text: str) -> Order:
    if order := _for_the_evening(text):
        return order
    ends = '"after 10 rounds", "first to 3 wins", "last one standing" or "no end"'
    raise Unreadable(f'Write {ends}. For a prize, add "for {example_amount(20)}".')


def _for_the_evening(text: str) -> Order | None:
    if re.fullmatch(r"(?i)no end[.!]?", text.strip()):
        return tournaments.remove_end
    found = _END.fullmatch(" ".join(text.split()))
    if found is None:
        return None
    if found["rounds"]:
        goal = Goal("rounds", int(found["rounds"]))
    else:
        goal = Goal("wins", int(found["wins"])) if found["wins"] else Goal("last-standing")
    prize = _prize(found["prize"], found["donor"]) if found["prize"] else None
    return lambda draft, caller: tournaments.set_end(draft, caller, goal, prize)


def _prize(text: str, donor: str | None) -> tournaments.PrizeOffer:
    if re.search(r"(?i)\sworth\s", text):
        return tournaments.PrizeOffer(read_valuable(text), donor)
    return tournaments.PrizeOffer(parse_amount(text) if starts_like_an_amount(text) else text, donor)


def read_card(text: str) -> Card:
    """As in "12gp; silver ring worth 25gp; sleight 3"."""
    purse = None
    valuables: list[Valuable] = []
    modifiers: dict[Skill, int] = {}
    for part in filter(None, map(str.strip, re.split(rf"(?i);|,(?=\s*(?:{_SKILL})\b)", text))):
        word, _, number = part.lower().partition(" ")
        if re.search(r"(?i)\sworth\s", part):
            valuables.append(read_valuable(part))
        elif skill := next((skill for skill in SKILLS if skill == word), None):
            modifiers[skill] = read_modifier(number, skill)
        else:
            purse = parse_amount(part)
    return Card(purse, tuple(valuables) or None, modifiers)


def split_cheat(move: str) -> tuple[str, int | None]:
    """ "buy cheat 4" as its move and its face. "cheat 4" alone leaves no move."""
    if not (found := re.fullmatch(r"(?i)(.*?)[\s,]*\bcheat\b\s*(.*)", move)):
        return move, None
    if not re.fullmatch(r"\d{1,2}", found[2]):
        raise Unreadable("Name the face to try for, as in: cheat 5.")
    return found[1], int(found[2])
