"""The house rules of Knucklebones."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.house_rules import About, HouseRules
from tavern_dice.core.limits import MAX_AMOUNT
from tavern_dice.core.money import format_amount

MOST_SEATS = 8


class KnucklebonesRules(HouseRules, frozen=True, kw_only=True):
    ante: Annotated[int, About("Ante", "The least ante that the Roller may call.")] = 100
    max_ante: Annotated[
        int | None,
        About(
            "Highest ante",
            "The most that the Roller may call; auto is five antes, and none is no limit.",
            "auto",
            words={"auto": "five antes", "none": "no limit"},
            limitless="none",
        ),
    ] = None
    max_raise: Annotated[
        int | None,
        About(
            "Highest raise",
            "The most that one raise may add; none is no limit.",
            "none",
            words={"none": "no limit"},
        ),
    ] = None
    seats: Annotated[
        int, About("Seats", "How many may play; the author's limit is four.", counts=range(4, MOST_SEATS + 1))
    ] = 4
    roller: Annotated[
        Literal["rotates", "stays", "winner"],
        About(
            "Next Roller",
            "Who is Roller next round: each in turn, the same player, or the winner.",
            words={"rotates": "each in turn", "stays": "the same player", "winner": "the winner"},
        ),
    ] = "rotates"
    kickers: Annotated[
        bool, About("Other dice break ties", "Between equal hands the other dice decide, before a Count Off.")
    ] = True
    missed_death: Annotated[
        Literal["plays", "pays"],
        About(
            "Missed Hand of Death",
            "A declarer who misses just plays the dice, or is also fined on losing.",
            words={"plays": "the dice just play", "pays": "fined on losing"},
        ),
    ] = "plays"
    death_penalty: Annotated[
        Literal["opening-ante", "raised-ante"],
        About(
            "Hand of Death fine",
            "The fine is five times the ante as called, or five times the final stake.",
            words={"opening-ante": "five times the ante", "raised-ante": "five times the final stake"},
        ),
    ] = "opening-ante"

    @property
    def highest_ante(self) -> int:
        return min(5 * self.ante, MAX_AMOUNT) if self.max_ante is None else self.max_ante

    def _check(self) -> None:
        if self.highest_ante < self.ante:
            raise Unreadable(
                f"The highest ante ({format_amount(self.highest_ante)}) cannot be less than "
                f"the ante ({format_amount(self.ante)})."
            )

    def _friendly(self) -> Self:
        return replace(self, max_ante=min(2 * self.ante, MAX_AMOUNT), max_raise=self.ante)
