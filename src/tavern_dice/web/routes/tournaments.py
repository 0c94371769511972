"""Routes for giving an evening an end."""

from pydantic import Field
from starlette.responses import Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_label
from tavern_dice.core.player import Valuable
from tavern_dice.scene.tournament import Goal, GoalKind
from tavern_dice.table.actions.scene.tournaments import PrizeOffer, remove_end, set_end
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import TABLE, Amount, Body
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}/end", "The scene")


class PrizeIn(Body):
    amount: Amount | None = Field(None, description="A sum or, beside `thing`, that thing's worth.")
    thing: str | None = None
    donor: str | None = Field(None, description="Who puts it up, if not the house.")

    def read(self) -> PrizeOffer:
        amount = None if self.amount is None else parse_amount(self.amount)
        if self.thing is not None:
            name = clean_label(self.thing)
            return PrizeOffer(name if amount is None else Valuable(name, amount), self.donor)
        if amount is None:
            raise Unreadable("A prize is a sum or a thing.")
        return PrizeOffer(amount, self.donor)


class EndIn(Body):
    kind: GoalKind
    count: int = Field(0, description="Of rounds or of wins.")
    prize: PrizeIn | None = None


@router.put("", responses=TABLE)
async def give_the_evening_an_end(table: ThisTable, body: EndIn) -> Response:
    """A tournament that is under way keeps its score and, unless it is given another, its prize."""
    goal = Goal(body.kind, 0 if body.kind == "last-standing" else body.count)
    return await table.act(set_end, goal, body.prize.read() if body.prize else None)


@router.delete("", responses=TABLE)
async def cut_the_tournament_short(table: ThisTable) -> Response:
    """Its prize goes back."""
    return await table.act(remove_end)
