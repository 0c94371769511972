"""A stand-in for cloudflared on loopback: it prints as a quick tunnel does, and forwards as Cloudflare does.

Each run listens on a new port. A visitor's address is the one that it connects from. Files beside the data folder
stand for the weather: see `weather`.
"""

import asyncio
import os
import sys
from pathlib import Path

import psutil


def install(folder, monkeypatch):
    folder.mkdir()
    if os.name == "nt":
        (folder / "cloudflared.bat").write_text(f'@"{sys.executable}" "{__file__}" %*')
    else:
        (program := folder / "cloudflared").write_text(
            f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "$@"'
        )
        program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "*")


def started_by(tavern):
    children = psutil.Process(tavern.process.pid).children(recursive=True)
    return next(child for child in children if __file__ in child.cmdline())


def weather(kind):
    """While this file exists the machine is "offline", has its ports "blocked", is "asleep" or has been "forgotten"."""
    return Path(f"{os.environ['TAVERN_DICE_DATA']}-{kind}")


def log(words, level="INF"):
    print(f"2025-03-07T21:14:05Z {level} {words}", file=sys.stderr, flush=True)


async def pipe(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    finally:
        writer.close()


async def forward(reader, writer):
    """One request to a connection, so that each has its headers added."""
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
    if weather("forgotten").exists():
        log('Register tunnel error from server side error="Unauthorized: Tunnel not found"', "ERR")
    is_script = any(line.lower().startswith("user-agent: python-urllib") for line in lines)
    if is_script or weather("asleep").exists() or weather("forgotten").exists():
        writer.write(b"HTTP/1.1 %d No\r\nContent-Length: 0\r\n\r\n" % (403 if is_script else 530))
        return writer.close()
    visitor = writer.get_extra_info("peername")[0]
    upgrading = any(line.lower().startswith("upgrade:") for line in lines)
    lines = [line for line in lines if not line.lower().startswith(("cf-connecting-ip:", "connection:"))]
    lines += [f"Cf-Connecting-Ip: {visitor}", f"X-Forwarded-For: {visitor}", "X-Forwarded-Proto: https"]
    lines += [f"Connection: {'Upgrade' if upgrading else 'close'}"]
    answers, origin = await asyncio.open_connection("127.0.0.1", sys.argv[-1].rpartition(":")[2])
    origin.write("\r\n".join([first, *lines, "", ""]).encode("latin-1"))
    await asyncio.gather(pipe(reader, origin), pipe(answers, writer), return_exceptions=True)
    return None


async def main():
    log("Terms of use (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if weather("offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    server = await asyncio.start_server(forward, "127.0.0.1", 0)
    log(f"|  http://127.0.0.1:{server.sockets[0].getsockname()[1]}      |")
    # UDP is always blocked here. Like the real one, it never gives up, and never exits.
    while "http2" not in sys.argv or weather("blocked").exists():
        log('Unable to establish connection with Cloudflare edge error="dial tcp: i/o timeout"', "ERR")
        await asyncio.sleep(0.1)
    log("Registered tunnel connection connIndex=0 protocol=http2")
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
