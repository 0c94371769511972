"""House rules. Each is one annotated field, from which come its flag, form field and docs row."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal, Self, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from tavern_dice.core.coins import STANDARD, coins_in_use, using
from tavern_dice.core.errors import Unreadable, listed, quoted, suggestion
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import format_amount, parse_amount
from tavern_dice.core.names import word_key
from tavern_dice.core.steps import RuleSettings

Written = str | int | bool
"""A rule's value as people write it. An amount is in the coins in use."""

PRESETS = ("friendly", "as-written", "lively")
_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class About(Struct, frozen=True):
    """What a field's type cannot say. A plain `int` is an amount unless `counts` is given."""

    label: str
    help: str
    unset: str = ""
    """The word for an amount of None."""
    counts: range | None = None
    words: dict[str, str] = {}
    """What people are told for each value that is written as a code word."""
    limitless: str = ""
    """The word for the greatest amount there is, where None means something else."""
    since_format: int = 1
    """The first format of record that has it. At its default, a later one is left out of a record."""


class Rule(Struct, frozen=True):
    name: str
    kind: Literal["amount", "switch", "choice"]
    about: About
    choices: tuple[str | int, ...] = ()

    def read(self, value: object) -> Written | None:
        word = word_key(str(value))
        codes = {word_key(words): word_key(code) for code, words in self.about.words.items()}
        word = codes.get(word, word)
        if self.about.limitless and word == self.about.limitless:
            return MAX_AMOUNT
        if self.kind == "amount":
            return None if self.about.unset and word == self.about.unset else self._amount(value)
        choices = {word_key(str(choice)): choice for choice in self.choices}
        known: Mapping[str, Written] = choices or _SWITCH
        if word not in known:
            raise Unreadable(f"{self.about.label}: {quoted(value)} is not a choice. It takes {self.takes}.")
        return known[word]

    def _amount(self, value: object) -> int:
        try:
            amount = parse_amount(value)
        except Unreadable as error:
            words = listed(map(quoted, self._code_words), "or")
            other = f" It may also be {words}." if words else ""
            raise type(error)(f"{self.about.label}: {error}{other}") from None
        if amount < 1:
            raise Unreadable(f"{self.about.label}: the amount must be at least {format_amount(1)}.")
        return amount

    @property
    def _code_words(self) -> list[str]:
        return list(filter(None, (self.about.unset, self.about.limitless)))

    @property
    def takes(self) -> str:
        if self.kind == "amount":
            return listed([*self._code_words, "an amount"], "or")
        return listed(map(str, self.choices or ("true", "false")), "or")

    def write(self, value: Written | None) -> Written:
        if value is None:
            return self.about.unset
        if value == MAX_AMOUNT and self.about.limitless:
            return self.about.limitless
        return format_amount(int(value)) if self.kind == "amount" else value

    def stored(self, value: Written | None) -> str:
        """A value as a step holds it."""
        with using(STANDARD):
            return as_text(self.write(value))

    def from_stored(self, text: str) -> Written:
        with using(STANDARD):
            value = self.read(text)
        return self.write(value)

    def tell(self, written: Written) -> str:
        """A written value as people are told it, such as "Highest raise: no limit"."""
        words = {"true": "yes", "false": "no", **self.about.words}
        return f"{self.about.label}: {words.get(as_text(written), written)}"


def as_text(value: object) -> str:
    """A written value as it is typed in a step or flag."""
    return str(value).lower() if isinstance(value, bool) else str(value)


class HouseRules(Struct, frozen=True, kw_only=True):
    change: Annotated[
        bool, About("Change", "The winner gives change for the unspent worth of a staked valuable.")
    ] = True

    @classmethod
    def catalogue(cls) -> dict[str, Rule]:
        """Every rule by name, the game's own first."""
        return _catalogue(cls)

    @classmethod
    def rule(cls, name: str) -> Rule:
        """The rule with this name or label."""
        rules = cls.catalogue()
        for rule in rules.values():
            if word_key(name) in (word_key(rule.name), word_key(rule.about.label)):
                return rule
        hint = suggestion(name, rules) or f" The rules are {listed(rules)}."
        raise Unreadable(f"This game has no house rule {quoted(name)}.{hint}")

    @classmethod
    def preset(cls, name: str, settings: Mapping[str, object] | None = None) -> Self:
        """A preset with some rules changed. The friendly and lively ones scale with the stakes that are set."""
        if word_key(name) not in map(word_key, PRESETS):
            raise Unreadable(f"There is no preset {quoted(name)}. Choose {listed(PRESETS, 'or')}.")
        rules = cls._with_round_stakes().changed(settings or {})
        if word_key(name) == "lively":
            return rules._friendly().livened(True).changed(settings or {})
        return rules._friendly().changed(settings or {}) if word_key(name) == "friendly" else rules

    @classmethod
    def _with_round_stakes(cls) -> Self:
        """The defaults are round sums only in the standard coins."""
        rules = cls()
        amounts = {
            name: getattr(rules, name) for name, rule in cls.catalogue().items() if rule.kind == "amount"
        }
        return replace(rules, **{name: coins_in_use().round_sum(n) for name, n in amounts.items() if n})

    def changed(self, settings: Mapping[str, object]) -> Self:
        """These rules with some set anew, from names and values as people write them."""
        rules = replace(self, **self._read(settings))
        rules._check()
        return rules

    def _read(self, settings: Mapping[str, object]) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, value in settings.items():
            rule = self.rule(name)
            if rule.name in values:
                raise Unreadable(f"The house rule {quoted(rule.about.label)} is set twice.")
            values[rule.name] = rule.read(value)
        return values

    def rescaled(self, settings: Mapping[str, object]) -> Self:
        """As `changed`, but a rule that stands at its preset's value follows the stakes, unless it is set too."""

        def as_preset(rules: Self) -> Self:
            return rules._friendly().livened(True) if self.is_lively else rules._friendly()

        usual = as_preset(self)
        scaled = as_preset(replace(self, **self._read(settings)))
        following = [name for name in self.catalogue() if getattr(self, name) == getattr(usual, name)]
        return replace(self, **{name: getattr(scaled, name) for name in following}).changed(settings)

    @property
    def is_lively(self) -> bool | None:
        """None in a game that has no lively way to play."""
        return None

    def livened(self, lively: bool) -> Self:
        """These rules, with those of the lively preset switched on or off."""
        return self

    @property
    def recorded(self) -> list[str]:
        """The names of the rules that a record lists."""
        default = type(self)()
        return [
            name
            for name, rule in self.catalogue().items()
            if rule.about.since_format == 1 or getattr(self, name) != getattr(default, name)
        ]

    def written(self) -> dict[str, Written]:
        return {name: rule.write(getattr(self, name)) for name, rule in self.catalogue().items()}

    def stored(self) -> dict[str, str]:
        """Every rule as a step holds it."""
        return {name: rule.stored(getattr(self, name)) for name, rule in self.catalogue().items()}

    @classmethod
    def from_stored(cls, settings: RuleSettings) -> dict[str, Written]:
        """A step's settings, as `changed` takes them."""
        return {name: cls.rule(name).from_stored(text) for name, text in settings}

    def _check(self) -> None:
        """Refuse rules that contradict each other."""

    def _friendly(self) -> Self:
        """These rules as the friendly preset would have them."""
        return self


@cache
def _catalogue(rules: type[HouseRules]) -> dict[str, Rule]:
    hints = get_type_hints(rules, include_extras=True)
    found = {}
    for name in sorted(rules.__struct_fields__, key=lambda name: name in HouseRules.__struct_fields__):
        kind, about = get_args(hints[name])
        choices = get_args(kind) if get_origin(kind) is Literal else tuple(about.counts or ())
        found[name] = Rule(
            name, "switch" if kind is bool else "choice" if choices else "amount", about, choices
        )
    return found
