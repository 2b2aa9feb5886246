import os

import pytest
from playwright.sync_api import expect, sync_playwright
from programs import find_chromium, find_node
from service_clients import serving
from site_clients import hosting
from visit import Visit


@pytest.fixture(scope="session")
def server():
    with serving(
        "--allow-origin", "HTTP://localhost:5173/", "--allow-host", "http://Société.test:8000/"
    ) as running:
        yield running


@pytest.fixture(scope="session")
def node():
    return find_node()


@pytest.fixture(scope="session")
def chromium():
    return find_chromium()


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop for as long as it runs.
def browser(chromium):
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def host(request):
    """Where the page comes from: the server, or with --site a static host."""
    if not request.config.getoption("--site"):
        yield request.getfixturevalue("server")
        return
    with hosting() as static:
        yield static


@pytest.fixture
def visit(browser, host, request):
    """Opens the page in a new profile. CALCULA_SCREENSHOTS names a folder for a last picture."""
    visits = []

    def start(url=None, **options):
        visits.append(Visit(browser, url or host.url, **options))
        return visits[-1]

    yield start
    for index, done in enumerate(visits):
        if folder := os.environ.get("CALCULA_SCREENSHOTS"):
            done.page.screenshot(path=f"{folder}/{request.node.name}-{index}.png")
        done.page.context.close()
        assert done.faults == []
        assert done.requests_elsewhere() == []
