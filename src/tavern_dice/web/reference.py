"""Routes that belong to no table: the games, their rules, and QR codes."""

import io
from functools import cache
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Query
from markdown_it import MarkdownIt
from starlette.responses import HTMLResponse, Response

from tavern_dice.core.game import Game
from tavern_dice.games import GAMES, find_game
from tavern_dice.games.knucklebones.hands import CATEGORIES
from tavern_dice.narration.hands import CATEGORY_NAMES
from tavern_dice.narration.rulebook import rules_page, rules_table
from tavern_dice.narration.story import DICE_KIND_NAMES
from tavern_dice.npcs import REGULARS
from tavern_dice.web.site import COSTLY, ThisSite

router = APIRouter(prefix="/api", tags=["Reference"])
_SVG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/svg+xml": {}}}}


@router.get("/tavern")
async def describe_tavern(site: ThisSite) -> dict[str, Any]:
    return {
        "rules": {name: rules_table(game) for name, game in GAMES.items()},
        "hands": [{"category": category, "name": CATEGORY_NAMES[category]} for category in CATEGORIES],
        "dice": DICE_KIND_NAMES,
        "regulars": [{"style": r.style, "name": r.name, "manner": r.manner} for r in REGULARS.values()],
        "urls": site.reach.urls,
    }


@router.get("/games/{game}/rules", response_class=HTMLResponse)
async def how_to_play(game: str) -> str:
    return _rules_html(find_game(game))


@cache
def _rules_html(game: type[Game]) -> str:
    return str(MarkdownIt().enable("table").render(rules_page(game).partition("\n")[2]))


@router.get(
    "/qr.svg",
    dependencies=COSTLY,
    response_class=Response,
    responses=_SVG,
)
def qr_code(text: Annotated[str, Query(min_length=1, max_length=300)]) -> Response:
    image = io.BytesIO()
    segno.make_qr(text, error="m").save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(image.getvalue(), media_type="image/svg+xml")
