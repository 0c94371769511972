"""Routes for virtual tabletops."""

from fastapi import Request
from starlette.responses import Response

from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import new_router
from tavern_dice.web.visits import ThisTable

router = new_router("/api/tables/{id}", "Virtual tabletops")


@router.get("/owlbear.json")
async def owlbear_extension(table: ThisTable, request: Request) -> Response:
    """The manifest of an Owlbear Rodeo extension that shows this table."""
    title = (await table.look()).table.game.title
    icon = "/static/art/icon.svg"
    action = {"title": title, "icon": icon, "popover": f"/t/{table.id}", "width": 420, "height": 680}
    about = {"name": "Tavern Dice", "description": f"A table of {title}.", "icon": icon}
    answer = as_json({**about, "version": "1.0.0", "manifest_version": 1, "action": action})
    if (origin := request.headers.get("origin")) in table.site.reach.embedders:
        answer.headers.update({"Access-Control-Allow-Origin": origin or "", "Vary": "Origin"})
    return answer
