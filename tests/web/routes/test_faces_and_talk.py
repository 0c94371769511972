"""Faces, talk, and real dice among NPCs."""

import base64
import io

import pytest
from PIL import Image

from tavern_dice import read_record
from tests.support.tavern import Hosted, eventually, ok, refused


def encoded(size=(300, 200), kind="JPEG", **more):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), kind, **more)
    return base64.b64encode(file.getvalue()).decode()


def test_people_speak_for_themselves_and_the_host_for_npcs_and_the_story(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")
    table.hosting("POST", "/npcs", name="Grub")
    ada = table.keys["Ada"]
    ok(table.call("POST", "/talk", ada, name="Ada", text=" Well\nmet {player} "))
    ok(table.call("POST", "/talk", ada, name="Ada", emote="toasts"))
    table.hosting("POST", "/talk", name="Grub", text="Hah")
    table.hosting("POST", "/talk", text="Thunder.")
    said = ['"Well met {player}" says Ada.', "Ada raises a cup.", '"Hah" says Grub.', "Thunder."]
    assert all(line in table.get("/log").text for line in said)
    for key, name in ((ada, "Bram"), (ada, "Grub"), (ada, None), (table.host, "Ada")):
        refused(table.call("POST", "/talk", key, name=name, text="No"), 403, "not-allowed")
    for text in ("", "x" * 201, "\x1b[2J"):
        refused(table.call("POST", "/talk", ada, name="Ada", text=text), 422, "illegal")


def test_talk_is_muted_hushed_and_limited(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram")

    def heard(name):
        return table.call("POST", "/talk", table.keys[name], name=name, text="Oi").status_code

    table.hosting("PATCH", "/seats", name="Ada", muted=True)
    assert (heard("Ada"), heard("Bram")) == (403, 200)
    table.hosting("PATCH", "/seats", name="Ada", muted=False)
    table.hosting("PATCH", "", hushed=True)
    assert (heard("Ada"), heard("Bram")) == (403, 403)
    table.hosting("PATCH", "", hushed=False)
    answers = [heard("Ada") for _ in range(20)]
    assert (answers[:6], 429 in answers, heard("Bram")) == ([200] * 6, True, 200)


def test_a_picture_is_encoded_afresh_and_kept_in_a_den(tavern):
    table = tavern.table("devil-fives", "Ada")
    table.hosting("POST", "/npcs", name="Grub")
    table.hosting(
        "PATCH", "/portraits", name="Grub", picture=encoded(comment="<script>"), portrait="Orc,  gray hair"
    )
    den = table.hosting("GET", "/den")["den"]
    den_id = ok(tavern.call("POST", "/api/dens", "k" * 32, den=den | {"mood": "crypt"}), 201)["id"]
    again = Hosted(tavern, ok(tavern.call("POST", "/api/tables", "k" * 32, den=den_id), 201))
    served, seen = again.get("/picture?name=Grub").content, again.look()
    assert (Image.open(io.BytesIO(served)).size, b"script" in served) == ((192, 192), False)
    assert (seen["scene"]["mood"], seen["seats"][0]["portrait"][:15]) == ("crypt", "orc, green skin")
    refused(
        table.call("PATCH", "/portraits", table.keys["Ada"], name="Grub", portrait="elf"), 403, "not-allowed"
    )


@pytest.mark.parametrize(
    ("face", "cause"),
    [
        ({"picture": base64.b64encode(b"<svg/>").decode()}, "JPEG, PNG or WebP"),
        ({"picture": encoded()[:400]}, "damaged"),
        ({"picture": encoded((1500, 1500), "PNG")}, "1,024"),
        ({"picture": "A" * 30_000}, "18 kB"),
        ({"portrait": "dwraf"}, 'Did you mean "dwarf"'),
        ({"portrait": "elf, orc"}, "both"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_bad_face_is_refused_with_its_cause(tavern, face, cause):
    table = tavern.table("devil-fives")
    table.hosting("POST", "/npcs", name="Grub")
    assert cause in refused(
        table.call("PATCH", "/portraits", table.host, name="Grub", **face), 422, "illegal"
    )


def test_the_table_throws_for_npcs_and_the_record_says_which(tavern):
    table = tavern.table("knucklebones", "Ada", dice="real", rules={"max_ante": 1})
    table.hosting("POST", "/npcs", name="Grub")
    table.hosting("PATCH", "", npc_dice=True)
    table.play("round; rolls 2 3 4 7 9")
    eventually(lambda: table.look()["turn"] == "Ada")
    refused(
        table.call("POST", "/undo", table.keys["Ada"], version=table.look()["version"]), 403, "not-allowed"
    )
    text = table.get("/record").text
    again = Hosted(tavern, ok(tavern.http.post("/api/records", content=text), 201))
    for record in (read_record(text), read_record(again.get("/record").text)):
        assert [record.steps[at].player for at, _ in record.comments if at >= 0] == ["Grub"]
    ok(table.undo())
    assert "Ada: rolls" not in table.get("/record").text
    assert "table made" not in table.get("/record").text


def test_a_die_is_entered_with_its_purchase_only_for_coin(tavern):
    table = tavern.table("devil-fives", "Ada", "Bram", dice="real")
    table.hosting(
        "PATCH", "/seats", name="Bram", purse="1gp 1sp", valuables=[{"name": "ring", "worth": "9gp"}]
    )
    table.play("round; spins Bram; rolls 1 2")

    def buy(die):
        return table.call(
            "POST", "/moves", table.keys["Bram"], version=table.look()["version"], move="buys", die=die
        )

    refused(buy("7"), 422, "illegal")
    assert ok(buy("3"))["board"]["dice"] == [1, 2, 3]
    refused(
        table.call("POST", "/undo", table.keys["Ada"], version=table.look()["version"]), 403, "not-allowed"
    )
    assert "plain buy in coin" in refused(buy("4"), 422, "illegal")
    assert table.look()["pot_valuables"] == []


def test_the_limit_on_talk_blames_no_address(tavern):
    table = tavern.table("knucklebones", "Ada")
    answers = (table.call("POST", "/talk", table.keys["Ada"], name="Ada", text="Ho") for _ in range(200))
    first_refused = next(answer for answer in answers if answer.status_code != 200)
    assert refused(first_refused, 429, "too-many").startswith("Too many remarks at once.")
