"""The least that a durable room can do: commit one SQLite row for each message, and broadcast it."""

import argparse
import asyncio
import json
import sqlite3
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from fastapi import FastAPI, Request, Response, WebSocket, WebSocketDisconnect

from tavern_dice.web.app import NO_TELEMETRY
from tavern_dice.web.listeners import start_listening
from tavern_dice.web.serving.sockets import LOOPBACK, bind, make_room_for


def bare_room(path: str) -> FastAPI:
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "CREATE TABLE messages (room TEXT, body TEXT)"
    )
    # Off the event loop, so that it goes on serving while the disk works.
    writer = ThreadPoolExecutor(1)
    app, sockets, versions = (
        FastAPI(telemetry=NO_TELEMETRY),
        defaultdict[str, set[WebSocket]](set),
        Counter[str](),
    )

    @app.post("/api/tables/{room}/moves")
    async def post(room: str, request: Request) -> Response:
        row = room, (await request.body()).decode()
        await asyncio.get_running_loop().run_in_executor(
            writer, database.execute, "INSERT INTO messages VALUES (?, ?)", row
        )
        versions[room] += 1
        table = {"version": versions[room], "message": row[1]}
        news = json.dumps({"type": "update", "table": table})
        for socket in list(sockets[room]):
            await socket.send_text(news)
        return Response(json.dumps(table), media_type="application/json")

    @app.websocket("/api/tables/{room}/live")
    async def live(room: str, socket: WebSocket) -> None:
        await socket.accept()
        sockets[room].add(socket)
        with suppress(WebSocketDisconnect):
            while await socket.receive_text():
                await socket.send_text('{"type": "you"}')
        sockets[room].discard(socket)

    return app


async def _serve(path: str, port: int) -> None:
    make_room_for(10_000)
    bound = bind(LOOPBACK, port)
    await start_listening(bare_room(path), bound)
    print(f"http://{LOOPBACK}:{bound.getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("path")
    parser.add_argument("--port", type=int)
    asyncio.run(_serve(**vars(parser.parse_args())))
