"""Neo4j Browser, and the queries that its guide and the cookbook offer."""

import html
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lexigraph.server import browser

GUIDE = Path(browser.__file__).with_name("guide.html").read_text(encoding="utf-8")
COOKBOOK = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
QUERIES = [
    *map(html.unescape, re.findall(r"<pre[^>]*>(.*?)</pre>", GUIDE, re.DOTALL)),
    # The recipes on trees need a trained parser, and are tested with it.
    *re.findall(r"```cypher\n(.*?)```", re.sub(r"(?s)## Trees.*?\n## ", "", COOKBOOK), re.DOTALL),
]


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_every_example_finds_rows(lexigraph, query):
    with lexigraph.graph.session() as session, session.begin_transaction() as transaction:
        assert list(transaction.run(query))
        transaction.rollback()


def test_browser_signs_in_plays_the_guide_and_stays_on_this_machine(chromium, command, lexigraph):
    address = command(lexigraph, "db", "browse", BROWSER="true").stdout.strip()
    outside, blocked = set(), set()
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda r: r.url.startswith("https:") and outside.add(r.url))
        page.on("requestfailed", lambda r: r.failure == "csp" and blocked.add(r.url))
        page.goto(address)
        page.get_by_test_id("password").fill(lexigraph.server.password)
        page.get_by_test_id("connect").click()
        page.get_by_text("Lexigraph's graph").wait_for()
        page.get_by_test_id("nextSlide").first.click()
        page.locator("pre.runnable", has_text="'chat'").click()
        page.get_by_test_id("editor-Run").click()
        circle = page.locator("g.node", has_text="félin").locator("circle.b-outline")
        expect(circle).to_have_attribute("fill", "#2a58b8", timeout=60_000)
    assert outside == blocked
