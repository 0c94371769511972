"""Fetching the pinned packages, from wherever the user's own pip and npm would."""

import hashlib
import html
import os
import re
import shutil
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import Request, urlopen

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from tavern_dice.core.errors import TavernError, printable


class Wheel(Struct, frozen=True):
    name: str
    file: str
    sha256: str


class Pins(Struct, frozen=True):
    pyodide: str
    integrity: str
    """As npm writes it."""
    wheels: list[Wheel]
    numpy: Wheel


def pins() -> Pins:
    return msgspec.json.decode(Path(__file__).with_name("pins.json").read_bytes(), type=Pins)


def _said_by(program: str | None, *arguments: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if program:
            return subprocess.run([program, *arguments], capture_output=True, text=True, timeout=60).stdout
    return ""


@cache
def pip_index() -> str:
    """An environment that uv made has no pip, so the system's is asked too."""
    said = _said_by(sys.executable, "-m", "pip", "config", "list")
    said = said or _said_by(shutil.which("pip") or shutil.which("pip3"), "config", "list")
    configured = dict(re.findall(r"(?m)^(\w+)\.index-url='(.*)'", said))
    ways = (os.getenv("PIP_INDEX_URL"), configured.get("install"), configured.get("global"))
    return str(next(filter(None, ways), "https://pypi.org/simple")).rstrip("/")


@cache
def npm_registry() -> str:
    said = os.getenv("npm_config_registry") or os.getenv("NPM_CONFIG_REGISTRY")  # noqa: SIM112
    said = said or _said_by(shutil.which("npm"), "config", "get", "registry").strip()
    return (said or "https://registry.npmjs.org").rstrip("/")


def fetch(url: str) -> bytes:
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    plain = parts._replace(netloc=host, fragment="").geturl()
    try:
        request = Request(plain + ("index.html" if plain.startswith("file:") and plain.endswith("/") else ""))
        if login:
            request.add_unredirected_header(
                "Authorization", f"Basic {b64encode(unquote(login).encode()).decode()}"
            )
        with urlopen(request, timeout=60) as answer:
            return bytes(answer.read())
    except (OSError, HTTPException, ValueError) as error:
        cause = printable(f"{plain}: {getattr(error, 'reason', error)}")
        raise TavernError(
            f"Cannot fetch {cause}. Check the network, and where pip and npm are set to look."
        ) from None


def wheels_of(name: str) -> dict[str, str]:
    """Each file's address, by its name."""
    page = f"{pip_index()}/{name}/"
    links = map(html.unescape, re.findall(r"""href=["']([^"']+)""", fetch(page).decode(errors="replace")))
    found = {unquote(urlsplit(link).path.rpartition("/")[2]): urljoin(page, link) for link in links}
    return {file: url for file, url in found.items() if file.endswith(".whl")}


def wheel(pin: Wheel, tell: Callable[[str], None]) -> bytes:
    def where() -> str:
        if not (url := wheels_of(pin.name).get(pin.file)):
            raise TavernError(f"The index that pip is set to has no {pin.file}.")
        return url

    return _checked(pin.file, where, lambda data: hashlib.sha256(data).hexdigest() == pin.sha256, tell)


def pyodide(pinned: Pins, tell: Callable[[str], None]) -> bytes:
    def is_right(data: bytes) -> bool:
        return f"sha512-{b64encode(hashlib.sha512(data).digest()).decode()}" == pinned.integrity

    file = f"pyodide-{pinned.pyodide}.tgz"
    return _checked(file, lambda: f"{npm_registry()}/pyodide/-/{file}", is_right, tell)


def _checked(
    file: str, where: Callable[[], str], is_right: Callable[[bytes], bool], tell: Callable[[str], None]
) -> bytes:
    kept = Path(os.getenv("TAVERN_DICE_CACHE") or user_cache_path("tavern-dice"), file)
    with suppress(OSError):
        if is_right(data := kept.read_bytes()):
            return data
    tell(f"Fetching {file}")
    if not is_right(data := fetch(where())):
        raise TavernError(f"The {file} that was fetched is not the one that is pinned: its hash differs.")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(data)
    return data
