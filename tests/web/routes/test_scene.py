from tavern_dice.scene.den import SHIPPED
from tests.support.helpers import run
from tests.support.tavern import Hosted, eventually, ok, refused, running

KEY, OTHER_KEY = "k" * 32, "o" * 32
DEN = {
    "name": "The <b>Rat</b>",
    "game": "knucklebones",
    "hook": "Psst",
    "npcs": [{"name": "Sal", "sleight": 9}],
}


def cheating_table(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", cheating=True, rules={"max_ante": 1})
    table.play("round")
    return table


def roll(table, name, **more):
    return table.call(
        "POST", "/moves", table.keys[name], version=table.look()["version"], move="rolls", **more
    )


def test_the_calls_for_cheating_and_accusing(tavern):
    honest = tavern.table("knucklebones", "Ada", "Bram", rules={"max_ante": 1})
    honest.play("round")
    refused(roll(honest, "Ada", cheat=5), 422, "illegal")
    table = cheating_table(tavern)
    assert (table.look()["dice"], table.look()["seal"]) == ("loadable", None)
    refused(roll(table, "Ada", cheat=11), 422, "illegal")
    table.hosting("PATCH", "/characters", name="Ada", totals={"sleight": 10})
    table.hosting("PATCH", "/characters", name="Bram", insight=20)
    assert 5 in ok(roll(table, "Ada", cheat=5))["board"]["holdings"][0]["dice"]
    refused(table.call("POST", "/accusations", table.keys["Bram"], accused="Ada", round=2), 409, "stale")
    refused(table.call("POST", "/accusations", accused="Ada", round=1), 401, "no-key")
    seen = ok(table.call("POST", "/accusations", table.keys["Bram"], accused="Ada", round=1))
    assert (seen["scene"]["accusation"]["verdict"], seen["players"][0]["in_game"]) == ("caught", False)


def test_a_connected_game_master_is_waited_for_across_a_restart_but_not_for_ever(tmp_path):
    with running(tmp_path) as tavern:
        table = cheating_table(tavern)
        ok(table.call("POST", "/state", keys=[table.host]))
        asked = ok(table.call("POST", "/accusations", table.keys["Bram"], accused="Ada", round=1))
        refused(roll(table, "Ada"), 409, "paused")
        refused(table.call("POST", "/ruling", table.keys["Ada"], ruling="dropped"), 403, "not-allowed")
        tavern.restart()
        assert table.look() == asked
        table.hosting("PATCH", "", ruling_seconds=5)
        tavern.restart()
        eventually(lambda: table.look()["scene"]["accusation"]["verdict"] == "cleared")


def test_nothing_public_holds_a_dens_secrets(tavern):
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", den="bilge-rat"), 201))
    table.sit("Ada")
    exports = ["", "/record", "/log", "/ledger", "/ledger.csv", "/summaries", "/handout"]
    state = table.call("POST", "/state", keys=[table.keys["Ada"]])
    everything = "".join([state.text, *(table.get(path).text for path in exports)])
    assert "smuggler's map" in everything
    assert not any(
        secret in everything for secret in ("harbour master", "dead man", "Sal cheats", '"cheats"')
    )
    refused(table.call("GET", "/den", table.keys["Ada"]), 403, "not-allowed")
    assert "harbour master" in table.call("POST", "/state", keys=[table.host]).text


def test_dens_are_kept_for_their_maker_alone_and_travel_in_backups(database, tmp_path):
    with running(database.folder, *database.options) as tavern:
        den_id = ok(tavern.call("POST", "/api/dens", KEY, den=DEN), 201)["id"]
        path = f"/api/dens/{den_id}"
        for method in ("GET", "PUT"):
            refused(tavern.call(method, path, OTHER_KEY, den=DEN), 404, "not-found")
        refused(tavern.call("POST", "/api/tables", den=den_id), 404, "not-found")
        tavern.call("DELETE", path, OTHER_KEY)
        assert "Sleight" in refused(
            tavern.call("PUT", path, KEY, den=DEN | {"npcs": [{"name": "A", "sleight": 99}]}), 422, "illegal"
        )
        ok(tavern.call("PUT", path, KEY, den=DEN | {"purse": "7gp"}))
        exported = tavern.call("GET", f"{path}/file", KEY).content
        ok(
            tavern.http.post(
                "/api/den-files", content=exported, headers={"Authorization": f"Bearer {tavern.owner}"}
            ),
            201,
        )
        run("backup", tmp_path / "copy.sqlite3", *database.options)
    run("backup", "--restore", tmp_path / "copy.sqlite3", "--data", tmp_path / "restored")
    with running(tmp_path / "restored") as tavern:
        for key, own in ((KEY, 1), (tavern.owner, 1), (OTHER_KEY, 0)):
            assert [den["own"] for den in ok(tavern.call("GET", "/api/dens", key))] == [True] * own + [
                False
            ] * len(SHIPPED)
        table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", KEY, den=den_id), 201))
        assert table.look()["purse"] == 700
        assert "House rules at The &lt;b&gt;Rat" in table.get("/handout").text


def test_a_wager_is_previewed_with_its_odds_and_an_npc_answers_it(tavern):
    table = tavern.table("devil-fives", "Ada")
    table.hosting("POST", "/npcs", name="Grub")
    wager = {"verb": "wagers", "player": "Ada", "other": "grub", "amount": "3gp", "their_amount": 1}
    assert ok(table.call("POST", "/requests/preview?odds=true", **wager))["odds"] == ""
    table.hosting("PATCH", "", coach=True)
    assert "A fair match for 3gp" in ok(table.call("POST", "/requests/preview?odds=true", **wager))["odds"]
    assert "only 50gp" in ok(table.call("POST", "/requests/preview", **wager | {"amount": 99}))["words"]
    ok(table.call("POST", "/requests", table.keys["Ada"], **wager))
    eventually(lambda: table.look()["aside"] == 400)
