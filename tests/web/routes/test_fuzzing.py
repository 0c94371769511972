"""Generated requests and mangled input are refused in words, or work. Nothing gives a 500 or a traceback."""

import os
from contextlib import suppress

import pytest
import requests
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import content_type_conformance, not_a_server_error, response_schema_conformance

from tavern_dice import TavernError, parse_amount, read_record, read_step
from tavern_dice.core.money import format_amount
from tavern_dice.fair_dice.verifying import verify
from tavern_dice.parsing.faces import read_faces
from tavern_dice.parsing.text_files import decode
from tests.support.helpers import CASES, devil
from tests.support.tavern import ok, running

SCALE = int(os.environ.get("TAVERN_DICE_TEST_FUZZ", 1))
"""Raise it for a longer search."""
RECORDS = [path.read_text(encoding="utf-8") for path in sorted(CASES.glob("[lr]e*/**/*.toml"))]
# With no adapters, no generated request can open the server to a network.
OFF_THE_NETWORK = "from tavern_dice.web.serving import reach; reach.rank_adapters = lambda _: []"
WORDS = """
0 1 5 10 000 1e999 nan inf -1 ٣ ² ½ 1,5 1.500 gp sp cp and worth to all
round abandon rolls keeps raises spins joins leaves gains loses sits rules dice seats ante Ada A
[ ] { } = , : . # \\ ' " ''' true [] {} 1979-05-27 \\u0000 \\ud800
"""
UNFIT_TO_SHOW = set("\0\x1b\r\n\u202e\ud800")
PIECES = [*WORDS.split(), *sorted(UNFIT_TO_SHOW), " ", "9" * 5000, "[" * 2000]
pieces = st.sampled_from(PIECES)
scraps = st.lists(pieces | st.text(max_size=3), max_size=6).flatmap(
    lambda words: st.sampled_from([" ".join(words), "".join(words)])
)


@st.composite
def mangled_records(draw):
    lines = draw(st.sampled_from(RECORDS)).split("\n")
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(lines) - 1))
        words = lines[at].split(" ")
        words[draw(st.integers(0, len(words) - 1))] = draw(pieces | scraps)
        lines[at] = draw(st.sampled_from([" ".join(words), " ".join(words), "", *lines[at - 2 : at]]))
    return "\n".join(lines)


@settings(max_examples=400 * SCALE)
@given(mangled_records())
def test_a_mangled_record_is_refused_or_survives_saving(text):
    try:
        record = read_record(text)
    except TavernError as error:
        assert UNFIT_TO_SHOW.isdisjoint(str(error))
    else:
        again = read_record(record.to_toml().encode().decode())
        assert (again.game, verify(again)) == (record.game, verify(record))


@settings(max_examples=100 * SCALE)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\xff\xfe\0\0"]), st.binary())
def test_any_bytes_are_refused_as_a_record(mark, data):
    with pytest.raises(TavernError):
        read_record(decode(mark + data).text)


@settings(max_examples=400 * SCALE)
@given(scraps | st.floats() | st.integers() | st.from_regex(r"[0-9,. ]{1,9}[gspec]p?", fullmatch=True))
def test_an_amount_is_refused_or_reads_back_the_same(value):
    with suppress(TavernError):
        copper = parse_amount(value)
        assert type(copper) is int and copper >= 0
        assert parse_amount(format_amount(copper)) == copper


@settings(max_examples=300 * SCALE)
@given(scraps | st.text("0123456789 ,-", max_size=9), st.sampled_from([6, 10]))
def test_dice_and_steps_are_refused_or_make_sense(text, sides):
    with suppress(TavernError):
        assert set(read_faces(text, sides)) <= set(range(1, sides + 1))
    with suppress(TavernError):
        game = devil()
        step = read_step(f"A: {text}", game)
        assert game.apply(step) == game.apply(read_step(str(step), game))


def bombard(tavern, http, operation):
    """The statuses with which one operation's generated requests are answered."""
    table, statuses = tavern.table("knucklebones", "Ada", "Bram", dice="loadable"), set()
    key = tavern.owner if operation.path.startswith("/api/server") else table.host

    @settings(max_examples=8 * SCALE)
    @given(st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode)), st.integers(0, 4), st.data())
    def send(case, realism, data):
        # Most requests get a real table, name and version, or none would get past the door.
        if realism and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = table.id
        if realism > 1 and isinstance(case.body, dict):
            real = {"name": "Ada", "game": "devil-fives", "version": table.look()["version"]}
            case.body = {name: real.get(name, value) for name, value in case.body.items()}
            if realism > 3 and (
                texts := [name for name, value in case.body.items() if isinstance(value, str)]
            ):
                case.body[data.draw(st.sampled_from(texts))] = data.draw(scraps)
        answer = case.call(tavern.url, http, {"Authorization": f"Bearer {key}"})
        case.validate_response(
            answer, [not_a_server_error, response_schema_conformance, content_type_conformance]
        )
        statuses.add(answer.status_code)

    send()
    return statuses


@pytest.mark.slow
def test_requests_generated_from_the_openapi_description(tmp_path):
    with (
        running(tmp_path, "--limit=costly=1000000", setup=OFF_THE_NETWORK) as tavern,
        requests.Session() as http,
    ):
        http.trust_env = False
        schema = schemathesis.openapi.from_dict(ok(tavern.call("GET", "/openapi.json")))
        answers = [bombard(tavern, http, found.ok()) for found in schema.get_all_operations()]
    assert sum(min(statuses) < 300 for statuses in answers) >= 15
    assert set().union(*answers) >= {200, 201, 404, 422}


ODD_JSON = [
    b"[" * 60_000,
    b'{"game": ' + b"9" * 60_000 + b"}",
    b"\xff\xfe\xff",
    rb'{"game": "\ud800"}',
    rb'{"\ud800": 1}',
    b'{"game": "devil-fives", "rules": {"pittance": NaN}}',
    rb'{"game": "devil-fives", "rules": {"\ud800": 1e999}}',
]


@pytest.mark.parametrize("body", ODD_JSON, ids=range(len(ODD_JSON)))
def test_json_that_no_generator_makes(tavern, body):
    answer = tavern.http.post("/api/tables", content=body, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (422, "illegal")


@pytest.mark.parametrize(
    "path",
    ["/static/%00", "/static/" + "x" * 5000, "/static/..%2fapp.py", "/api/tables/%ff%00"],
    ids=range(4),
)
def test_paths_that_no_generator_makes(tavern, path):
    assert tavern.http.get(path).json()["code"] == "not-found"
