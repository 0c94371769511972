"""The pocket edition for tests: a web host for it on loopback, and its server without a browser."""

import asyncio
import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tavern_dice.pocket.server import OWNER_KEY, PocketServer
from tests.support.tavern import Tavern


@contextmanager
def hosting(folder, handler=SimpleHTTPRequestHandler):
    quiet = type("Quiet", (handler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class InAPocket(Tavern):
    """The pocket edition's server, called as an ordinary one is."""

    def __init__(self, path):
        self.loop, self.owner = asyncio.new_event_loop(), OWNER_KEY
        self.server = PocketServer(str(path))
        self.http = httpx.Client(base_url="http://pocket", transport=httpx.MockTransport(self._answer))

    def _answer(self, request):
        address, headers = request.url.raw_path.decode(), json.dumps(dict(request.headers))
        asking = self.server.request(request.method, address, headers, request.content)
        answer = json.loads(self.loop.run_until_complete(asking))
        return httpx.Response(answer["status"], headers=answer["headers"], content=answer["text"])

    def kill(self):
        self.server.engine.dispose()
        self.loop.run_until_complete(self.loop.shutdown_default_executor())
        self.loop.close()
