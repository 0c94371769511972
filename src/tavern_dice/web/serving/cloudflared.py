"""One run of Cloudflare's `cloudflared`, as a quick tunnel."""

import asyncio
import os
import platform
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tavern_dice.core.errors import printable

_INSTALL = {"darwin": "brew install cloudflared", "win32": "winget install --id Cloudflare.cloudflared"}
_ADDRESS = re.compile(r"\|\s+(https?://[\w.:-]+)\s+\|")
"""It is printed in a box. Other lines have other addresses."""


def find_cloudflared() -> str | None:
    """A program that was installed a moment ago, or by Homebrew, may not be on this process's path."""
    windows = [
        Path(os.environ.get(name, "/"), "cloudflared") for name in ("ProgramFiles", "ProgramFiles(x86)")
    ]
    usual = windows if sys.platform == "win32" else ["/opt/homebrew/bin", "/usr/local/bin"]
    return shutil.which("cloudflared") or shutil.which("cloudflared", path=os.pathsep.join(map(str, usual)))


def how_to_install() -> str:
    arm = platform.machine() in ("aarch64", "arm64")
    package = f"cloudflared-linux-{'arm64' if arm else 'amd64'}.deb"
    releases = "https://github.com/cloudflare/cloudflared/releases/latest/download"
    return _INSTALL.get(sys.platform, f"curl -LO {releases}/{package} && sudo dpkg -i {package}")


class Cloudflared:
    def __init__(self, program: str, port: int) -> None:
        self.url = ""
        self.last_words = ""
        self.is_forgotten = False
        """Cloudflare has dropped the tunnel, and cloudflared will go on asking for it for ever."""
        self.connected = asyncio.Event()
        self.ended = asyncio.Event()
        # A configuration file of the user's own would break a quick tunnel.
        options = ["--no-autoupdate", "--config", os.devnull]
        # Left to itself it may try only QUIC, which cannot connect where UDP is blocked.
        options += ["--protocol", "http2", "--url", f"http://127.0.0.1:{port}"]
        self._process = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("tether.py"), program, "tunnel", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    async def end(self) -> None:
        if self._process.stdin:
            self._process.stdin.close()
        await self.ended.wait()

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # The loop may have closed.
        with suppress(RuntimeError), self._process as process:
            for line in process.stdout or ():
                if not self.url and (address := _ADDRESS.search(line)):
                    self.url = address[1]
                elif self.url and "Registered tunnel connection" in line:
                    self.is_forgotten = False
                    self.last_words = ""
                    loop.call_soon_threadsafe(self.connected.set)
                elif line.strip() and " INF " not in line and " WRN " not in line:
                    self.is_forgotten |= "Tunnel not found" in line
                    self.last_words = printable(line.rpartition(" ERR ")[2].strip())[:300]
            loop.call_soon_threadsafe(self.ended.set)
