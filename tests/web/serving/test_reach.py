"""Opening the server to other devices. A second loopback address stands in for the network."""

import sys

import httpx
import psutil
import pytest

from tavern_dice import TavernError
from tavern_dice.web.serving.reach import clean_public_url, rank_adapters
from tests.support.tavern import WITH_A_NETWORK, ok, refused, running


def answers(address, tavern):
    try:
        return httpx.get(f"http://{address}:{tavern.port}/healthz", trust_env=False).is_success
    except httpx.ConnectError:
        return False


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_the_network_is_opened_on_request_and_again_after_a_restart(tmp_path):
    with running(tmp_path, setup=WITH_A_NETWORK) as tavern:
        refused(tavern.call("PATCH", "/api/server/reach", lan=True), 401, "no-key")
        refused(
            tavern.call("PATCH", "/api/server/reach", tavern.owner, lan=True, address="127.0.0.9"),
            422,
            "illegal",
        )
        assert not answers("127.0.0.2", tavern)
        ok(tavern.call("PATCH", "/api/server/reach", tavern.owner, lan=True))
        assert (answers("127.0.0.2", tavern), answers("127.0.0.3", tavern)) == (True, False)
        ok(tavern.call("PATCH", "/api/server/reach", tavern.owner, lan=True, address="127.0.0.3"))
        tavern.restart()
        assert ok(tavern.call("GET", "/api/tavern"))["urls"][0] == f"http://127.0.0.3:{tavern.port}"
        assert answers("127.0.0.2", tavern)
        ok(tavern.call("PATCH", "/api/server/reach", tavern.owner, lan=False))
        assert not answers("127.0.0.3", tavern)
        tavern.restart()
        assert not answers("127.0.0.3", tavern)
        tavern.options = ["--lan"]
        tavern.restart()
        assert answers("127.0.0.2", tavern)


def test_the_adapter_that_phones_are_on_comes_first():
    found = [
        ("127.0.0.1", "lo"),
        ("172.17.0.1", "docker0"),
        ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("169.254.3.4", "Bluetooth"),
        ("10.0.0.7", "Intel Wi-Fi"),
    ]
    assert [adapter.address for adapter in rank_adapters(found)] == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_public_addresses():
    assert clean_public_url(" Dice.Example.com/ ") == "https://dice.example.com"
    for wrong in (
        "ftp://a.example",
        "https://a.example/dice",
        "https://a.example:x",
        "a b",
        "javascript:alert(1)",
    ):
        with pytest.raises(TavernError):
            clean_public_url(wrong)


def test_no_lan_means_that_nothing_opens_the_network(tmp_path):
    with running(tmp_path, "--no-lan", setup=WITH_A_NETWORK) as tavern:
        asked = tavern.call("PATCH", "/api/server/reach", tavern.owner, lan=True)
        assert "--no-lan" in refused(asked, 422, "illegal")
        sockets = psutil.Process(tavern.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
