"""The house rules of Devil Fives."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tavern_dice.core.house_rules import About, HouseRules
from tavern_dice.games.devil_fives.gods import ALL_DICE, FREE_DICE


class DevilFivesRules(HouseRules, frozen=True, kw_only=True):
    offering: Annotated[int, About("Offering", "What each player pays to start a round.")] = 100
    pittance: Annotated[int, About("Pittance", "The price of one more die, or of spinning yourself.")] = 10
    drinking: Annotated[
        bool, About("Drinking", "A roll with a six means a drink for the character; refusing boots them.")
    ] = False
    first_spinner: Annotated[
        Literal["owner", "winner", "rotates"],
        About(
            "First spinner",
            "Who spins first: the dagger's owner, the last winner, or each in turn.",
            words={"owner": "the dagger's owner", "winner": "the last winner", "rotates": "each in turn"},
        ),
    ] = "owner"
    devil_fives: Annotated[
        Literal["showing", "rolled"],
        About(
            "The devil comes",
            "When two fives are showing, or once two have been rolled in the turn.",
            words={"showing": "when two fives are showing", "rolled": "once two fives have been rolled"},
        ),
    ] = "showing"
    after_bargain: Annotated[
        Literal["any-five", "three-showing"],
        About(
            "After a bargain",
            "What forces a pass: any five rolled, or only three fives showing.",
            words={"any-five": "any five forces a pass", "three-showing": "three fives showing force a pass"},
        ),
    ] = "any-five"
    pick_ups: Annotated[
        Literal["any", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
        About(
            "Pick-ups",
            "How many dice a player may pick up in one turn. With none left, five dice down force a pass.",
            words={"any": "any number"},
            since_format=3,
        ),
    ] = "any"
    dearer_dice: Annotated[
        bool, About("Dearer dice", "Each die that a turn buys costs twice the last.", since_format=3)
    ] = False

    @property
    def is_lively(self) -> bool:
        return self.dearer_dice and self.pick_ups == 1

    def livened(self, lively: bool) -> Self:
        if lively:
            return replace(self, pick_ups=1, dearer_dice=True, pittance=max(1, self.offering // 5))
        return replace(self, pick_ups="any", dearer_dice=False, pittance=max(1, self.offering // 10))

    @property
    def limits_a_turn(self) -> bool:
        """Whether it matters how many dice a turn has bought."""
        return self.dearer_dice or self.pick_ups != "any"

    @property
    def most_bought(self) -> int | None:
        """How many dice one turn may buy. None if there is no limit."""
        return None if self.pick_ups == "any" else ALL_DICE - FREE_DICE + self.pick_ups

    def die_price(self, bought: int) -> int:
        """Of the next die, in a turn that has bought so many."""
        return self.pittance << bought if self.dearer_dice else self.pittance

    def _friendly(self) -> Self:
        return replace(self, first_spinner="rotates")
