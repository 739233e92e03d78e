"""A live server and a real browser. Import the fixtures into any conftest that needs them."""

import shutil
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

DESKTOP = {"width": 1360, "height": 900}
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def serve():
    """Serves an app on loopback until the module's tests end, and gives its address."""
    servers = []

    def start(app):
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


# Not for the whole session: Playwright holds the thread's event loop while it runs.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not shutil.which(path):
            pytest.skip("Install Chromium, or run: playwright install chromium")
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens an address in a new profile. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(url, javascript=True, phone=False, dark=False):
        context = browser.new_context(
            java_script_enabled=javascript,
            viewport=PHONE if phone else DESKTOP,
            color_scheme="dark" if dark else "light",
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def serious_violations(page):
    # Preloading fetches styles in ways that the CSP rightly forbids.
    report = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    return [
        f"{violation['id']}: {node['html'][:200]} {node.get('failureSummary', '')}"
        for violation in report.response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > window.innerWidth")
