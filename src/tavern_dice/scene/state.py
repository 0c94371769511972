"""Everything about a table that is not the game. Most of it is secret.

Each change is stored in a table's journal, so add tags and optional fields, but never rename one.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.names import name_key
from tavern_dice.core.player import Stake
from tavern_dice.pastimes.pastime import Pastime, Skill
from tavern_dice.scene.characters import Character, Check, Condition, modifier
from tavern_dice.scene.den import MAX_CONTESTS, Den, Drink
from tavern_dice.scene.tournament import Tournament

ATTEMPTS_KEPT = 200
Verdict = Literal["caught", "cleared", "dropped"]


class _Change(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Options(_Change, frozen=True, tag="SceneOptions"):
    cheating: bool = False
    false_tells: bool = True
    drink: Drink | None = None
    host_looks: bool = False
    """A game master who also plays has asked to see the secrets."""
    ask_me: bool = False
    """The game master says whether an accusation or a drink's check worked, and no d20 is thrown."""


class DenSet(_Change, frozen=True, tag="DenSet"):
    den: Den
    id: str = ""
    """What it is kept under on the server."""


class CharacterSet(_Change, frozen=True, tag="CharacterSet"):
    name: str
    character: Character


class ConditionSet(_Change, frozen=True, tag="ConditionSet"):
    name: str
    condition: Condition


class Attempt(_Change, frozen=True, tag="Attempt"):
    player: str
    round: int
    """Counting abandoned ones too."""
    face: int
    check: Check
    worked: bool
    revealed: bool = False
    number: int = 0
    """The round as players count it."""


class AttemptsRevealed(_Change, frozen=True, tag="AttemptsRevealed"):
    pass


class Tell(_Change, frozen=True, tag="Tell"):
    to: str
    about: str
    line: int
    true: bool


class Transfer(Struct, frozen=True):
    giver: str
    to: str
    what: Stake


class Accusation(_Change, frozen=True, tag="Accusation"):
    """It takes the place of its accuser's earlier one."""

    accuser: str
    accused: str
    check: Check
    """Without the bonus for a true tell, so that anyone may see it."""
    insight: int
    verdict: Verdict | None = None
    fine_owed: bool = False
    fine_paid: int = 0
    unrolled: bool = False
    """There is no check, since the game master is to say whether it worked."""
    wary: bool = False
    """Its `insight` holds the bonus against a known cheat."""
    penalty: tuple[Transfer, ...] = ()
    """What changed hands when the accused was caught."""


class TournamentSet(_Change, frozen=True, tag="TournamentSet"):
    tournament: Tournament | None
    house: str | None = None
    """The watcher who holds prizes."""


class PastimeUsed(_Change, frozen=True, tag="PastimeUsed"):
    """The definition of the contest that is about to open."""

    pastime: Pastime


SceneChange = (
    Options
    | DenSet
    | CharacterSet
    | ConditionSet
    | Attempt
    | AttemptsRevealed
    | Tell
    | Accusation
    | TournamentSet
    | PastimeUsed
)


class Scene(Struct, frozen=True, omit_defaults=True):
    options: Options = Options()
    prepared: DenSet | None = None
    characters: dict[str, Character] = {}
    conditions: dict[str, Condition] = {}
    attempts: tuple[Attempt, ...] = ()
    tells: tuple[Tell, ...] = ()
    """These and the accusations are of the latest round."""
    accusations: tuple[Accusation, ...] = ()
    tournament: Tournament | None = None
    house: str | None = None
    champions: tuple[tuple[str, Stake | None], ...] = ()
    """Of each tournament that has ended, with the prize."""
    pastimes: tuple[Pastime, ...] = ()
    """Those that have been opened here, the latest first."""

    @property
    def own_pastimes(self) -> tuple[Pastime, ...]:
        """With the den's."""
        return (*self.pastimes, *(self.den.contests if self.den else ()))

    @property
    def barred(self) -> list[str]:
        return [name for name, condition in self.conditions.items() if condition.barred]

    @property
    def den(self) -> Den | None:
        return self.prepared.den if self.prepared else None

    @property
    def open_accusation(self) -> Accusation | None:
        return next((each for each in self.accusations if each.verdict is None), None)

    def character(self, name: str) -> Character:
        return self.characters.get(name) or Character()

    def condition(self, name: str) -> Condition:
        return self.conditions.get(name) or Condition()

    def modifier(self, name: str, skill: Skill) -> int:
        return modifier(self.character(name), self.condition(name), skill)

    def attempt(self, name: str, round_: int) -> Attempt | None:
        return next((a for a in reversed(self.attempts) if (a.player, a.round) == (name, round_)), None)

    def changed(self, name: str, used: Skill | None = None, **fields: object) -> ConditionSet:
        """A change to someone's condition. `used` is the kind of check that they have just made."""
        condition = self.condition(name)
        totals = {skill: total for skill, total in condition.totals.items() if skill != used}
        return ConditionSet(name, replace(replace(condition, totals=totals), **fields))

    def excusing(self, cheat: str) -> list[Accusation]:
        """Those who accused this cheat in vain were right, and owe no fine."""
        return [
            replace(each, fine_owed=False)
            for each in self.accusations
            if each.accused == cheat and each.fine_owed
        ]

    def for_a_new_round(self) -> "Scene":
        return replace(self, tells=(), accusations=()) if self.tells or self.accusations else self

    def after(self, change: SceneChange) -> "Scene":
        match change:
            case Options():
                return replace(self, options=change)
            case DenSet():
                return replace(self, prepared=change)
            case CharacterSet(name, character):
                return replace(self, characters={**self.characters, name: character})
            case ConditionSet(name, condition):
                return replace(self, conditions={**self.conditions, name: condition})
            case Attempt():
                return replace(self, attempts=(*self.attempts, change)[-ATTEMPTS_KEPT:])
            case AttemptsRevealed():
                return replace(self, attempts=tuple(replace(a, revealed=True) for a in self.attempts))
            case Tell():
                return replace(self, tells=(*self.tells, change))
            case Accusation():
                by_accuser = {each.accuser: each for each in (*self.accusations, change)}
                return replace(self, accusations=tuple(by_accuser.values()))
            case PastimeUsed(pastime):
                others = [each for each in self.pastimes if name_key(each.name) != name_key(pastime.name)]
                return replace(self, pastimes=(pastime, *others)[:MAX_CONTESTS])
            case TournamentSet(tournament, house):
                crowned = (
                    [(tournament.champion, tournament.prize)] if tournament and tournament.champion else []
                )
                return replace(
                    self, tournament=tournament, house=house, champions=(*self.champions, *crowned)
                )


def changes_on_opening(den: Den, den_id: str = "") -> list[SceneChange]:
    """What opening a den does to a scene."""
    people = (*den.npcs, *den.party)
    characters = [CharacterSet(p.name, p.character) for p in people if p.character != Character()]
    return [DenSet(den, den_id), Options(cheating=den.cheating, drink=den.drink), *characters]
