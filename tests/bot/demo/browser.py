"""Starts `doorcard demo` and a browser to play it in."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
KEEP_OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def running_demo(pace: float = 0) -> Iterator[str]:
    """Run the demo in a process of its own, and yield its address."""
    command = [sys.executable, "-c", "from bot.cli import app; app()", "demo", "--no-browser"]
    settings = os.environ | {"DOORCARD_PACE": str(pace)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as demo:
        try:
            assert demo.stdout
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())
            assert address, "the demo did not start"
            yield address[0]
        finally:
            demo.terminate()


@contextmanager
def running_browser() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=KEEP_OFF_THE_NETWORK) as browser,
    ):
        yield browser
