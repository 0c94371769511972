import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.helpers import run
from tests.support.pages import Visitors

expect.set_options(timeout=20_000)
# A name that is not localhost makes the page an insecure context, as it is on a LAN.
ARGUMENTS = [
    "--host-resolver-rules=MAP tavern.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


def launch(chromium):
    """The system's Chromium, Chrome or Edge, or else Playwright's own, fetched if need be."""
    # The shell opens a page several times faster, having no window to build.
    found = filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"]))
    for way in [
        *({"executable_path": path} for path in found),
        {"channel": "chrome"},
        {"channel": "msedge"},
        {},
    ]:
        with suppress(Error):
            return chromium.launch(args=ARGUMENTS, **way)
    with suppress(Error, subprocess.SubprocessError):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True, timeout=240)
        return chromium.launch(args=ARGUMENTS)
    missing = "the browser tests need Chromium, Chrome or Edge, and none could be found or installed"
    return pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, since Playwright holds the event loop that other tests need."""
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder that holds the pocket edition, under any/path."""
    folder = tmp_path_factory.mktemp("site")
    built = run("pocket", folder / "any" / "path")
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture
def visitors(browser):
    crowd = Visitors(browser)
    yield crowd
    crowd.leave()
    assert crowd.errors == []
