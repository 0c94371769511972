"""The shapes of requests and answers, from which the OpenAPI description is made."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from tavern_dice.core.limits import MAX_VALUABLES
from tavern_dice.core.steps import DiceKind
from tavern_dice.table.draft import Draft

Amount = str | int | float
"""As people write it: "2gp 5sp", or a number of gold."""
Rules = dict[str, str | bool | int | float]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(_Request):
    game: str = Field(examples=["devil-fives", "knucklebones"])
    rules: Rules | None = None
    preset: str = Field("as-written", description="What the rules left out are: friendly or as-written.")
    dice: DiceKind = "thrown"
    password: str | None = None


class Named(_Request):
    name: str


class NewSeat(Named):
    queue: bool = Field(False, description="At a full table, wait for a seat instead of being refused.")


class NewNpc(_Request):
    name: str | None = None
    style: str | None = None


class Versioned(_Request):
    version: int
    moved: int | None = Field(
        None, description="The table's `moved` as seen. If that still holds, a newer version is not stale."
    )

    def meant_for(self, draft: Draft) -> int:
        """A version also rises for things beside the game, such as a newcomer. Then a choice still holds."""
        return draft.version if self.moved == draft.table.moved else self.version


class Move(Versioned):
    move: str = Field(examples=["round", "rolls", "raises 5sp"])
    and_roll: bool = Field(False, description="If the move only buys a cheap die, throw it at once.")


class KeysHeld(_Request):
    keys: list[str] = Field(max_length=32)


class Randomness(_Request):
    seal: str
    value: str
    if_in_time: bool = Field(
        False, description="If it comes too late, answer with the table instead of refusing."
    )


class TableChanges(_Request):
    rules: Rules | None = None
    preset: str | None = None
    dice: DiceKind | None = None
    locked: bool | None = None
    timer: int | None = Field(None, description="Seconds for a turn; 0 is off.")
    coach: bool | None = None
    purse: Amount | None = Field(None, description="What a newcomer sits down with.")
    more_seats: bool | None = Field(None, description="Add seats for those who wait.")
    closed: bool | None = None


class ValuableIn(Named):
    worth: Amount


class SeatChanges(Named):
    purse: Amount | None = None
    valuables: list[ValuableIn] | None = Field(None, max_length=MAX_VALUABLES)
    place: int | None = Field(None, description="The seat to move to, counted from 1.")
    style: str | None = None
    puppet: bool | None = Field(None, description="The NPC waits for the host to choose its moves.")
    free: bool = Field(False, description="Void the seat's key, and let its player claim it again by name.")


class NewLoad(_Request):
    player: str | None = None
    dice: str | None = None
    target: str | None = None


class ReachChanges(_Request):
    lan: bool | None = None
    address: str | None = None
    public_url: str | None = None


class Opened(BaseModel):
    id: str
    host_key: str


class Seated(BaseModel):
    seat_key: str
    name: str


TABLE: dict[int | str, dict[str, Any]] = {
    200: {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/TableView"}}}}
}


class RefusalOut(BaseModel):
    code: str
    message: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    # Given as a model, it would be described with each route's own media type.
    status: {
        "description": "Refused, and nothing has changed.",
        "content": {"application/json": {"schema": RefusalOut.model_json_schema()}},
    }
    for status in ("4XX", 503)
}
