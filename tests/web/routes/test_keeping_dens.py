"""Dens as people really make them: faulty, full of pictures, very large, or many at once."""

import asyncio
import base64
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tavern_dice.scene.den_file import shipped_den
from tavern_dice.service.forecasts import forecast
from tavern_dice.storage import dens, keepers
from tavern_dice.table.refusals import Refusal
from tests.support.helpers import CASES
from tests.support.tavern import Hosted, ok, refused

KEY = "k" * 40
FAULTS = CASES / "faults"


def den(*npcs, **more):
    return {"name": "The Eel Trap", "game": "devil-fives", "npcs": list(npcs), **more}


def encoded(data):
    return base64.b64encode(data).decode()


def imported(tavern, name):
    headers = {"Authorization": f"Bearer {KEY}"}
    return tavern.http.post("/api/den-files", content=(FAULTS / name).read_bytes(), headers=headers)


def as_shown(tavern, name):
    npc = {"name": "Nan", "picture": encoded((FAULTS / name).read_bytes())}
    saved = ok(tavern.call("POST", "/api/dens", KEY, den=den(npc)), 201)
    table = Hosted(tavern, ok(tavern.call("POST", "/api/tables", KEY, den=saved["id"]), 201))
    return Image.open(io.BytesIO(table.get("/picture?name=Nan").content))


def test_a_drawing_on_a_clear_ground_can_be_seen(tavern):
    darkest, lightest = as_shown(tavern, "ink.png").convert("L").getextrema()
    assert darkest < 60 < 200 < lightest


def test_a_photograph_stands_upright(tavern):
    shown = as_shown(tavern, "exif6-small.jpg")
    pixels = [(y, shown.getpixel((x, y))) for x in range(shown.width) for y in range(shown.height)]
    hat = [y for y, (red, green, _) in pixels if red > 150 and green < 70]
    assert max(hat) < shown.height / 2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("half-curly.toml", ["line 8", "straight quotes"]),
        ("winpath.toml", ["line 9", "single quotes", "twice"]),
    ],
)
def test_a_slip_in_a_file_is_given_its_line_and_its_remedy(tavern, name, words):
    message = refused(imported(tavern, name), 422, "illegal")
    assert [word for word in words if word in message] == words


def test_a_file_that_is_not_unicode_says_so(tavern):
    assert "UTF-8" in ok(imported(tavern, "cp1251.toml"), 201)["notice"]


@pytest.mark.parametrize(
    "fault", [{"purse": "lots"}, {"sleight": 99}, {"picture": encoded(b"\x89PNG and then nothing")}]
)
def test_a_fault_in_a_person_is_refused_on_saving_and_says_whose_it_is(tavern, fault):
    answer = tavern.call("POST", "/api/dens", KEY, den=den({"name": "Sal"}, {"name": "Nan", **fault}))
    assert refused(answer, 422, "illegal").startswith(f"Nan's {next(iter(fault))}: ")


def test_a_den_is_refused_for_its_key_or_its_size_before_it_is_read(tavern):
    unreadable = den(*[{"colour": "red"}] * 40_000)
    refused(tavern.call("POST", "/api/dens", den=unreadable), 401, "no-key")
    refused(tavern.call("PUT", "/api/dens/bcdfghjkmnpq", den=unreadable), 401, "no-key")
    assert "250,000 characters" in refused(
        tavern.call("POST", "/api/dens", KEY, den=unreadable), 422, "illegal"
    )
    refused(tavern.call("POST", "/api/dens", KEY, den=den(notes="x" * 3_600_000)), 413, "too-large")


def test_a_den_with_five_pictures_is_saved_listed_and_forecast(tavern):
    noise = Image.frombytes("RGB", (72, 72), random.Random(1).randbytes(3 * 72 * 72))
    noise.save(file := io.BytesIO(), "PNG")
    full = den(*({"name": name, "picture": encoded(file.getvalue())} for name in "ABCDE"), read_aloud="Hush.")
    saved = ok(tavern.call("POST", "/api/dens", KEY, den=full), 201)
    listed = ok(tavern.call("GET", "/api/dens", KEY))[0]
    assert (listed["id"], listed["title"], listed["read_aloud"]) == (saved["id"], "Devil Fives", "Hush.")
    assert ok(tavern.call("POST", "/api/forecast", den=full, evenings=10))["sentences"]


def test_a_forecast_stops_when_its_caller_has_gone():
    pieces = []

    class Counting:
        async def solve(self, _, work, *arguments):
            pieces.append(arguments)
            return work(*arguments)

    async def has_gone():
        return bool(pieces)

    with pytest.raises(Refusal):
        asyncio.run(forecast(Counting(), "", shipped_den("sleeping-goose"), 1000, has_gone))
    assert len(pieces) == 1


def test_racing_saves_do_not_pass_the_limit(database, monkeypatch):
    monkeypatch.setattr(keepers, "MOST_EACH", 3)
    contents = dens.Contents("", dens.Cover("", "", ""))
    with database.store() as store, ThreadPoolExecutor(8) as threads:
        saves = [threads.submit(dens.add, store, "keeper", str(n), contents, 100, None) for n in range(16)]
        assert sum(save.exception() is None for save in saves) == len(dens.kept_by(store, ["keeper"])) == 3
