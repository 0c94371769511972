"""Writing the static site."""

import asyncio
import hashlib
import io
import json
import re
import tarfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tavern_dice.core.errors import TavernError, printable
from tavern_dice.pocket import registries
from tavern_dice.pocket.server import PocketServer
from tavern_dice.registry import games
from tavern_dice.web.app import STATIC
from tavern_dice.web.icon import icon_png

Files = dict[str, bytes]

_PACKAGE = Path(__file__).parent.parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_UNUSED = re.compile(
    r"tavern_dice/(?:cli|discord_bot|web/static|pocket/site)/|pydantic/v1/|numpy/(?:f2py|distutils)/|.*\.pyi$"
    r"|.*/tests/|sqlalchemy/(?:orm|testing)/|alembic/(?:testing|templates)/|markupsafe/_speedups"
)
_FOR_ALEMBIC = re.compile(
    r"(?:alembic|mako|markupsafe)/|sqlalchemy/(?:ext|dialects/(?:mssql|mysql|oracle|postgresql))/"
)
_MARK = "offline.js"
"""A folder with this in it is a pocket edition, and may be written over."""


def build(folder: Path, tell: Callable[[str], None]) -> int:
    """Returns the site's size in bytes."""
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
            raise TavernError(
                f"{printable(str(folder))} has other files in it. Give a new or an empty folder."
            )
        files = _site(tell)
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise TavernError(f"Cannot write to {printable(str(folder))}: {error.strerror}.") from None
    return sum(map(len, files.values()))


def _site(tell: Callable[[str], None]) -> Files:
    pins = registries.pins()
    python = _read(_PACKAGE, "tavern_dice/")
    about = f"Metadata-Version: 2.1\nName: tavern-dice\nVersion: {version('tavern-dice')}\n"
    python["tavern_dice-0.dist-info/METADATA"] = about.encode()
    for pin in pins.wheels:
        python |= _unzipped(registries.wheel(pin, tell))
    files = _read(Path(__file__).with_name("site"), "") | _read(STATIC, "static/")
    for page in ("index", "table", "referee", "campaign"):
        files[f"static/{page}.html"] = files[f"static/{page}.html"].replace(b'"/static/', b'"')
    files["python.zip"] = _zipped(
        {name: data for name, data in python.items() if not _FOR_ALEMBIC.match(name)}
    )
    files["alembic.zip"] = _zipped({name: data for name, data in python.items() if _FOR_ALEMBIC.match(name)})
    files["numpy.zip"] = _zipped(_unzipped(registries.wheel(pins.numpy, tell)))
    with tarfile.open(fileobj=io.BytesIO(registries.pyodide(pins, tell))) as archive:
        for name in _RUNTIME:
            if member := archive.extractfile(f"package/{name}"):
                # Some hosts do not know .mjs to be a script.
                data = member.read().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
                files[f"pyodide/{name.replace('.mjs', '.js')}"] = data
    files |= {f"icon-{side}.png": icon_png(side) for side in (192, 512)}
    files |= asyncio.run(_first_visit())
    edition = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    listing = (
        f"const EDITION = {json.dumps(edition)};\nconst FILES = {json.dumps(sorted({*files} - {_MARK}))};"
    )
    files[_MARK] = re.sub(rb"const EDITION = .*\r?\n.*", listing.encode(), files[_MARK])
    return files


def _read(folder: Path, prefix: str) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unzipped(wheel: bytes) -> Files:
    with ZipFile(io.BytesIO(wheel)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            if not _UNUSED.match(name):
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return packed.getvalue()


async def _first_visit() -> Files:
    """An empty database, and what the front page asks, so that it can be drawn before Python has started."""
    with TemporaryDirectory() as folder:
        database = Path(folder, "empty.sqlite3")
        server = PocketServer(str(database))
        paths = ["/api/tavern", "/api/dens", *(f"/api/games/{name}/rules" for name in games())]
        answers = {path: json.loads(await server.request("GET", path, "{}", b"")) for path in paths}
        server.engine.dispose()
        return {"answers.json": json.dumps(answers).encode(), database.name: database.read_bytes()}
