"""A client that stops reading costs its table nothing, and the server a bounded amount."""

import json
import socket

import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame
from websockets.uri import parse_uri

from tavern_dice.service.live_table import MAX_BACKLOG
from tests.support.tavern import eventually, running


def with_patience(seconds):
    """A small send buffer in the kernel, so that the server itself soon has to hold what is not read."""
    return (
        "import socket; from tavern_dice.web.serving import stalled_connections\n"
        "from tavern_dice.cli.commands import serve\n"
        f"stalled_connections.STUCK_SECONDS, bind = {seconds}, serve.bind\n"
        "def small(*a): s = bind(*a); s.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16); return s\n"
        "serve.bind = small"
    )


class Sleeper:
    """Connects, and then reads only when told to."""

    def __init__(self, table):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        self.socket.settimeout(30)
        self.socket.connect(("127.0.0.1", table.tavern.port))
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1{table.path}/live"))
        self.protocol.send_request(self.protocol.connect())
        self.flush()
        next(self.messages())

    def flush(self):
        self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def messages(self):
        while data := self.socket.recv(2**16):
            self.protocol.receive_data(data)
            for event in self.protocol.events_received():
                if isinstance(event, Frame) and event.data.startswith(b'{"type"'):
                    yield json.loads(event.data)


def is_served(client, tavern):
    connections = psutil.Process(tavern.process.pid).net_connections()
    return any(connection.raddr == client.getsockname() for connection in connections)


def bulky_table(tavern):
    """Its every update is some 70 kB."""
    table = tavern.table("knucklebones", "Ada", "Bram", "Cole")
    for name in table.keys:
        table.hosting("PATCH", "/seats", name=name, valuables=[{"name": "x" * 100, "worth": 1}] * 100)
    return table


def change_often(table, times):
    for purse in range(times):
        table.hosting("PATCH", "", purse=1000 + purse)


def test_a_sleeper_holds_up_nobody_and_wakes_to_the_present(tmp_path):
    with running(tmp_path, setup=with_patience(600)) as tavern:
        table, server = bulky_table(tavern), psutil.Process(tavern.process.pid)
        sleeper = Sleeper(table)
        change_often(table, 2 * MAX_BACKLOG)
        before = server.memory_info().rss
        with table.socket() as awake:
            awake.recv(30)
            for purse in range(200):
                last = table.hosting("PATCH", "", purse=purse)["version"]
                assert json.loads(awake.recv(30))["table"]["version"] == last
        assert server.memory_info().rss - before < 7e6, "holding them all would take 14 MB"
        kinds = []
        for message in sleeper.messages():
            kinds.append(message["type"])
            if message["table"]["version"] == last:
                break
        assert "state" in kinds
        assert len(kinds) < MAX_BACKLOG + 15

        with pytest.raises(ConnectionError):
            for _ in range(100):
                for _ in range(1000):
                    sleeper.protocol.send_ping(bytes(125))
                sleeper.flush()


def test_those_who_read_nothing_or_ask_nothing_are_cut_off_in_the_end(tmp_path):
    with running(tmp_path, setup=with_patience(1.5)) as tavern:
        # Or this test's own idle connections would be closed under it.
        tavern.http.headers["Connection"] = "close"
        table = bulky_table(tavern)
        sleeper = Sleeper(table)
        change_often(table, 15)
        quiet = [socket.create_connection(("127.0.0.1", tavern.port), 30) for _ in range(3)]
        quiet[1].sendall(b"GET /healthz HTTP/1.1\r\nHo")
        quiet[2].setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
        quiet[2].sendall(f"GET {table.path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 100)
        with table.socket() as awake:
            assert quiet[0].recv(1) == quiet[1].recv(1) == b""
            eventually(lambda: not is_served(sleeper.socket, tavern) and not is_served(quiet[2], tavern))
            awake.recv(30)
            assert table.play("round") == json.loads(awake.recv(30))["table"]
