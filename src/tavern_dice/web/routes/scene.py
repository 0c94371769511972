"""Routes for characters, cheating and drink."""

from typing import Literal

from pydantic import Field
from starlette.responses import Response

from tavern_dice.core.limits import MAX_VALUABLES
from tavern_dice.core.money import parse_amount
from tavern_dice.pastimes.pastime import Skill
from tavern_dice.registry import find_game
from tavern_dice.scene.characters import SKILLS, TOTALS, read_modifier, share, whole_number
from tavern_dice.scene.consequences import Ruling
from tavern_dice.scene.den import Drink
from tavern_dice.scene.den_file import den_data
from tavern_dice.table.actions import house_rules
from tavern_dice.table.actions.scene import accusations, cards, characters, cheating_and_drink
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.stored.state import Card
from tavern_dice.table.views import den
from tavern_dice.table.views.evening import sheet_of
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import TABLE, Amount, Body, ValuableIn, WithName
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "The scene")
Number = int | str
Share = float | str


class WithModifiers(WithName):
    sleight: Number | None = None
    insight: Number | None = None
    stamina: Number | None = None
    might: Number | None = None

    def modifiers(self) -> dict[Skill, int]:
        given = {skill: getattr(self, skill) for skill in SKILLS}
        return {s: read_modifier(n, s) for s, n in given.items() if n is not None}


class CardIn(WithModifiers):
    purse: Amount | None = None
    valuables: list[ValuableIn] | None = Field(None, max_length=MAX_VALUABLES)


class CardAnswer(WithName):
    approved: bool
    mark: int | None = Field(
        None, description="The card's `mark` as seen. If it has changed, this is refused."
    )


class CharacterChanges(WithModifiers):
    cheats: Share | None = Field(None, description="The share of rounds in which an NPC tries to.")
    accuses: Share | None = Field(None, description="The share of tells on which an NPC accuses.")
    wagers: Share | None = Field(None, description="The share of rounds after which an NPC proposes one.")
    state: Literal["sober", "tipsy", "drunk", "under the table"] | None = None
    face: int | None = Field(None, description="The face that an NPC tries for on its next roll; 0 is none.")
    totals: dict[Skill, Number | None] = Field(
        {}, description="Rolled at the real table, for their next check."
    )
    bring_out: str | None = Field(None, description="A valuable that their den keeps out of sight.")
    held_drink: bool | None = Field(None, description="With `ask_me`, whether the check for a drink worked.")


class SceneChanges(Body):
    game: str | None = None
    cheating: bool | None = None
    false_tells: bool | None = None
    drink: Drink | Literal["off"] | None = None
    host_looks: bool | None = Field(None, description="Show the secrets to a host who also has a seat.")
    ask_me: bool | None = Field(
        None, description="The host says whether checks for accusations and drink work."
    )
    reveal: bool = Field(False, description="Show everyone every attempt to cheat so far.")


class NewAccusation(Body):
    accused: str
    round: int = Field(description="The table's `rounds_begun`.")
    accuser: str | None = None


class RulingIn(Body):
    ruling: Ruling = "dice"
    total: Number | None = Field(None, description="The accuser's Insight check, rolled at the real table.")
    accuser: str | None = None


@router.patch("/scene", responses=TABLE)
async def change_scene(table: ThisTable, body: SceneChanges) -> Response:
    def change(draft: Draft, caller: Caller) -> None:
        caller.must_host()
        if body.game is not None:
            house_rules.change_game(draft, caller, find_game(body.game))
        if options := body.model_dump(exclude={"game", "reveal"}, exclude_none=True):
            cheating_and_drink.set_scene(
                draft, caller, options | ({"drink": None} if body.drink == "off" else {})
            )
        if body.reveal:
            cheating_and_drink.reveal(draft, caller)

    return await table.act(change)


@router.post("/cards", responses=TABLE)
async def hand_in_a_card(table: ThisTable, body: CardIn) -> Response:
    """A player's own character, which the host then approves. What is left out stays as it is."""
    purse = None if body.purse is None else parse_amount(body.purse)
    valuables = None if body.valuables is None else tuple(valuable.read() for valuable in body.valuables)
    return await table.act(cards.hand_in, body.name, Card(purse, valuables, body.modifiers()))


@router.post("/cards/answer", responses=TABLE)
async def approve_a_card(table: ThisTable, body: CardAnswer) -> Response:
    return await table.act(cards.answer_card, body.name, body.approved, body.mark)


@router.patch("/characters", responses=TABLE)
async def change_character(table: ThisTable, body: CharacterChanges) -> Response:
    def change(draft: Draft, caller: Caller) -> None:
        shares = body.model_dump(include={"cheats", "accuses", "wagers"}, exclude_none=True)
        traits: dict[str, object] = {
            **{str(skill): bonus for skill, bonus in body.modifiers().items()},
            **{key: share(value, key.capitalize()) for key, value in shares.items()},
        }
        characters.set_character(draft, caller, body.name, traits)
        if body.state:
            characters.set_state(draft, caller, body.name, body.state)
        if body.face is not None:
            characters.set_face(draft, caller, body.name, body.face)
        for skill, total in body.totals.items():
            characters.set_total(draft, caller, body.name, skill, _total(total))
        if body.held_drink is not None:
            characters.judge_drink(draft, caller, body.name, body.held_drink)
        if body.bring_out is not None:
            characters.bring_out(draft, caller, body.name, body.bring_out)

    return await table.act(change)


def _total(given: Number | None) -> int | None:
    return None if given is None else whole_number(given, TOTALS, "A total")


@router.post("/accusations", responses=TABLE)
async def accuse(table: ThisTable, body: NewAccusation) -> Response:
    """Play pauses for the host's ruling. With no host connected, the dice decide at once."""
    return await table.act(accusations.accuse, body.accused, body.round, body.accuser)


@router.post("/ruling", responses=TABLE)
async def rule_on_the_accusation(table: ThisTable, body: RulingIn) -> Response:
    return await table.act(accusations.rule, body.ruling, _total(body.total), body.accuser)


@router.get("/sheet")
async def show_a_sheet(table: ThisTable, name: str) -> Response:
    """For a seat's own player: their character as this evening leaves it, or null if they have brought none."""
    now = (await table.look()).table
    return as_json(sheet_of(now, Caller.at(now, table.keys), name))


@router.get("/den")
async def tonight_as_a_den(table: ThisTable) -> Response:
    """For the host: `den`, by the keys of a den's file, and the `id` and keys of the den that was `opened`, if any."""
    now = (await table.look()).table
    Caller.at(now, table.keys).must_host()
    prepared = now.scene.prepared
    tonight = den_data(den.as_a_den(now))
    if prepared is None:
        return as_json({"id": "", "den": tonight, "opened": {}})
    return as_json({"id": prepared.id, "den": tonight, "opened": den_data(prepared.den)})
