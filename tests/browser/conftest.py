import os

import pytest
from playwright.sync_api import expect

from benchmarks import serving
from tests.browser.visitor import Visitor

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def need():
    """Skip for want of a program, except under CI, which must have it."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} was not found.")
        return found

    return check


@pytest.fixture(scope="module")  # only one Playwright can run at a time, and test_install.py has its own
def browser(need):
    need(serving.find_browser(), "Chromium or Chrome (on PATH, or named by CHROMIUM)")
    with serving.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with serving.serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a path or an address as a new visitor. At the end, no visitor may have met an error."""
    visitors = []

    def open_link(link, *, before=None, wait=True, phone=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1366, "height": 768}
        context = browser.new_context(**{"viewport": size, "has_touch": phone, "is_mobile": phone, **options})
        visitor = Visitor(context.new_page())
        visitors.append(visitor)
        if before:
            before(visitor.page)
        visitor.page.goto(server.url + link if link.startswith("/") else link)
        if wait:
            visitor.wait_for_chart()
        return visitor

    yield open_link
    errors = [error for visitor in visitors for error in visitor.errors]
    errors += [text for v in visitors for text in v.page.get_by_test_id("stException").all_inner_texts()]
    for visitor in visitors:
        visitor.page.context.close()
    assert not errors
