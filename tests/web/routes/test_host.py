"""The game master's powers, and what a table does by itself."""

import csv
import io
import json

import pytest

from tavern_dice import read_record
from tavern_dice.table.actions.autoplay import cheapest_choice
from tests.support.helpers import after, bones, devil
from tests.support.tavern import Hosted, eventually, ok, refused, running

WIN = "rolls 6 6; buys; rolls 6; buys; rolls 6"
FIXED = {"max_ante": "1gp"}


def playing(table):
    return [player["name"] for player in table["players"] if player["in_game"]]


def steps(table):
    return [str(step) for step in read_record(table.get("/record").text).steps]


def test_a_latecomer_is_seated_when_the_round_ends(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.play("round")
    table.sit("Cole")
    assert playing(table.look()) == ["Ada", "Bram"]
    assert playing(table.play(f"spins Bram; {WIN}")) == ["Ada", "Bram", "Cole"]


def test_a_fifth_player_waits_until_the_host_adds_a_seat(tavern):
    table = tavern.table("knucklebones", *"ABCD")
    table.play("round")
    table.sit("E", queue=True)
    assert table.hosting("PATCH", "", more_seats=True)["rules"]["seats"] == 4
    assert playing(table.play("antes 1gp")) == list("ABCD")
    assert playing(ok(table.move("abandon", table.host))) == list("ABCDE")
    assert steps(table)[-2:] == ["rules seats = 5", "E: joins 50gp"]


def test_changes_go_on_the_record_and_wait_for_a_break(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram")
    ring, cup = {"name": "ring", "worth": "25gp"}, {"name": "cup", "worth": 2}
    table.hosting("PATCH", "/seats", name="bram", purse="3gp 5sp", valuables=[ring, cup], place=1)
    table.hosting("PATCH", "/seats", name="Bram", valuables=[cup])
    table.hosting("PATCH", "", rules={"ante": "10gp", "max_ante": "20gp", "kickers": True}, dice="real")
    assert steps(table) == [
        "Bram: purse 3gp 5sp",
        "Bram: gains ring worth 25gp",
        "Bram: gains cup worth 2gp",
        "Bram: sits 1",
        "Bram: loses ring worth 25gp",
        "rules ante = 10gp, max_ante = 20gp",
        "dice real",
    ]
    assert "Bram's purse is changed from 50gp to 3gp 5sp." in table.get("/log").text
    table.hosting("PATCH", "", preset="friendly")
    before = table.play("round")
    refused(table.call("PATCH", "/seats", table.host, name="Ada", purse=0), 422, "illegal")
    refused(table.call("PATCH", "", table.host, locked=True, dice="thrown"), 422, "illegal")
    assert table.look() == before


@pytest.mark.parametrize(("held", "wanted"), [("aba", "ab"), ("aba", "ba"), ("abc", "cab"), ("aab", "ab")])
def test_valuables_end_in_the_order_given(tavern, held, wanted):
    table = tavern.table("knucklebones", "Ada")
    for names in (held, wanted):
        seen = table.hosting(
            "PATCH", "/seats", name="Ada", valuables=[{"name": n, "worth": 1} for n in names]
        )
    assert seen["players"][0]["valuables"] == list(wanted)


def test_a_removed_player_goes_out_and_then_leaves(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules=FIXED)
    table.play("round; rolls")
    table.hosting("POST", "/leave", name="Bram")
    refused(table.move("rolls", table.keys["Bram"]), 401, "no-key")
    assert playing(table.finish_round()) == ["Ada"]
    assert steps(table)[-2:] == ["Bram: out", "Bram: leaves"]
    assert playing(table.hosting("POST", "/return", name="Bram")) == ["Ada", "Bram"]


def test_at_a_locked_table_only_the_host_hands_over_a_freed_seat(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    lost = table.keys["Ada"]
    table.play("round")
    table.hosting("PATCH", "", locked=True)
    table.hosting("PATCH", "/seats", name="Ada", free=True)
    refused(table.call("POST", "/seats", name="Ada"), 403, "locked")
    table.keys["ada"] = ok(table.call("POST", "/seats", table.host, name="ada"), 201)["seat_key"]
    refused(table.call("POST", "/seats", table.host, name="Ada"), 409, "name-taken")
    refused(table.move("spins", lost), 401, "no-key")
    ok(table.move("spins", table.keys["ada"]))


def test_a_choice_can_be_taken_back_until_a_die_is_thrown(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules=FIXED)
    before = table.play("round; rolls; rolls")
    refused(table.undo(), 422, "illegal")
    table.sit("Cole")
    assert playing(table.play("out")) == ["Ada", "Bram", "Cole"]
    undone = ok(table.undo())
    assert [undone[key] for key in ("players", "turn", "pot", "rounds")] == [
        before[key] for key in ("players", "turn", "pot", "rounds")
    ]
    assert undone["seal"]["hash"] != before["seal"]["hash"], "the old secret is out"
    assert playing(table.finish_round()) == ["Ada", "Bram", "Cole"]
    assert "Ada: out" not in steps(table)


def test_real_dice_can_be_taken_back_even_when_they_won(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.play(f"round; spins Bram; {WIN}")
    assert (ok(table.undo())["rounds"], table.look()["turn"]) == (0, "Bram")
    assert table.play("rolls 5")["turn"] == "Bram"


def test_npcs_play_on_but_their_real_dice_come_from_a_neighbour(tavern):
    table = tavern.table("knucklebones", "Ada", dice="real", rules=FIXED)
    table.hosting("POST", "/npcs", name="Grub", style="sharp")
    assert table.play("round; rolls 2 3 4 5 6")["automatic"] is False
    ok(table.move("rolls 2 2 7 8 9", table.keys["Ada"]))
    table.play("stays")
    eventually(lambda: steps(table)[-1].startswith("Grub: ") and "rolls" not in steps(table)[-1])
    assert ok(table.undo())["turn"] == "Ada"


def test_the_host_can_play_an_npc(tavern):
    table = tavern.table("devil-fives")
    for _ in range(2):
        name = table.hosting("POST", "/npcs")["players"][-1]["name"]
        table.hosting("PATCH", "/seats", name=name, puppet=True)
    assert table.play("round; spins")["automatic"] is False
    for player in table.look()["players"]:
        table.hosting("PATCH", "/seats", name=player["name"], puppet=False)
    eventually(lambda: table.look()["rounds"] == 1)


def test_loaded_dice_fall_as_set_and_only_the_host_sees_them(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", "Cole")
    refused(table.call("POST", "/loads", table.host, dice="1"), 422, "illegal")
    table.hosting("PATCH", "", dice="loadable")
    before = table.look()
    table.hosting("POST", "/loads", target="Cole")
    table.hosting("POST", "/loads", player="Bram", dice="5 5")
    assert table.hosting("POST", "/loads", player="Cole", dice="1 2 3 4") | {"version": 0} == before | {
        "version": 0
    }
    for key, count in ((table.host, 3), (table.keys["Ada"], 0)):
        with table.socket() as socket:
            assert json.loads(socket.recv(5))["table"]["dice"] == "loadable"
            socket.send(json.dumps({"keys": [key]}))
            assert len(json.loads(socket.recv(5))["loads"]) == count
    assert table.play("round; spins; rolls; buys; rolls; buys; rolls")["winner"] == "Cole"


DEALT = "round; A: rolls 1 2 3 7 9; B: rolls 2 3 4 7 9; C: rolls 2 3 4 7 9"


@pytest.mark.parametrize(
    ("game", "timed_out", "removed"),
    [
        (after(bones(max_ante="3gp"), "round"), "antes 1gp", "antes 1gp"),
        (after(bones(), DEALT), "stays", "out"),
        (after(bones(), f"{DEALT}; A: raises 1cp"), "out", "out"),
        (after(bones(), f"{DEALT}; A: declares"), "stays", "full out"),
        (after(bones(), f"{DEALT}; A: stays; B: stays; C: stays"), "keeps 1 2 3 7 9", "keeps 1 2 3 7 9"),
        (after(devil(), "round; A: spins B; B: rolls 5 5"), "passes", "passes"),
        (after(devil(drinking=True), "round; A: spins B; B: rolls 6 1"), "drinks", "drinks"),
    ],
)
def test_what_is_played_for_someone_absent(game, timed_out, removed):
    assert [cheapest_choice(game, leaving).move for leaving in (False, True)] == [
        timed_out,
        removed,
    ]


def test_timers_and_npcs_resume_after_a_restart_and_never_invent_real_dice(tmp_path):
    with running(tmp_path, "--pace", 10) as tavern:
        timed, real, npcs = (tavern.table("knucklebones", *names) for names in (["A", "B"], ["A", "B"], []))
        real.hosting("PATCH", "", timer=5, dice="real", rules=FIXED)
        waiting = real.play("round")
        timed.hosting("PATCH", "", timer=5)
        timed.play("round")
        npcs.hosting("POST", "/npcs")
        npcs.hosting("POST", "/npcs")
        assert npcs.play("round")["automatic"]
        tavern.options = ()
        tavern.restart()
        # The record is read from disk, and so does not wake the table.
        eventually(lambda: read_record(npcs.get("/record").text).game.rounds)
        eventually(lambda: "A: antes 1gp" in steps(timed))
        assert real.look() == waiting


def test_closing_abandons_the_round_and_stops_play(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    table.play("round")
    closed = table.hosting("PATCH", "", closed=True)
    assert ([p["coin"] for p in closed["players"]], closed["moves"]) == ([5000, 5000], [])
    refused(table.move("round", table.host), 409, "closed")
    assert table.hosting("PATCH", "", closed=False)["moves"] == ["round"]


def test_the_ledger_is_safe_in_a_spreadsheet(tavern):
    table = tavern.table("devil-fives", "=1+1", "Zoë;@SUM(A1)", dice="real")
    table.play("round")
    ok(table.move("spins Zoë;@SUM(A1)", table.host))
    table.play(WIN)
    rows = list(csv.reader(io.StringIO(table.get("/ledger.csv").content.decode("utf-8-sig"))))
    assert [row[:4] for row in rows[1:]] == [
        ["'=1+1", "50.00", "49.00", "-1.00"],
        ["Zoë;'@SUM(A1)", "50.00", "51.00", "1.00"],
    ]


def test_a_downloaded_record_opens_again_as_a_table(tavern):
    table = tavern.table("knucklebones", "Zoë")
    table.hosting("POST", "/npcs", style="timid")
    before = table.play("round; antes 1gp")
    again = Hosted(
        tavern, ok(tavern.http.post("/api/records", content=table.get("/record").text.encode("utf-16")), 201)
    )
    assert (again.look()["players"], again.look()["turn"]) == (before["players"], "Zoë")
    again.sit("Zoë")
    assert again.finish_round()["rounds"] == 1
    assert "line 1" in refused(tavern.http.post("/api/records", content="format = 9"), 422, "illegal")


def test_the_printed_link_lists_tables_and_recovers_hosting(own_tavern):
    table = own_tavern.table("devil-fives", "Ada")
    own_tavern.restart()
    for key in (None, table.host):
        refused(own_tavern.call("GET", "/api/server/tables", key), 401, "no-key")
        refused(own_tavern.call("POST", f"/api/server/tables/{table.id}/hosts", key), 401, "no-key")
    assert [
        t["players"] for t in ok(own_tavern.call("GET", "/api/server/tables", own_tavern.owner))["tables"]
    ] == [["Ada"]]
    table.host = ok(own_tavern.call("POST", f"/api/server/tables/{table.id}/hosts", own_tavern.owner), 201)[
        "host_key"
    ]
    assert table.hosting("PATCH", "", locked=True)["locked"]


def test_the_coach_speaks_only_if_the_host_allows(tavern):
    table = tavern.table("knucklebones", "Ada", "Tom", dice="real", rules=FIXED)
    table.play("round; rolls 3 5 7 5 5; rolls 1 2 9 9 4; stays; stays")
    for path in ("/hint", "/chances", "/review"):
        refused(table.get(path), 403, "not-allowed")
    table.hosting("PATCH", "", coach=True)
    assert ok(table.get("/hint"))["move"] == "keeps 5 5 5"
    assert ok(table.get("/chances"))["chances"]["Ada"] == pytest.approx(0.2624, abs=1e-4)
    table.play("keeps all; keeps all")
    assert [player["net"] for player in ok(table.get("/review"))["players"]] == [-100, 100]


def test_news_beside_the_game_does_not_spoil_what_a_page_sends(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    table.hosting("PATCH", "", coach=True)
    seen, ada = table.play("round"), table.keys["Ada"]
    table.sit("Cole")
    spin = {"version": seen["version"], "moved": seen["moved"], "move": "spins"}
    ok(table.call("POST", "/moves", ada, **spin))
    refused(table.call("POST", "/moves", ada, **spin), 409, "stale")
    late = table.call("POST", "/randomness", ada, seal=seen["seal"]["hash"], value="a" * 32, if_in_time=True)
    assert ok(late)["seal"]["randomness"] == []
    assert [ok(table.get(f"/{path}?moved={seen['moved']}")) for path in ("chances", "review")] == [None, None]


def test_the_friendly_caps_follow_a_new_ante(tavern):
    rules = tavern.table("knucklebones", preset="friendly").hosting("PATCH", "", rules={"ante": "5gp"})[
        "rules"
    ]
    assert (rules["max_ante"], rules["max_raise"]) == ("10gp", "5gp")


def test_an_undo_forgets_a_latecomer_who_came_and_went(tavern):
    table = tavern.table("knucklebones", "Ada", "Bram", rules=FIXED)
    table.play("round; rolls; rolls")
    table.sit("Cole")
    assert table.play("out")["outcome"] == "Ada goes out. Only Bram is left. Bram wins 2gp."
    ok(table.call("POST", "/leave", table.keys["Cole"], name="Cole"))
    assert [seat["name"] for seat in ok(table.undo())["seats"]] == ["Ada", "Bram"]
