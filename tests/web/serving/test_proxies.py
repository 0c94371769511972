"""A proxy that hides its visitors' addresses is noticed, and nothing else is taken for one."""

import pytest
from starlette.datastructures import Headers

from tavern_dice.web.serving.proxies import ProxyWatch
from tests.support.tavern import ok, running

PUBLIC = "https://dice.example.com"
UNSENT, UNBELIEVED = "does not send X-Forwarded-For", "FORWARDED_ALLOW_IPS=10.0.0.2"


@pytest.mark.parametrize(
    ("public_url", "client", "headers", "words"),
    [
        (PUBLIC, "127.0.0.1", {"host": "dice.example.com"}, UNSENT),
        (PUBLIC, "10.0.0.2", {"host": "dice.example.com"}, UNSENT),
        (PUBLIC, "127.0.0.1", {"host": "127.0.0.1:8555", "origin": PUBLIC}, UNSENT),
        ("http://dice.example.com", "::1", {"host": "dice.example.com"}, UNSENT),
        (None, "127.0.0.1", {"host": "tavern.lan", "x-real-ip": "192.0.2.1"}, UNSENT),
        (PUBLIC, "10.0.0.2", {"host": "dice.example.com", "x-forwarded-for": "192.0.2.1"}, UNBELIEVED),
        (PUBLIC, "10.0.0.2", {"host": "dice.example.com", "x-forwarded-for": "110.0.0.25"}, UNBELIEVED),
        (PUBLIC, "192.0.2.1", {"host": "dice.example.com", "x-forwarded-for": "made up, 192.0.2.1"}, None),
        (PUBLIC, "192.0.2.1", {"host": "dice.example.com", "x-forwarded-for": "192.0.2.1:50123"}, None),
        (PUBLIC, "2001:db8::1", {"host": "dice.example.com", "x-forwarded-for": "[2001:db8::1]:50123"}, None),
        (PUBLIC, "127.0.0.1", {"host": "127.0.0.1:8555", "origin": "http://127.0.0.1:8555"}, None),
        (PUBLIC, "192.168.1.7", {"host": "192.168.1.2:8555"}, None),
        ("http://dice.example.com:8555", "192.0.2.1", {"host": "dice.example.com:8555"}, None),
    ],
)
def test_what_is_taken_for_a_faulty_proxy(caplog, public_url, client, headers, words):
    watch = ProxyWatch()
    for _ in range(2):
        watch.look_at(Headers(headers), client, public_url)
    assert [words in message for message in caplog.messages] == ([True] if words else [])


def test_the_server_says_so_once_and_serves_on(tmp_path):
    with running(tmp_path, "--public-url", PUBLIC) as tavern:
        ok(tavern.http.get("/healthz"))
        ok(tavern.http.get("/healthz", headers={"Host": "dice.example.com", "X-Forwarded-For": "192.0.2.1"}))
        assert tavern.errors.read_text() == ""
        for _ in range(3):
            ok(tavern.http.get("/healthz", headers={"Host": "dice.example.com"}))
        (line,) = tavern.errors.read_text().splitlines()
        assert UNSENT in line
