"""Routes that belong to no table: the games, their rules, and QR codes."""

import asyncio
import io
from functools import cache
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Query
from markdown_it import MarkdownIt
from msgspec import Struct
from pydantic import Field
from starlette.responses import HTMLResponse, Response

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.game import Game
from tavern_dice.narration.board import board_for
from tavern_dice.narration.rulebook import RuleView, rules_page, rules_table
from tavern_dice.narration.story import DICE_KIND_NAMES
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.registry import find_game, games
from tavern_dice.scene.portraits import PARTS
from tavern_dice.web.routes.bodies import Body
from tavern_dice.web.site import ThisVisit, as_json

router = APIRouter(prefix="/api", tags=["Reference"])
_SVG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/svg+xml": {}}}}


class GameView(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    has_dagger: bool
    has_coach: bool
    read_aloud: str
    lore: str


class TavernView(Struct, frozen=True):
    games: list[GameView]
    rules: dict[str, list[RuleView]]
    hands: list[dict[str, str]]
    dice: dict[str, str]
    regulars: list[dict[str, str]]
    urls: list[str]
    portraits: dict[str, tuple[str, ...]]
    """The words for each part of a portrait."""
    embedders: list[str]
    """The origins that may frame a table, and are told its results."""
    guest: bool
    """The caller came through the tunnel, and so can only join tables."""


def _game_view(game: type[Game]) -> GameView:
    words = words_for(game)
    return GameView(
        game.name, game.title, words.blurb, game.has_dagger, has_solver(game), words.read_aloud, words.lore
    )


@router.get("/tavern")
async def describe_tavern(visit: ThisVisit) -> Response:
    kinds, reach = games().values(), visit.site.reach
    hands = [(game.name, *hand) for game in kinds for hand in board_for(game).hands.items()]
    view = TavernView(
        [_game_view(game) for game in kinds],
        {game.name: rules_table(game) for game in kinds},
        [{"game": game, "category": category, "name": name} for game, category, name in hands],
        DICE_KIND_NAMES,
        [
            {"style": r.style, "name": r.name, "manner": r.manner, "portrait": r.portrait}
            for r in REGULARS.values()
        ],
        list(filter(None, [reach.tunnel.url])) if visit.guest else reach.urls,
        PARTS,
        reach.embedders,
        visit.guest,
    )
    return as_json(view)


@router.get("/games/{game}/rules", response_class=HTMLResponse)
async def how_to_play(game: str) -> str:
    return _rules_html(find_game(game))


@cache
def _rules_html(game: type[Game]) -> str:
    return str(MarkdownIt().enable("table").render(rules_page(game).partition("\n")[2]))


@router.get("/qr.svg", response_class=Response, responses=_SVG)
async def qr_code(visit: ThisVisit, text: Annotated[str, Query(min_length=1, max_length=300)]) -> Response:
    visit.spend()
    image = io.BytesIO()
    code = await asyncio.to_thread(segno.make_qr, text, error="m")
    code.save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(image.getvalue(), media_type="image/svg+xml")


class QrText(Body):
    text: str = Field(min_length=1, max_length=300)


@router.post("/qr.svg", response_class=Response, responses=_SVG)
async def private_qr_code(visit: ThisVisit, body: QrText) -> Response:
    """For a link that holds a key, which must stay out of the addresses that proxies log."""
    return await qr_code(visit, body.text)
