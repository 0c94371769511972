"""The shapes of requests and answers that several routes share."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from tavern_dice.core.money import parse_amount
from tavern_dice.core.names import clean_label
from tavern_dice.core.player import Valuable
from tavern_dice.table.draft import Draft

Amount = str | int | float
"""As people write it: "2gp 5sp", or a number of the usual coin."""
CoinsIn = Annotated[
    str | list[dict[str, Any]] | None,
    Field(description="A setting's own coins: by name, in one typed line, or as a record lists them."),
]
RulingSeconds = Annotated[
    int | None,
    Field(description="How long an accusation waits. With 0, for as long as the host's page is open."),
]
Rules = dict[str, str | bool | int | float]
TOML_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class WithName(Body):
    name: str


class ValuableIn(WithName):
    worth: Amount
    pocketed: bool = False

    def read(self) -> Valuable:
        return Valuable(clean_label(self.name), parse_amount(self.worth), self.pocketed)


class WithVersion(Body):
    version: int
    moved: int | None = Field(
        None, description="The table's `moved` as seen. If that still holds, a newer version is not stale."
    )

    def meant_for(self, draft: Draft) -> int:
        """A version also rises for things beside the game, such as a newcomer. Then a choice still holds."""
        return draft.version if self.moved == draft.table.moved else self.version


class IdAndHostKey(BaseModel):
    id: str
    host_key: str


_VIEW = {"$ref": "#/components/schemas/TableView"}
TABLE: dict[int | str, dict[str, Any]] = {200: {"content": {"application/json": {"schema": _VIEW}}}}
