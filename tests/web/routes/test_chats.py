"""Chat games over HTTP."""

import json
from base64 import b64encode

import pytest
from websockets.sync.client import connect

from tavern_dice import read_record
from tests.support.tavern import ok, refused, running

KEY, OTHER = "k" * 32, "o" * 32
DEALT = "Ada: Ante is 1gp\nAda: 5d10 (3, 5, 7, 5, 5) = 25\nTom: 5d10 (9, 9, 4, 4, 2) = 28\n"
PLAYERS = [{"name": "Ada"}, {"name": "Tom", "purse": "20gp"}]


class Chat:
    def __init__(self, tavern, key=KEY, **body):
        body = {"game": "knucklebones", "players": PLAYERS, **body}
        begun = ok(tavern.call("POST", "/api/chats", key, **body), 201)
        self.tavern, self.key, self.path, self.notice = (
            tavern,
            key,
            f"/api/chats/{begun['id']}",
            begun["notice"],
        )

    def call(self, method, path="", **body):
        return self.tavern.call(method, self.path + path, self.key, **body)

    def do(self, method, path="", **body):
        return ok(self.call(method, path, **body))["roller"]

    @property
    def moves(self):
        return "; ".join(step.move for step in read_record(self.call("GET", "/record").text).steps[4:])


def test_a_correction_rereads_the_game_and_keeps_the_rulings_that_still_fit(tavern):
    chat = Chat(tavern, text=DEALT + "Ada: hm\nTom: raise 1\nAda: I call\nAda: Keeping my fives")
    chat.do("PUT", "/lines/4", speaker="Ada", text="stay")
    assert chat.do("POST", "/answer", choice=1)["question"] is None
    chat.do("POST", "/steps", step="8 8")
    assert chat.moves == "stays; raises 1gp; stays; keeps 5 5 5; rolls 8 8"
    chat.do("PUT", "/lines/2", speaker="Ada", text="5 5 5 2 2")
    assert chat.moves == "stays; raises 1gp; stays; keeps 5 5 5; rolls 8 8"
    assert "Set aside 1 ruling" in chat.do("PUT", "/lines/7", text="")["notice"]
    assert chat.moves == "stays; raises 1gp; stays"
    chat.do("PUT", "/lines/7", text=None)
    assert chat.moves.endswith("rolls 8 8")


def test_a_take_back_never_falls_on_another_step_when_the_chat_is_read_again(tavern):
    chat = Chat(tavern, text=DEALT + "Ada: I raise 2gp")
    chat.do("POST", "/undo")
    chat.do("PUT", "/lines/4", text="")
    assert ok(chat.call("GET"))["table"]["undo"] == "Tom: rolls 9 9 4 4 2"


@pytest.mark.parametrize("path", ["~Documents", "x" * 300, "missing.txt"])
def test_a_path_that_is_no_log_is_refused_in_words(tavern, path):
    refused(tavern.call("POST", "/api/chat-speakers", tavern.owner, log=path), 422, "illegal")


def test_rulings_wait_behind_a_question_that_a_correction_raises(tavern):
    chat = Chat(tavern, text=DEALT + "Ada: I raise 1gp\nTom: I call\nAda: Keeping my fives")
    chat.do("POST", "/steps", step="8 8")
    assert chat.do("PUT", "/lines/4", speaker="Ada", text="raise 2")["question"]["line"] == 4
    chat.do("POST", "/answer", choice=1)
    assert chat.moves == "raises 2gp; stays; keeps 5 5 5; rolls 8 8"


def test_a_name_a_coin_and_a_take_back(tavern):
    chat = Chat(tavern, text=DEALT.replace("Tom:", "tk:") + "Ada: I raise a lion")
    assert chat.do("GET")["question"]["answers"] == ["tk is Tom"]
    chat.do("POST", "/answer", choice=1)
    chat.do("POST", "/coins", name="lion", worth="3sp")
    assert chat.moves == "raises 3sp"
    chat.do("POST", "/undo")
    chat.do("POST", "/aliases", speaker="Lady A", player="Ada")
    assert chat.moves == ""


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (DEALT, DEALT, 3),
        (DEALT, DEALT + "Ada: I stay", 4),
        (DEALT, "Tom: 5d10 (9, 9, 4, 4, 2) = 28\nAda: I stay", 4),
        (DEALT, DEALT[10:] + "Ada: I stay", 4),
        (DEALT + "Ada: I ra", DEALT + "Ada: I raise 1gp", 5),
    ],
)
def test_chat_that_is_pasted_twice_is_read_once(tavern, first, second, count):
    assert Chat(tavern, text=first).do("POST", "/chat", text=second)["count"] == count


def test_lines_that_may_have_been_pasted_twice_wait_for_the_roller_even_past_a_restart(tmp_path):
    buying = "Tom: I buy another\nTom: 1d6 (2) = 2\n"
    with running(tmp_path) as tavern:
        chat = Chat(tavern, game="devil-fives", text="Ada: 1d6 (4) = 4\nTom: 2d6 (1, 2) = 3\n" + buying)
        asked = chat.do("POST", "/chat", text=buying + "Tom: I pass")["question"]
        tavern.restart()
        assert (chat.do("GET")["question"], chat.moves) == (asked, "rolls 2")
        chat.do("POST", "/answer", choice=2)
        assert chat.moves == "rolls 2; buys; rolls 2; passes"
        assert chat.do("DELETE", "/chat")["notice"] == "Took back a paste of 3 lines."
        assert chat.moves == "rolls 2"


def test_the_players_are_changed_after_the_start_and_a_line_is_explained(tavern):
    chat = Chat(tavern, text=DEALT.replace("Tom", "Thom") + "Ada: I raise 2gp")
    chat.do("PUT", "/players", players=[{"name": "Ada"}, {"name": "Thom", "purse": "9gp"}])
    assert [player["coin"] for player in ok(chat.call("GET"))["table"]["players"]] == [4700, 800]
    assert ok(tavern.call("GET", "/api/chats", KEY))[0]["title"] == "Knucklebones with Ada and Thom"
    assert ok(chat.call("GET", "/lines/4/why"))[-1] == 'So it is "Ada: raises 2gp".'
    refused(tavern.call("GET", f"{chat.path}/lines/4/why", OTHER), 403, "not-allowed")


def news(socket):
    while (message := json.loads(socket.recv(20))).get("game", True) is None:
        pass
    return message


def test_watchers_are_told_by_socket_also_of_what_another_process_writes(database):
    with database.serving() as one, database.serving() as another:
        chat = Chat(one, text=DEALT + "Ada: a secret")
        address = f"ws://127.0.0.1:{another.port}{chat.path}/live"
        with connect(address, proxy=None) as watcher, connect(address, proxy=None) as roller:
            watcher.send('{"keys": []}')
            roller.send(json.dumps({"keys": [KEY]}))
            assert (news(watcher)["game"]["roller"], news(roller)["game"]["roller"]["count"]) == (None, 4)
            chat.do("POST", "/chat", text="Ada: I raise 2gp")
            assert news(watcher)["game"]["table"]["pot"] == news(roller)["game"]["table"]["pot"] == 400
            assert chat.call("DELETE").status_code == 204
            assert news(watcher)["code"] == "not-found"


def test_following_a_log_keeps_the_write_ahead_log_short(tmp_path):
    with running(
        tmp_path,
        setup="from tavern_dice.storage import checkpoints as c; c.LOG_BYTES = 200_000",
    ) as tavern:
        log = tmp_path / "chat.txt"
        log.touch()
        chat = Chat(tavern, tavern.owner, log=str(log))
        for number in range(60):
            with log.open("a") as file:
                file.write(f"Olm: Tale {number}\n")
            assert chat.do("POST", "/log")["count"] == number + 1
        assert (tmp_path / "tables.sqlite3-wal").stat().st_size < 400_000


def test_a_rule_changed_from_the_start_lets_a_refused_raise_count(tavern):
    chat = Chat(tavern, preset="friendly", text=DEALT + "Ada: I raise two gold")
    assert "banana" in refused(chat.call("PUT", "/lines/4", text="banana"), 422, "illegal")
    assert chat.moves == ""
    chat.do("PATCH", "/rules", rules={"max_raise": "none"})
    assert chat.moves == "raises 2gp"


def test_only_the_roller_sees_the_chat_or_changes_anything(tavern):
    chat = Chat(tavern, text=DEALT + "Tom: [Tell] a secret\nAda: a secret")
    for key in (None, OTHER, tavern.owner):
        seen = tavern.call("GET", chat.path, key)
        assert ok(seen)["roller"] is None
        assert "secret" not in seen.text + tavern.call("GET", f"{chat.path}/record", key).text
    refused(tavern.call("POST", f"{chat.path}/undo", OTHER), 403, "not-allowed")
    refused(tavern.call("DELETE", chat.path, OTHER), 403, "not-allowed")
    refused(chat.call("POST", "/chat", log=""), 403, "not-allowed")
    refused(tavern.call("POST", "/api/chat-speakers", KEY, log=""), 403, "not-allowed")
    assert ok(tavern.call("GET", "/api/chats", OTHER)) == []


def test_an_answer_to_what_has_passed_is_refused(tavern):
    chat = Chat(tavern, text=DEALT + "Ada: raise 1\nTom: I call")
    chat.do("POST", "/answer?version=1", choice=1)
    refused(chat.call("POST", "/answer?version=1", choice=1), 409, "stale")
    assert ok(chat.call("GET", "?version=2")) is None


def test_a_chat_that_gives_nothing_says_why(tavern):
    assert "Nobody rolls" in Chat(tavern, text="Ada: good evening").notice


def test_a_long_file_in_a_code_page_outlasts_a_restart(tmp_path):
    text = "Wren: what a long evening this is\n" * 2000 + DEALT.replace("Tom", "Łucja") + "Ada: I stay"
    with running(tmp_path) as tavern:
        players = [{"name": "Ada"}, {"name": "Łucja"}]
        chat = Chat(tavern, players=players, file=b64encode(text.encode("cp1250")).decode())
        tavern.restart()
        assert (chat.moves, chat.do("GET")["count"]) == ("stays", 2004)
        assert len(ok(chat.call("GET", "?back=900"))["roller"]["lines"]) == 900
        assert chat.do("PUT", "/lines/3", speaker="Wren", text="")["count"] == 2004
        assert chat.call("DELETE").status_code == 204
        refused(chat.call("GET"), 404, "not-found")
