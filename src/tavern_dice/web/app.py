"""The web application, put together."""

import mimetypes
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from fastapi import FastAPI, Request
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from tavern_dice.table.views.table import TableView
from tavern_dice.web.icon import icon_png
from tavern_dice.web.previews import PICTURE, table_preview, with_preview
from tavern_dice.web.routes import (
    campaign_edits,
    campaigns,
    chats,
    coach,
    contests,
    dealings,
    dens,
    exports,
    faces_and_talk,
    host,
    live,
    live_chats,
    nights,
    owner,
    playing,
    reference,
    scene,
    tabletops,
    tournaments,
)
from tavern_dice.web.serving.refusals import word_refusals
from tavern_dice.web.serving.request_checks import RequestChecks
from tavern_dice.web.site import Site
from tavern_dice.web.visits import KEY_SCHEME

STATIC = Path(__file__).with_name("static")
NO_TELEMETRY: Any = {"tracing": False, "metrics": False, "logs": False}
"""Left on, FastAPI searches the environment for an exporter at every request."""


def _completed(describe: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """With what FastAPI does not see: the keys, and the table's view, which is a struct."""
    described = describe()
    _, schemas = msgspec.json.schema_components([TableView], ref_template="#/components/schemas/{name}")
    described["components"]["schemas"] |= schemas
    described["components"]["securitySchemes"] = {"Key": KEY_SCHEME}
    described["security"] = [{"Key": []}, {}]
    return described


def create_api(site: Site) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN, so only /openapi.json is served.
    release = version("tavern-dice")
    app = FastAPI(title="Tavern Dice", version=release, docs_url=None, redoc_url=None, telemetry=NO_TELEMETRY)
    app.state.site = site
    app.__dict__["openapi"] = cache(partial(_completed, app.openapi))
    word_refusals(app)
    # Routes are tried in order, so those that are called in every round come first.
    in_play = (playing, exports, live, coach, faces_and_talk, dealings, scene, tournaments, contests, host)
    for routes in (
        *in_play,
        dens,
        campaigns,
        campaign_edits,
        nights,
        chats,
        live_chats,
        tabletops,
        owner,
        reference,
    ):
        # `include_router` would build each route a second time, which is half a second of the pocket edition's start.
        app.router.routes.extend(routes.router.routes)
    return app


def create_app(site: Site) -> FastAPI:
    """The API, with the page and with what a server needs round them."""
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the page.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    app = create_api(site)

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        return {"ok": True}

    @app.get("/", include_in_schema=False)
    async def front_page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    table_html = (STATIC / "table.html").read_text("utf-8")
    referee_html = (STATIC / "referee.html").read_text("utf-8")

    @app.get("/t/{table_id}", include_in_schema=False)
    @app.get("/t/{table_id}/screen", include_in_schema=False)
    async def table_page(request: Request, table_id: str) -> HTMLResponse:
        return HTMLResponse(with_preview(request, table_html, *await table_preview(request, table_id)))

    @app.get("/c/{campaign_id}", include_in_schema=False)
    async def campaign_page(campaign_id: str) -> FileResponse:
        return FileResponse(STATIC / "campaign.html")

    @app.get("/r/{chat_id}", include_in_schema=False)
    async def referee_page(request: Request, chat_id: str) -> HTMLResponse:
        description = "The dice, the pot and the purses of a game that is played in a chat."
        return HTMLResponse(with_preview(request, referee_html, "Watch the table", description))

    @app.get(PICTURE, include_in_schema=False)
    def preview_picture() -> Response:
        return Response(icon_png(512), media_type="image/png")

    app.mount("/static", GZipMiddleware(StaticFiles(directory=STATIC)))
    app.add_middleware(RequestChecks, reach=site.reach, rate_limits=site.rate_limits)
    return app
