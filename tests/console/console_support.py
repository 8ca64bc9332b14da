"""A console in this process, and Chromium on its pages."""

import shutil
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import agentos
from agentos_cli.console.app import Console
from agentos_cli.console.station import Station

# The first is the same engine without the browser's own windows, which cost more than our pages.
BUILDS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = next(filter(None, map(shutil.which, BUILDS)), "")
DESKTOP, PHONE = {"width": 1280, "height": 760}, {"width": 375, "height": 720}
# The limit only keeps a broken test from hanging.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(station, folder, opened=None, **listening):
    with closing(station):
        console = Console(station, Path(folder), opened, **listening)
        console.station = station
        thread = threading.Thread(target=console.run)
        thread.start()
        try:
            yield console
        finally:
            console.stop()
            thread.join()


def console_for(scene=None, *, folder=None, opened=None, **settings):
    """Without a scene there is no robot until the editor runs one."""

    def simulate(file):
        return agentos.simulate(file, **{"approval": "manual", "name": "console"} | settings)

    station = Station(simulate(scene) if scene else None, simulate)
    return serving(station, folder or (opened or scene).parent, opened or scene)


@contextmanager
def chromium(*arguments):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    # No name resolves, so nothing leaves loopback.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[offline, "--disable-gpu", *arguments]
        )


@contextmanager
def visiting(browser, console, viewport=DESKTOP, **context):
    """A page of the console. It must raise no error, and ask nothing of any other host."""
    with browser.new_context(viewport=viewport, **context) as tabs:
        page, faults = tabs.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        own = (console.url, "data:", "blob:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(console.address)
        yield page
        assert not faults
