"""Writes down what this checkout offers, serves and stores, for later releases to be tested against.

Run it on a release: python3 run.py uv run --all-extras python -m tests.support.freezing FOLDER
"""

import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

import tavern_dice
from tavern_dice.cli.main import COMMANDS
from tavern_dice.core.events import event_kinds
from tavern_dice.pocket.server import OWNER_KEY
from tavern_dice.registry import games
from tests.support.every_route import (
    DEALT,
    DEN,
    NEW_CHAT,
    WAGER,
    answer_shape,
    example,
    picture,
    routes_of,
    taken_by,
)
from tests.support.helpers import run
from tests.support.pages import Visitors, press
from tests.support.pocket import InAPocket
from tests.support.releases import parameters
from tests.support.tavern import Hosted, eventually, ok, running
from tests.web.static.conftest import launch

EXPORTS = ["", "/record", "/log", "/ledger", "/ledger.csv", "/summaries"]


def offered(tavern):
    library = {}
    for name in tavern_dice.__all__:
        found = getattr(tavern_dice, name)
        library[name] = parameters(found)
        if isinstance(found, type) and not issubclass(found, Exception):
            members = (member for member in dir(found) if not member.startswith("_"))
            library |= {f"{name}.{member}": parameters(getattr(found, member)) for member in members}
    kinds = [kind for game in games() for kind in event_kinds(game)]
    described, routes = ok(tavern.call("GET", "/openapi.json")), routes_of(tavern)
    flags = {
        name: re.findall(r"(?m)(?:^  (?:-\w, )?| / |, )(--[\w-]+)", run(name, "-h").stdout)
        for name in COMMANDS
    }
    return {
        "library": library,
        "events": {kind.__struct_config__.tag: kind.__struct_fields__ for kind in kinds},
        "commands": {name: sorted(set(found)) for name, found in flags.items()},
        "routes": {route: sorted(taken_by(described, call)) for route, call in routes.items()},
        "answers": {route: answer_shape(example(tavern, route).send(tavern)) for route in routes},
    }


def settled(table):
    return eventually(lambda: (seen := table.look())["moves"] and not seen["automatic"] and seen)


def den_with_a_cheat_caught(tavern):
    """It ends with a second accusation open, and with a request and a card waiting."""
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", den="bilge-rat"), 201))
    for name in ("Ada", "Bram", "Zoë"):
        table.sit(name)
    table.sit("Wren", watch=True)
    for npc in ("One-Eyed Sal", "Limpet"):
        table.hosting("PATCH", "/seats", name=npc, puppet=True)
    table.hosting("PATCH", "/portraits", name="Limpet", picture=picture())
    table.hosting("POST", "/cards", name="Ada", valuables=[{"name": "ring", "worth": "25gp"}], insight=20)
    table.hosting("PATCH", "/characters", name="One-Eyed Sal", face=9, bring_out="harbour master's seal")
    table.hosting("POST", "/requests", verb="stakes", player="One-Eyed Sal", thing="smuggler's map")
    table.hosting("POST", "/talk", text="The lamp gutters.")
    ok(table.call("POST", "/talk", table.keys["Zoë"], name="Zoë", emote="toasts"))
    table.play("round")
    while table.look()["turn"] != "Limpet":
        table.play(table.look()["moves"][0])
    table.hosting("POST", "/accusations", accuser="Ada", accused="One-Eyed Sal", round=1)
    table.hosting("POST", "/ruling", ruling="caught")
    settled(table)
    table.hosting("PATCH", "/scene", reveal=True)
    ok(table.call("POST", "/requests", table.keys["Ada"], **WAGER))
    table.hosting(
        "POST", "/requests/answer", request=own_view(table)["scene"]["requests"][0]["id"], agrees=True
    )
    table.play("round")
    while table.look()["asked"]["kind"] != "roll":
        table.play(table.look()["moves"][0])
    table.hosting("POST", "/moves", version=table.look()["version"], move="rolls", cheat=5)
    ok(table.call("POST", "/requests", table.keys["Zoë"], **{**WAGER, "player": "Zoë"}))
    ok(table.call("POST", "/requests", table.keys["Wren"], verb="pays", player="Wren", amount=1, other="Ada"))
    ok(table.call("POST", "/cards", table.keys["Bram"], name="Bram", purse="12gp", sleight=3))
    table.hosting("POST", "/loads", player="Ada", dice="1 1")
    table.hosting("POST", "/accusations", accuser="Bram", accused="Limpet", round=2)
    return table


def drink_and_a_change_of_game(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", "Cole", dice="real")
    table.hosting("PATCH", "/scene", drink="spirits")
    table.hosting("PATCH", "/characters", name="Bram", totals={"stamina": 1})
    table.hosting(
        "PATCH", "/seats", name="Cole", place=2, muted=True, valuables=[{"name": "5 keys", "worth": 2}]
    )
    table.hosting("POST", "/requests", verb="gives", player="Cole", thing="5 keys", other="Ada")
    table.play("round; spins Bram; rolls 1 2; buys; rolls 6")
    ok(table.undo())
    table.play("rolls 6; drinks; passes")
    table.sit("Dara")
    table.hosting("POST", "/leave", name="Dara")
    table.play("spins Cole; rolls 1 2; buys; rolls 3; buys; rolls 4")
    table.hosting("PATCH", "/scene", game="knucklebones")
    table.hosting("PATCH", "", rules={"ante": "2gp 5sp"}, hushed=True, npc_dice=True)
    return table


def sealed_dice(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1})
    ok(
        table.call(
            "POST", "/randomness", table.keys["Ada"], seal=table.look()["seal"]["hash"], value="7" * 32
        )
    )
    table.play("round; rolls; rolls; raises 1gp; out; round; rolls")
    return table


def own_view(table):
    return ok(table.call("POST", "/state", keys=[table.host, *table.keys.values()]))["you"]


def answers(tavern, key, paths):
    found = {path: tavern.call("GET", path, key) for path in paths}
    assert all(answer.is_success for answer in found.values())
    return {path: a.json() if "json" in a.headers["content-type"] else a.text for path, a in found.items()}


def served_table(table):
    log = ok(table.call("POST", "/state", keys=[]))["log"]
    paths = [table.path + export for export in (*EXPORTS, "/den")]
    keys = {"id": table.id, "host_key": table.host, "keys": table.keys}
    return {**keys, "log": log, "you": own_view(table), "answers": answers(table.tavern, table.host, paths)}


def dens_and_chat_games(tavern, key):
    """Between them, the chat games have every kind of ruling, and a question that waits."""
    den = ok(tavern.call("GET", "/api/dens/deep-seam"))["den"]
    den["party"] = [{"name": "Señor Núñez", "purse": "9gp", "insight": 2}]
    den["npcs"][0]["picture"] = picture()
    dens = [ok(tavern.call("POST", "/api/dens", key, den=each), 201)["id"] for each in (den, DEN)]
    text = DEALT.replace("Tom:", "tk:") + "Ada: hm\nTom: raise 1\nAda: I call\nAda: Keeping my fives"
    chat = "/api/chats/" + ok(tavern.call("POST", "/api/chats", key, **{**NEW_CHAT, "text": text}), 201)["id"]
    for method, path, body in [
        ("POST", "/aliases", {"speaker": "tk", "player": "Tom"}),
        ("POST", "/coins", {"name": "lion", "worth": "3sp"}),
        ("PUT", "/thrower", {"speaker": "Olm"}),
        ("PATCH", "/rules", {"rules": {"kickers": False}}),
        ("PUT", "/lines/4", {"speaker": "Ada", "text": "stay"}),
        ("POST", "/answer", {"choice": 1}),
        ("POST", "/steps", {"step": "8 9"}),
        ("POST", "/undo", {}),
        ("POST", "/steps", {"step": "8 8"}),
        (
            "POST",
            "/chat",
            {"text": "Tom: I keep all five\n" + DEALT.replace("3, 5", "4, 5") + "Tom: raise 2"},
        ),
    ]:
        ok(tavern.call(method, chat + path, key, **body))
    dice = "Ada: 1d6 (4) = 4\nTom: 2d6 (1, 2) = 3\nTom: 1d6 (2) = 2\nTom: 1d6 (3) = 3"
    devil = {**NEW_CHAT, "game": "devil-fives", "text": dice}
    other = "/api/chats/" + ok(tavern.call("POST", "/api/chats", key, **devil), 201)["id"]
    ok(tavern.call("POST", f"{other}/answer", key, choice=1, always=True))
    paths = ["/api/dens", "/api/chats", chat, f"{chat}/record", other, f"{other}/record"]
    paths += [f"/api/dens/{den_id}{export}" for den_id in dens for export in ("", "/file")]
    return {"key": key, "answers": answers(tavern, key, paths)}


def an_evening_in_a_browser(tavern):
    """What a player's browser keeps of a seat, a character, a face, a den of their own and an unsaved one."""
    table = tavern.table("knucklebones", "Bram", rules={"max_ante": 1})
    with sync_playwright() as playwright:
        page = Visitors(launch(playwright.chromium)).visit(f"{tavern.url}/t/{table.id}")
        page.get_by_label("Your name").fill("Ada")
        for name in ("Sit down", "You", "Change my face", "Surprise me", "Keep this face"):
            press(page, name)
        page.get_by_label("Sound").check()
        press(page, "My character")
        page.get_by_label("Purse").fill("12gp 5sp")
        page.get_by_label("A valuable").fill("flute")
        page.get_by_label("Its worth").fill("3gp")
        press(page, "Send to the game master")
        eventually(lambda: own_view(table)["scene"]["cards"])
        table.hosting("POST", "/cards/answer", name="Ada", approved=True)
        table.play("round; rolls; rolls; out")
        expect(page.locator(".dice-kind")).to_have_attribute("title", "Dice checked")
        page.goto(tavern.url)
        for name in ("Make a den", "Save the den", "Make a den"):
            press(page, name)
        page.get_by_label("The den’s name").fill("Half made")
        return table, page.evaluate("({...localStorage})")


def terminal_game(folder):
    typed = ["Ada: sleight 3", "Ada: wagers 1gp against Bram", "yes", "Ada: tipsy", "", "quit"]
    options = ["--den", "bilge-rat", "--player", "Ada", "--player", "Bram", "--seed", 1, "--fast"]
    run("play", *options, "--record", folder / "terminal.toml", typed="\n".join(typed))
    return json.loads(run("replay", folder / "terminal.toml", "--json").stdout)


def freeze(folder, scratch):
    def write(name, parts):
        lines = [f"{json.dumps(key)}: {json.dumps(part, ensure_ascii=False)}" for key, part in parts.items()]
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

    folder.mkdir()
    with running(scratch / "routes") as tavern:
        write("offered", offered(tavern))
    with running(scratch / "tavern") as tavern:
        tables = {"sealed": sealed_dice(tavern), "drink": drink_and_a_change_of_game(tavern)}
        tables["browser"], in_the_browser = an_evening_in_a_browser(tavern)
        keys = tavern.owner, json.loads(in_the_browser["tavern:den-key"])
        owned = [dens_and_chat_games(tavern, key) for key in keys]
        tables["den"] = den_with_a_cheat_caught(tavern)
        served = {name: served_table(table) for name, table in tables.items()}
        listings = answers(tavern, tavern.owner, ["/api/tavern", "/api/server/tables"])
        write("served", {"owner_key": tavern.owner, "listings": listings, "tables": served, "owned": owned})
        write("browser", in_the_browser)
        assert not run("backup", folder / "tables.sqlite3", "--data", tavern.folder).returncode
    pocket = InAPocket(scratch / "pocket.sqlite3")
    tables = {"sealed": sealed_dice(pocket), "drink": drink_and_a_change_of_game(pocket)}
    served = {name: served_table(table) for name, table in tables.items()}
    write("pocket", {"tables": served, "owned": [dens_and_chat_games(pocket, OWNER_KEY)]})
    pocket.kill()
    shutil.copyfile(scratch / "pocket.sqlite3", folder / "pocket.sqlite3")
    write("replayed", {"terminal.toml": terminal_game(folder)})


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        freeze(Path(sys.argv[1]), Path(temporary))
