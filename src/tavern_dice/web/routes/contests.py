"""Routes for opening a contest and taking part in it. Its moves are posted like a round's."""

from typing import Any, Literal

from pydantic import Field
from starlette.responses import Response

from tavern_dice.core.errors import Unreadable
from tavern_dice.core.money import parse_amount
from tavern_dice.core.steps import Step
from tavern_dice.pastimes.pastime import Pastime
from tavern_dice.scene.pastime_file import read_form
from tavern_dice.table.actions.contests import opening
from tavern_dice.table.actions.contests.entries import take_part
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.views.contest import pastime_views
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import TABLE, Amount, Body, WithName
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Contests")


class NewContest(Body):
    contest: str | dict[str, Any] = Field(
        description="A contest's name, or your own by the keys of `[[contests]]`."
    )
    stake: Amount | None = Field(None, description="What entering costs, if not the usual. It may be 0.")

    def pastime(self, draft: Draft) -> Pastime:
        if isinstance(self.contest, str):
            return opening.pastime_named(draft.table, self.contest)
        return read_form(self.contest)

    def amount(self) -> int | None:
        return None if self.stake is None else parse_amount(self.stake)


class NewChallenge(NewContest):
    by: str
    other: str


class ChallengeAnswer(Body):
    allowed: bool
    mark: int | None = Field(None, description="The challenge's own, so that one changed since is refused.")


class Entry(WithName):
    number: int | None = Field(
        None, description="The contest's `number`, so that it cannot land on a later one."
    )
    verb: Literal["enters", "backs", "stakes"]
    on: str | None = None
    amount: Amount | None = None
    thing: str | None = None

    def step(self) -> Step:
        given = {name for name in ("on", "amount", "thing") if getattr(self, name) is not None}
        if given != {"enters": set(), "backs": {"on", "amount"}, "stakes": {"thing"}}[self.verb]:
            raise Unreadable("A bet gives on and amount, a prize gives thing, and an entry gives neither.")
        if self.on is not None and self.amount is not None:
            return Step.about_entrant(self.verb, self.on, self.name, parse_amount(self.amount))
        return (
            Step(self.verb, self.name)
            if self.thing is None
            else Step.with_thing(self.verb, self.name, self.thing)
        )


@router.get("/contests")
async def list_contests(table: ThisTable) -> Response:
    """Those that can be opened here by name."""
    return as_json(pastime_views((await table.look()).table))


@router.post("/contests", responses=TABLE)
async def open_a_contest(table: ThisTable, body: NewContest) -> Response:
    def open_it(draft: Draft, caller: Caller) -> None:
        caller.must_host()
        opening.open_contest(draft, caller, body.pastime(draft), body.amount())

    return await table.act(open_it)


@router.post("/contests/entries", responses=TABLE)
async def enter_or_bet(table: ThisTable, body: Entry) -> Response:
    """It waits for the host if it would leave its player with under five antes."""
    return await table.act(take_part, body.step(), body.number)


@router.post("/challenges", responses=TABLE)
async def make_a_challenge(table: ThisTable, body: NewChallenge) -> Response:
    """It waits for the host, unless they made it. Only the host may bring a contest of their own."""

    def make(draft: Draft, caller: Caller) -> None:
        if not isinstance(body.contest, str):
            caller.must_host()
        opening.challenge(draft, caller, body.by, body.other, body.pastime(draft), body.amount())

    return await table.act(make)


@router.post("/challenges/answer", responses=TABLE)
async def answer_a_challenge(table: ThisTable, body: ChallengeAnswer) -> Response:
    """The host allows it, which opens the contest. Either of its two players may also say no."""
    return await table.act(opening.answer_challenge, body.allowed, body.mark)
