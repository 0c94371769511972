import os
import subprocess
import sys
import zipfile

import pytest

from tests.support.helpers import ROOT, run


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="run.py cannot install uv under Wine")
def test_the_wheel_carries_everything_and_plays_from_any_folder(tmp_path):
    build = [
        sys.executable,
        ROOT / "run.py",
        "uv",
        "build",
        "--quiet",
        "--wheel",
        "--out-dir",
        tmp_path,
        ROOT,
    ]
    subprocess.run(build, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    source = [
        path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts
    ]
    assert {path.relative_to(ROOT / "src").as_posix() for path in source} <= packed
    game = run("play", typed="1\nAda\n", env={"PYTHONPATH": str(tmp_path / "site")}, cwd=tmp_path)
    assert "Round 1 begins." in game.stdout
