"""Routes that belong to no table: the games, their rules, and QR codes."""

import asyncio
import io
from functools import lru_cache
from typing import Annotated, Any

import segno
from fastapi import Query
from markdown_it import MarkdownIt
from msgspec import Struct
from pydantic import Field
from starlette.responses import HTMLResponse, Response

from tavern_dice.coach.solver import has_solver
from tavern_dice.core.coinage import NAMED
from tavern_dice.core.coins import Coins, using
from tavern_dice.core.contest import SHAPES
from tavern_dice.core.game import Game
from tavern_dice.core.limits import MAX_NAME
from tavern_dice.core.money import DEFAULT_PURSE, GOLD
from tavern_dice.core.steps import show_dice
from tavern_dice.narration.board import board_for
from tavern_dice.narration.rulebook import RuleView, rules_page, rules_table
from tavern_dice.narration.story import DICE_KIND_NAMES
from tavern_dice.narration.words import words_for
from tavern_dice.npcs.regulars import REGULARS
from tavern_dice.parsing.coins import EXAMPLE, as_typed, read_coins, title_of
from tavern_dice.pastimes.pastime import Pastime, Skill, plain_pastime, shipped_pastimes
from tavern_dice.registry import find_game, games
from tavern_dice.scene.characters import LEAST_PERCENT, MODIFIERS, SKILLS, STATES
from tavern_dice.scene.portraits import MAX_PICTURE, PARTS
from tavern_dice.table.actions.talk import MAX_SPEECH
from tavern_dice.table.views.coins import CoinView, coin_views
from tavern_dice.web.answers import as_json
from tavern_dice.web.idempotency import CHANGES_NOTHING, new_router
from tavern_dice.web.routes.bodies import Body, CoinsIn
from tavern_dice.web.site import Abilities
from tavern_dice.web.visits import ThisVisit

router = new_router("/api", "Reference")
_SVG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/svg+xml": {}}}}


class GameView(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    has_dagger: bool
    has_coach: bool
    read_aloud: str
    lore: str
    has_drink: bool
    stake_rule: str
    """The house rule that sets what a round costs."""
    has_lively: bool


class Coinage(Struct, frozen=True):
    """Coins that can be asked for."""

    name: str
    title: str
    coins: tuple[CoinView, ...]
    stake: int
    purse: int


class LimitsView(Struct, frozen=True):
    """Lengths are in characters."""

    name: int = MAX_NAME
    speech: int = MAX_SPEECH
    picture: int = MAX_PICTURE
    least_modifier: int = MODIFIERS[0]
    most_modifier: int = MODIFIERS[-1]
    least_percent: int = LEAST_PERCENT
    """A lower percentage still becomes the least modifier."""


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
    can: Abilities
    coinages: list[Coinage]
    """The first is that of a table which asks for none."""
    coins_example: str
    skills: tuple[Skill, ...]
    states: tuple[str, ...]
    """Of drink, from sober on."""
    limits: LimitsView
    shapes: tuple[Pastime, ...]
    """For each shape of contest, a plain one."""
    contests: tuple[Pastime, ...]
    """Those that ship."""


def _game_view(game: type[Game]) -> GameView:
    words = words_for(game)
    return GameView(
        name=game.name,
        title=game.title,
        blurb=words.blurb,
        has_dagger=game.has_dagger,
        has_coach=has_solver(game),
        read_aloud=words.read_aloud,
        lore=words.lore,
        has_drink="drinking" in game.Rules.catalogue(),
        stake_rule=game.stake_rule,
        has_lively=game.Rules().is_lively is not None,
    )


@router.get("/tavern")
async def describe_tavern(visit: ThisVisit) -> Response:
    kinds = games().values()
    reach = visit.site.reach
    hands = [
        {
            "game": game.name,
            "category": category,
            "name": name,
            "dice": show_dice(board.examples.get(category, ())),
        }
        for game in kinds
        for board in [board_for(game)]
        for category, name in board.hands.items()
    ]
    view = TavernView(
        games=[_game_view(game) for game in kinds],
        rules={game.name: rules_table(game) for game in kinds},
        hands=hands,
        dice=DICE_KIND_NAMES,
        regulars=[
            {"style": r.style, "name": r.name, "manner": r.manner, "portrait": r.portrait}
            for r in REGULARS.values()
        ],
        urls=list(filter(None, [reach.tunnel.url])) if visit.guest else reach.urls,
        portraits=PARTS,
        embedders=reach.embedders,
        guest=visit.guest,
        can=visit.site.can,
        coinages=list(map(_coinage, NAMED.values())),
        coins_example=EXAMPLE,
        skills=SKILLS,
        states=STATES,
        limits=LimitsView(),
        shapes=tuple(map(plain_pastime, SHAPES)),
        contests=shipped_pastimes(),
    )
    return as_json(view)


def _coinage(coins: Coins) -> Coinage:
    stake = coins.round_sum(GOLD)
    return Coinage(as_typed(coins), title_of(coins), coin_views(coins), stake, coins.round_sum(DEFAULT_PURSE))


class CoinsAsked(Body):
    coins: CoinsIn = None


@router.post("/coins", openapi_extra=CHANGES_NOTHING)
async def describe_coins(body: CoinsAsked) -> Response:
    """How these coins are written, and what a new table would start from."""
    return as_json(_coinage(read_coins(body.coins)))


@router.get("/games/{game}/rules", response_class=HTMLResponse)
async def how_to_play(game: str, coins: str | None = None) -> str:
    return _rules_html(find_game(game), read_coins(coins))


@lru_cache(maxsize=32)
def _rules_html(game: type[Game], coins: Coins) -> str:
    with using(coins):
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


@router.post("/qr.svg", response_class=Response, responses=_SVG, openapi_extra=CHANGES_NOTHING)
async def private_qr_code(visit: ThisVisit, body: QrText) -> Response:
    """For a link that holds a key, which must stay out of the addresses that proxies log."""
    return await qr_code(visit, body.text)
