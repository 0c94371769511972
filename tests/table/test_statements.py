"""What a table says of a round, an evening and itself is true."""

import csv

from tests.support.tavern import Hosted, ok, refused

FIXED = {"max_ante": 1}


def test_the_result_counts_a_staked_ring_once_and_tells_of_the_change(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules=FIXED)
    table.hosting("PATCH", "/seats", name="Ada", purse=0, valuables=[{"name": "ring", "worth": 25}])
    outcome = table.play("round; rolls 2 3 4 7 9; rolls 9 9 9 9 9; out")["outcome"]
    assert outcome.endswith("Bram wins 1gp and ring (25gp). Bram gives Ada 24gp in change.")


def test_the_result_tells_of_a_hand_of_deaths_fine(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules=FIXED)
    moves = "round; rolls 1 1 1 1 2; rolls 9 9 9 9 9; declares; stays; stays; stays; rolls 1; keeps all"
    assert "5gp" in table.play(moves)["outcome"].partition("wins")[0]


def test_the_loser_of_a_count_off_no_longer_leads(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules=FIXED)
    seen = table.play("round; rolls 2 3 4 5 6; rolls 2 3 4 5 6; stays; stays; keeps all; keeps all")
    assert [hand["leads"] for hand in seen["board"]["holdings"]] == [True, True]
    seen = table.play("rolls 3; rolls 9")
    assert [hand["player"] for hand in seen["board"]["holdings"] if hand["leads"]] == [seen["winner"]]


def test_the_last_one_standing_is_announced(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules=FIXED)
    table.hosting("PATCH", "/seats", name="Ada", purse=1)
    table.play("round; rolls 2 3 4 7 9; rolls 9 9 9 9 9; out; round")
    assert ok(table.call("POST", "/state", keys=[]))["log"][-1]["text"] == "Bram is the last one standing."


def test_the_spreadsheet_keeps_coin_valuables_and_the_game_masters_changes_apart(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", dice="real", rules={**FIXED, "change": False})
    table.hosting("PATCH", "/seats", name="Ada", purse=0, valuables=[{"name": "ring", "worth": 25}])
    table.play("round; rolls 2 3 4 7 9; rolls 9 9 9 9 9; out")
    table.hosting("PATCH", "/seats", name="Bram", purse=3)
    bram = list(csv.DictReader(table.get("/ledger.csv").text.splitlines()))[1]
    columns = ["Coin at the start", "Coin won", "Coin from the game master", "Coin now"]
    assert [bram[f"{column} (gp)"] for column in columns] == ["50.00", "0.00", "-47.00", "3.00"]
    assert (bram["Start (gp)"], bram["Valuables won"], bram["Valuables now"]) == (
        "50.00",
        *["ring (25gp)"] * 2,
    )


def test_a_reopened_record_remembers_its_table(tavern):
    table = tavern.table("devil-fives", "Ada")
    table.hosting("POST", "/npcs", name="Grub")
    table.hosting("PATCH", "/seats", name="Grub", puppet=True)
    table.hosting("PATCH", "", locked=True, purse="7gp")
    again = Hosted(
        tavern, ok(tavern.http.post("/api/records", content=table.get("/record").text), 201)
    ).look()
    assert (again["locked"], again["purse"], again["seats"][1]["puppet"]) == (True, 700, True)


def test_every_seat_is_freed_even_of_those_who_are_out(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", "Cole")
    ok(table.call("POST", "/leave", table.keys["Cole"], name="Cole"))
    assert [s["free"] for s in table.hosting("PATCH", "", free_seats_but=["Ada"])["seats"]] == [
        False,
        True,
        True,
    ]


def test_a_name_that_looks_like_another_is_taken(tavern):
    table = tavern.table("devil-fives", "\ufeffAda")
    assert table.look()["seats"][0]["name"] == "Ada"
    for twin in ("A\u200bda", "Ａda", "ada\u00a0"):
        refused(table.call("POST", "/seats", name=twin), 409, "name-taken")


def test_a_start_that_fails_leaves_no_table(own_tavern):
    refused(own_tavern.call("POST", "/api/tables", game="devil-fives", regulars_for="A: B"), 422, "illegal")
    assert ok(own_tavern.call("GET", "/api/server/tables", own_tavern.owner))["tables"] == []


def test_a_brief_view_leaves_out_those_long_gone(tavern):
    comings = "".join(f"P{n}: joins 1gp\nP{n}: leaves\n" for n in range(50))
    text = f"format = 1\ngame = 'devil-fives'\nplayers = [{{name = 'Ada', purse = 5}}]\nsteps = '''\n{comings}'''"
    table = Hosted(tavern, ok(tavern.http.post("/api/records", content=text), 201))
    brief = ok(table.get("?brief=true"))
    assert (len(table.look()["seats"]), len(brief["seats"]), brief["left_out"]) == (51, 9, 42)


def test_a_browser_at_a_wrong_address_gets_a_page_and_a_program_gets_json(tavern):
    page = tavern.http.get("/t/", headers={"Accept": "text/html"})
    assert (page.status_code, page.headers["content-type"].split(";")[0]) == (404, "text/html")
    refused(tavern.http.get("/api/nothing"), 404, "not-found")
