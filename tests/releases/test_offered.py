"""A program written against any release keeps working."""

import pytest

import tavern_dice
from tavern_dice.core.events import event_kinds
from tavern_dice.registry import games
from tests.support.every_route import answer_shape, example, routes_of, taken_by
from tests.support.helpers import run
from tests.support.releases import RELEASES, SECOND, parameters, released
from tests.support.tavern import ok

OFFERED = [released(release, "offered") for release in RELEASES]
each_release = pytest.mark.parametrize("offered", OFFERED, ids=[release.name for release in RELEASES])


@each_release
def test_every_library_name_keeps_its_attributes_and_arguments(offered):
    for path, then in offered["library"].items():
        found = tavern_dice
        for name in path.split("."):
            found = getattr(found, name)
        if then is not None:
            now = parameters(found)
            assert now[: len(then)] == then, path
            assert all(optional for *_, optional in now[len(then) :]), path


@each_release
def test_every_event_keeps_its_kind_and_facts(offered):
    kinds = [kind for game in games() for kind in event_kinds(game)]
    now = {kind.__struct_config__.tag: set(kind.__struct_fields__) for kind in kinds}
    assert [kind for kind, facts in offered["events"].items() if not now[kind].issuperset(facts)] == []


@pytest.mark.parametrize("command", sorted({name for offered in OFFERED for name in offered["commands"]}))
def test_every_command_keeps_its_flags(command):
    helped = run(command, "--help")
    flags = {flag for offered in OFFERED for flag in offered["commands"].get(command, ())}
    assert helped.returncode == 0
    assert flags <= set(helped.stdout.replace(",", " ").split())


@each_release
def test_every_route_keeps_what_it_takes(tavern, offered):
    described, routes = ok(tavern.call("GET", "/openapi.json")), routes_of(tavern)
    for route, then in offered["routes"].items():
        assert taken_by(described, routes[route]) >= set(then), route


def test_every_route_keeps_its_status_and_the_keys_of_its_answer(own_tavern):
    for route, then in released(SECOND, "offered")["answers"].items():
        now = answer_shape(example(own_tavern, route).send(own_tavern))
        assert (now["status"], now["type"]) == (then["status"], then["type"]), route
        assert set(then["keys"]) - set(now["keys"]) == set(), route
