"""What a chat shows of an invitation that is pasted into it. Only what any watcher could see goes in."""

from html import escape

from starlette.requests import Request

from tavern_dice.table.refusals import Refusal
from tavern_dice.web.serving.guests import is_guest
from tavern_dice.web.site import Site

PICTURE = "/preview.png"


async def table_preview(request: Request, table_id: str) -> tuple[str, str]:
    """A title and a description."""
    site: Site = request.app.state.site
    try:
        table = (await site.tables.look(table_id)).table
    except Refusal:
        # The page itself says what is wrong.
        return "Tavern Dice", "Dice games for a tavern scene."
    title = f"{table.game.title} at {table.scene.den.name}" if table.scene.den else table.game.title
    return title, "Pull up a stool. You need no account, and the coin is play money."


def with_preview(request: Request, page: str, title: str, description: str) -> str:
    tags = {
        "site_name": "Tavern Dice",
        "type": "website",
        "title": title,
        "description": description,
        "image": _origin(request) + PICTURE,
    }
    metas = "".join(f'<meta property="og:{name}" content="{escape(text)}">\n' for name, text in tags.items())
    return page.replace("</head>", f"{metas}</head>")


def _origin(request: Request) -> str:
    site: Site = request.app.state.site
    host = request.headers.get("host", "")
    public = site.reach.tunnel.url if is_guest(request.scope) else site.reach.public_url
    return public if public and public.partition("://")[2] == host else f"http://{host}"
