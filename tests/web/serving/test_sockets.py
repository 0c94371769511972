"""Finding a port."""

import errno
import socket

import pytest

from tavern_dice import TavernError
from tavern_dice.web.serving import sockets
from tavern_dice.web.serving.sockets import DEFAULT_PORT, LOOPBACK, bind
from tests.support.helpers import run


def refuse_ports(monkeypatch, refused, error):
    """Returns the ports that are asked for. One that is not refused is any that is really free."""
    create, asked = socket.create_server, []

    def create_server(address, **options):
        asked.append(address[1])
        if address[1] in refused:
            raise error
        return create((LOOPBACK, 0), **options)

    monkeypatch.setattr(sockets.socket, "create_server", create_server)
    return asked


def test_the_search_passes_over_the_ports_that_windows_reserves(monkeypatch):
    # On Windows the last argument decides the errno, as it does for a real refusal.
    reserved = OSError(errno.EACCES, "Forbidden by its access permissions", None, 10013)
    asked = refuse_ports(monkeypatch, range(8500, 9300), reserved)
    bind(LOOPBACK, None).close()
    assert asked == list(range(DEFAULT_PORT, 9301))
    with pytest.raises(TavernError, match=r"port 8600: Forbidden by its access permissions\. Try another"):
        bind(LOOPBACK, 8600)


def test_a_fault_that_no_other_port_would_mend_ends_the_search(monkeypatch):
    asked = refuse_ports(monkeypatch, range(2**16), OSError(errno.EADDRNOTAVAIL, "No such address"))
    with pytest.raises(TavernError, match="No such address"):
        bind(LOOPBACK, None)
    assert asked == [DEFAULT_PORT]


def test_a_port_in_use_is_refused_in_the_systems_own_words():
    with bind(LOOPBACK, 0) as taken, pytest.raises(TavernError, match="Try another --port") as refusal:
        bind(LOOPBACK, taken.getsockname()[1])
    assert not any(words in str(refusal.value) for words in ("Unknown error", "while attempting"))


def test_a_second_plain_start_opens_the_tavern_that_is_running(own_tavern):
    again = run("serve", "--data", own_tavern.folder, "--no-browser")
    address, _, key = again.stdout.split()[-1].partition("/#owner=")
    assert (again.returncode, address) == (0, own_tavern.url)
    assert own_tavern.call("GET", "/api/server/tables", key).status_code == 200
