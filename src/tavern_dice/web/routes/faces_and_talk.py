"""Routes for faces and table talk."""

import asyncio

from pydantic import Field
from starlette.responses import Response

from tavern_dice.scene.portraits import read_picture, read_portrait
from tavern_dice.service.pictures import as_jpeg
from tavern_dice.table.actions import talk
from tavern_dice.table.actions.scene import characters
from tavern_dice.table.draft import Draft
from tavern_dice.table.keys import Caller
from tavern_dice.table.refusals import Refusal
from tavern_dice.table.stored.log import Emote
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.routes.bodies import TABLE, Body, WithName
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Faces and talk")


class Remark(Body):
    name: str | None = Field(None, description="Who speaks. With no name, the host speaks as the narrator.")
    text: str = ""
    emote: Emote | None = None
    to: str | None = Field(None, description="At whom the gesture is made. An NPC answers it.")


class Face(WithName):
    portrait: str | None = Field(None, examples=["dwarf, red hair, braids, helmet"])
    picture: str | None = Field(
        None, description="For an NPC: a JPEG, PNG or WebP in base64. Empty removes it."
    )


@router.post("/talk", responses=TABLE)
async def say_something(table: ThisTable, body: Remark) -> Response:
    def say(draft: Draft, caller: Caller) -> None:
        talk.speak(draft, caller, body.name, body.text, body.emote, body.to)
        speaker = "" if caller.host else draft.table.known_seat(body.name or "").name
        table.site.rate_limits.remarks.spend(f"{speaker} at {table.id}", 1 if caller.host else 4)

    return await table.act(say)


@router.patch("/portraits", responses=TABLE)
async def change_a_face(table: ThisTable, body: Face) -> Response:
    portrait = None if body.portrait is None else read_portrait(body.portrait)
    picture = None if body.picture is None else read_picture(body.picture)
    table.spend(10)
    if picture and not table.site.can.show_pictures:
        raise Refusal("not-allowed", "Pictures cannot be shown here. Choose a face instead.")
    if picture:
        await asyncio.to_thread(as_jpeg, picture)
    return await table.act(characters.set_portrait, body.name, portrait, picture)


@router.get("/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
async def show_a_picture(table: ThisTable, name: str) -> Response:
    picture = (await table.look()).table.scene.character(name).picture
    if not picture:
        raise Refusal("not-found", "Nobody of that name has a picture here.")
    return Response(await asyncio.to_thread(as_jpeg, picture), media_type="image/jpeg")
