"""Routes for wagers, payments, loans and gifts."""

from typing import Literal

from msgspec import Struct
from pydantic import Field
from starlette.responses import Response

from tavern_dice.core.errors import TavernError, Unreadable
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import Step, with_stake
from tavern_dice.narration.prompts import doubts, request_words
from tavern_dice.scene.wagering import fair_odds
from tavern_dice.table.actions.scene import requests
from tavern_dice.table.actions.scene.agreements import game_after_agreed_deals
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import TABLE, Amount, Body
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}/requests", "The scene")


class Dealing(Body):
    verb: Literal[
        "pays",
        "lends",
        "owes",
        "repays",
        "forgives",
        "gives",
        "pockets",
        "offers",
        "stakes",
        "wagers",
        "concedes",
        "calls off",
        "wagers off",
    ]
    player: str | None = None
    amount: Amount | None = None
    thing: str | None = None
    other: str | None = None
    their_amount: Amount | None = None
    their_thing: str | None = None
    on: str | None = None
    by: str | None = Field(None, description="The party who asks, if not `player`.")

    def step(self) -> Step:
        if self.their_amount is not None and self.their_thing is not None:
            raise Unreadable("Each side puts up coin or one thing, and not both.")
        amount = None if self.amount is None else parse_amount(self.amount)
        counter = self.their_thing if self.their_amount is None else parse_amount(self.their_amount)
        step = Step(self.verb, self.player, amount=amount, other=self.other, counter=counter, on=self.on)
        return step if self.thing is None else with_stake(step, self.thing)


class AnswerToRequest(Body):
    request: int
    agrees: bool
    name: str | None = Field(None, description="Who answers. The host may leave it out, to answer for all.")


class Preview(Struct, frozen=True):
    possible: bool
    words: str
    """What would happen, or why it cannot."""
    warning: str = ""
    odds: str = ""


@router.post("", responses=TABLE)
async def propose(table: ThisTable, body: Dealing) -> Response:
    """It happens once all who part with something have agreed, and no round is being played."""
    return await table.act(requests.propose, body.step(), body.by)


@router.post("/answer", responses=TABLE)
async def agree_or_decline(table: ThisTable, body: AnswerToRequest) -> Response:
    return await table.act(requests.answer, body.request, body.agrees, body.name)


@router.post("/preview", openapi_extra=CHANGES_NOTHING)
async def preview(table: ThisTable, body: Dealing, odds: bool = False) -> Response:
    """With `odds`, and if the coach is in, a wager's fair odds are estimated too."""
    now = (await table.look()).table
    try:
        game = game_after_agreed_deals(now)
        step = requests.checked_dealing(now, body.step())
    except TavernError as error:
        return as_json(Preview(False, str(error)))
    estimate = ""
    if odds and step.verb == "wagers" and now.settings.coach:
        table.spend()
        estimate = await table.site.tables.workers.solve(table.id, fair_odds, game, now.styles, step)
    return as_json(Preview(True, request_words(game, step), " ".join(doubts(game, step)), estimate))
