"""A call that succeeds for each route of the API, each with a table, a den or a chat game of its own."""

import base64
import io
import secrets
from dataclasses import dataclass

from PIL import Image

from tests.support.helpers import CASES
from tests.support.tavern import ok

DEN = {"name": "The Cellar", "game": "knucklebones", "npcs": [{"name": "Sal", "sleight": 9}]}
DEALT = "Ada: Ante is 1gp\nAda: 5d10 (3, 5, 7, 5, 5) = 25\nTom: 5d10 (9, 9, 4, 4, 2) = 28\n"
NEW_CHAT = {"game": "knucklebones", "players": [{"name": "Ada"}, {"name": "Tom"}], "text": DEALT}
CHALLENGE = {"by": "Ada", "other": "Bram", "contest": "Brawl"}
PAYMENT = {"verb": "pays", "player": "Ada", "amount": "20gp", "other": "Bram"}
WAGER = {"verb": "wagers", "player": "Ada", "amount": "2gp", "other": "Bram"}


@dataclass
class Call:
    method: str
    path: str
    key: str | None = None
    body: dict | bytes | None = None

    def send(self, tavern, headers=None):
        headers = {**({"Authorization": f"Bearer {self.key}"} if self.key else {}), **(headers or {})}
        body = {"content" if isinstance(self.body, bytes) else "json": self.body}
        return tavern.http.request(self.method, self.path, headers=headers, **body)


def picture():
    Image.new("RGB", (8, 8), "red").save(encoded := io.BytesIO(), "PNG")
    return base64.b64encode(encoded.getvalue()).decode()


def routes_of(tavern):
    paths = ok(tavern.call("GET", "/openapi.json"))["paths"]
    return {f"{method.upper()} {path}": call for path in paths for method, call in paths[path].items()}


def taken_by(described, call):
    """The names of a route's parameters, and of the keys of its body."""
    names = {parameter["name"] for parameter in call.get("parameters", ())}
    if body := call.get("requestBody", {}).get("content", {}).get("application/json"):
        schema = body["schema"]["$ref"].rpartition("/")[2]
        names |= set(described["components"]["schemas"][schema]["properties"])
    return names


def example(tavern, route):
    method, path = route.split()
    if "/{id}/night" in path:
        return _on_a_night(tavern, path)
    if path.startswith(("/api/tables/{id}", "/api/server/tables/{id}")):
        return _at_a_table(tavern, method, path)
    if path.startswith("/api/chats/{id}"):
        return _at_a_chat_game(tavern, method, path)
    if path.startswith(("/api/campaigns/{id}", "/api/campaign-files")):
        return _in_a_campaign(tavern, method, path)
    key = tavern.owner if path.startswith("/api/server") else secrets.token_hex(16)
    if path.startswith("/api/dens"):
        path = path.replace("{id}", ok(tavern.call("POST", "/api/dens", key, den=DEN), 201)["id"])
    if route == "GET /api/chats":
        ok(tavern.call("POST", path, key, **NEW_CHAT), 201)
    bodies = {
        "POST /api/tables": {"game": "devil-fives", "dice": "real", "regulars_for": "Ada"},
        "POST /api/records": (CASES / "legal" / "loan-and-gift.toml").read_bytes(),
        "POST /api/dens": {"den": DEN},
        "PUT /api/dens/{id}": {"den": {**DEN, "name": "The Attic"}},
        "POST /api/den-files": b'den = 1\nname = "The Loft"\ngame = "devil-fives"\n',
        "POST /api/den-in-coins": {"den": DEN, "coins": "crowns"},
        "POST /api/coins": {"coins": "crowns"},
        "POST /api/campaigns": {"name": "Ours"},
        "POST /api/nights": {"name": "Ada"},
        "POST /api/forecast": {"den": {**DEN, "game": "devil-fives"}, "evenings": 10},
        "POST /api/chat-speakers": {"text": DEALT},
        "POST /api/chats": NEW_CHAT,
        "POST /api/qr.svg": {"text": "Ada"},
        "PATCH /api/server/reach": {"embedders": [f"https://t{secrets.token_hex(4)}.test"]},
    }
    query = "?text=Ada" if route == "GET /api/qr.svg" else ""
    return Call(method, path.replace("{game}", "devil-fives") + query, key, bodies.get(route))


def _at_a_table(tavern, method, path):
    rest = path.partition("{id}")[2]
    dice = {"dice": "thrown" if rest in ("/randomness", "/seals/{hash}") else "loadable"}
    dice |= {"cheating": rest in ("/accusations", "/ruling")}
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1}, **dice)
    key, body = table.host, None
    match rest, method:
        case "", "PATCH":
            body = {"locked": True}
        case "/seats", "POST":
            key, body = None, {"name": "Cole"}
        case "/seats", "PATCH":
            body = {"name": "Ada", "purse": "9gp"}
        case "/state", _:
            body = {"keys": [table.host, table.keys["Ada"]]}
        case "/moves", _:
            body = {"version": table.look()["version"], "move": "round"}
        case "/leave", _:
            body = {"name": "Ada"}
        case "/return", _:
            body = {"name": "Ada"}
            table.hosting("POST", "/leave", **body)
        case "/randomness", _:
            body = {"seal": table.look()["seal"]["hash"], "value": "5" * 32}
        case "/seals/{hash}", _:
            path = path.replace("{hash}", table.look()["seal"]["hash"])
            table.play("round; rolls; rolls; out")
        case "/chances" | "/hint" | "/review" | "/undo", _:
            table.hosting("PATCH", "", coach=True)
            table.hosting("POST", "/loads", dice="9 9 9 2 3 2 3 4 7 8")
            table.play("round; rolls; rolls; raises 1gp" + ("; out" if rest == "/review" else ""))
            body = {"version": table.look()["version"]} if method == "POST" else None
        case "/rules-preview", _:
            body = {"rules": {"ante": "5sp"}}
        case "/npcs", _:
            body = {}
        case "/loads", "POST":
            body = {"dice": "1 2"}
        case "/loads", "DELETE":
            table.hosting("POST", "/loads", dice="1 2")
        case "/requests" | "/requests/preview", _:
            key, body = table.keys["Ada"], PAYMENT
        case "/requests/answer", _:
            ok(table.call("POST", "/requests", table.keys["Ada"], **WAGER))
            (request,) = ok(table.call("POST", "/state", keys=[key]))["you"]["scene"]["requests"]
            body = {"request": request["id"], "agrees": True}
        case "/contests", "POST":
            body = {"contest": "Arm wrestling"}
        case "/contests/entries", _:
            table.hosting("POST", "/contests", contest="Rat race")
            key, body = table.keys["Ada"], {"name": "Ada", "verb": "backs", "on": "Nip", "amount": "1gp"}
        case "/challenges", _:
            key, body = table.keys["Ada"], CHALLENGE
        case "/challenges/answer", _:
            ok(table.call("POST", "/challenges", table.keys["Ada"], **CHALLENGE))
            body = {"allowed": True}
        case "/scene", _:
            body = {"game": "devil-fives"}
        case "/cards", _:
            key, body = table.keys["Ada"], {"name": "Ada", "purse": "12gp"}
        case "/cards/answer", _:
            ok(table.call("POST", "/cards", table.keys["Ada"], name="Ada", purse="12gp"))
            body = {"name": "Ada", "approved": True}
        case "/characters", _:
            body = {"name": "Ada", "insight": 3}
        case "/accusations", _:
            table.play("round")
            key, body = table.keys["Bram"], {"accused": "Ada", "round": 1}
        case "/ruling", _:
            table.play("round")
            table.hosting("POST", "/accusations", accused="Ada", accuser="Bram", round=1)
            body = {"ruling": "dropped"}
        case "/talk", _:
            key, body = table.keys["Ada"], {"name": "Ada", "text": "Deal."}
        case "/portraits", _:
            body = {"name": "Ada", "portrait": "elf, hood"}
        case "/picture", _:
            table.hosting("POST", "/npcs", name="Sal")
            table.hosting("PATCH", "/portraits", name="Sal", picture=picture())
            path += "?name=Sal"
        case "/restock", _:
            table.hosting("POST", "/npcs", name="Sal")
            table.hosting("PATCH", "/seats", name="Sal", purse=0)
            body = {"name": "Sal"}
        case "/end", _:
            body = {"kind": "wins", "count": 2, "prize": {"amount": "5gp"}}
            if method == "DELETE":
                table.hosting("PUT", "/end", **body)
                body = None
        case "/sheet", _:
            table.hosting("POST", "/cards", name="Ada", purse="12gp")
            key, path = table.keys["Ada"], f"{path}?name=Ada"
        case "/campaign", _:
            body = {"name": "Ours"}
        case "/hosts", _:
            key = tavern.owner
    return Call(method, path.replace("{id}", table.id), key, body)


def _on_a_night(tavern, path):
    begun = ok(tavern.call("POST", "/api/nights", name="Ada"), 201)
    key, table = begun["host_key"], f"/api/tables/{begun['table']}"
    if path.startswith("/api/campaigns"):
        return Call("POST", path.format(id=begun["id"]), key, {"evening": 1})
    if path.endswith("/loans"):
        ok(tavern.call("PATCH", f"{table}/seats", key, name="Ada", purse=0))
    else:
        # So that no NPC moves after it.
        ok(tavern.call("PATCH", table, key, dice="real"))
    return Call("POST", path.format(id=begun["table"]), key)


def _in_a_campaign(tavern, method, path):
    table = tavern.table("knucklebones", "Ada", "Bram")
    campaign = ok(table.call("POST", "/campaign", table.host, name="Ours"), 201)["id"]
    table.hosting("PATCH", "", closed=True)
    if path == "/api/campaign-files":
        return Call(
            method, path, None, tavern.call("GET", f"/api/campaigns/{campaign}/file", table.host).content
        )
    rest = path.partition("{id}")[2]
    if rest.endswith("/record"):
        ok(tavern.call("POST", f"/api/campaigns/{campaign}/evenings", table.host), 201)
    bodies = {
        "PATCH ": {"name": "Theirs"},
        "POST /evenings": {},
        "PUT /evenings/{number}/story": {"story": "It rained."},
        "PATCH /people/{person}": {"purse": "9gp"},
        "PUT /debts": {"debtor": "1", "creditor": "2", "amount": "3gp"},
    }
    query = "?before=2" if f"{method} {rest}" == "GET /evenings" else ""
    address = path.format(id=campaign, number=1, person=1, place="plain") + query
    return Call(method, address, table.host, bodies.get(f"{method} {rest}"))


def _at_a_chat_game(tavern, method, path):
    key, rest = secrets.token_hex(16), path.partition("{id}")[2]
    begun = {**NEW_CHAT, "text": DEALT + ("Ada: raise 1\n" if rest == "/answer" else "Ada: I raise 1gp\n")}
    log = tavern.folder / f"{key}.txt"
    if rest == "/log":
        log.write_text("")
        key, begun = tavern.owner, {**NEW_CHAT, "log": str(log)}
    chat_id = ok(tavern.call("POST", "/api/chats", key, **begun), 201)["id"]
    if rest == "/log":
        log.write_text(DEALT)
    bodies = {
        "/chat": {"text": "Tom: What a night."},
        "/answer": {"choice": 1},
        "/steps": {"step": "stay"},
        "/lines/{number}": {"speaker": "Ada", "text": "stay"},
        "/players": {"players": [{"name": "Ada"}, {"name": "Tom", "purse": "9gp"}]},
        "/rules": {"rules": {"kickers": False}},
        "/aliases": {"speaker": "tk", "player": "Tom"},
        "/coins": {"name": "lion", "worth": "3sp"},
        "/thrower": {"speaker": "Olm"},
    }
    return Call(
        method, path.format(id=chat_id, number=4), key, None if method == "DELETE" else bodies.get(rest)
    )


def answer_shape(response):
    """Its status and its type, and the path to each of its JSON keys."""
    kind = response.headers.get("content-type", "").partition(";")[0]
    has_json = kind == "application/json" and response.content
    keys = sorted(set(_key_paths(response.json()))) if has_json else []
    return {"status": response.status_code, "type": kind if response.content else "", "keys": keys}


def _key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _key_paths(item, path)
