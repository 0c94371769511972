"""The listener outlives connections that break as they are accepted."""

import socket
import struct
import sys

import httpx
import pytest

from tavern_dice.web.serving import event_loop
from tavern_dice.web.serving.event_loop import keep_accepting


def windows_error(number):
    error = OSError(f"error {number}")
    error.winerror = number
    return error


@pytest.mark.asyncio
async def test_only_a_closed_listener_ends_the_wait_and_only_our_own_faults_are_told(monkeypatch, caplog):
    monkeypatch.setattr(event_loop, "PAUSE_SECONDS", 0)
    hung_up, out_of_buffers = windows_error(64), windows_error(10055)
    outcomes = [hung_up, out_of_buffers, "a connection", hung_up]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert await keep_accepting(accept, listener) == "a connection"
    assert caplog.messages == ["A connection could not be accepted: error 10055"]
    with pytest.raises(OSError, match="error 64"):
        await keep_accepting(accept, listener)


def test_peers_that_hang_up_at_once_leave_the_server_listening(tavern):
    before = tavern.errors.read_text()
    reset_on_close = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", tavern.port), 30) as peer:
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
    assert httpx.get(f"{tavern.url}/healthz", trust_env=False, timeout=30).is_success
    assert tavern.errors.read_text() == before
