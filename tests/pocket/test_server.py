"""The pocket edition's server, without a browser."""

import asyncio
import json

from tests.support.pocket import InAPocket


def test_a_hello_that_comes_with_the_opening_of_its_socket_is_heard(tmp_path):
    pocket = InAPocket(tmp_path / "tables.sqlite3")
    table = pocket.table("knucklebones", "Ada")

    async def seats_told():
        told = asyncio.Queue()
        serving = pocket.server.socket(1, f"/api/tables/{table.id}/live", told.put_nowait)
        pocket.server.say(1, json.dumps({"keys": [table.keys["Ada"]]}))
        while (message := json.loads(await told.get()))["type"] != "you":
            pass
        pocket.server.say(1, "")
        await serving
        return message["seats"]

    assert pocket.loop.run_until_complete(asyncio.wait_for(seats_told(), 20)) == ["Ada"]
    pocket.kill()
