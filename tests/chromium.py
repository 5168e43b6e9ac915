"""Fixtures for testing pages in the system's Chromium, which can reach loopback only."""

import shutil
import socket
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest


@pytest.fixture(scope="module")  # Playwright's event loop must not outlive the tests that use it
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs `chromium` on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[only_loopback])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A new tab. The test fails if a script throws, breaks the policy or asks another host."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    faults = []

    def check_host(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    def check_policy(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with chromium.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("request", check_host)
        page.on("console", check_policy)
        yield page
    assert faults == []


@contextmanager
def serving(store):
    """The address of a real server on a store."""
    import uvicorn

    from lexigraph.api.app import create_app

    server = uvicorn.Server(uvicorn.Config(create_app(store), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def site(lexigraph):
    """The address of a server on the `lexigraph` store."""
    with serving(lexigraph) as address:
        yield address
