import pytest
from playwright.sync_api import expect

from tests.chromium import serving


@pytest.fixture
def visit(page, site, lexigraph):
    return lambda view: page.goto(f"{site}/explore#token={lexigraph.settings.api_token()}&{view}")


@pytest.mark.parametrize("path", ["/", "/explore", "/static/frame.js"])
def test_pages_need_no_token_and_have_a_strict_policy(client, path):
    reply = client.get(path, headers={"Authorization": ""})
    assert reply.status_code == 200
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_signing_in_keeps_the_token_out_of_addresses(page, site, lexigraph):
    token, addresses = lexigraph.settings.api_token(), []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto(site)
    page.get_by_role("main").get_by_role("link", name="Explore").click()
    page.get_by_label("Token").fill("wrông")
    page.keyboard.press("Enter")
    expect(page.get_by_text("not the right one")).to_be_visible()
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="wordnet")).to_be_visible()
    assert not any(token in address for address in [*addresses, page.url])
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("Token")).to_be_visible()


def test_searching_and_walking_by_keyboard(page, visit):
    visit("")
    assert "token" not in page.url
    page.get_by_label("Term", exact=True).press_sequentially("voit")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("voiturefr")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    centre = page.get_by_role("heading", level=1)
    expect(centre).to_have_text("voiture")
    expect(page.locator(".map path").first).to_be_attached()
    page.get_by_role("link", name="véhicule", exact=True).press("Enter")
    expect(centre).to_have_text("véhicule")
    page.go_back()
    expect(centre).to_have_text("voiture")
    page.get_by_text("All its relationships").press("Enter")
    expect(page.locator(".denied").last).to_contain_text("animal")


def test_paths_on_a_phone(page, visit):
    page.set_viewport_size({"width": 340, "height": 700})
    visit("term=dog&lang=en")
    expect(page.get_by_text("a tame animal that barks")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
    page.get_by_label("Paths to").fill("cat")
    page.keyboard.press("Enter")
    nodes = page.locator(".path").first.get_by_role("link")
    expect(nodes).to_have_text(["dog", "dog n.01", "carnivore n.01", "cat n.01", "cat"])
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340


def test_an_unknown_term_is_said(page, visit):
    visit("term=zzz&lang=fr")
    expect(page.get_by_role("alert")).to_contain_text("no term 'zzz'")


def test_names_stay_text(page, empty):
    name = '<img src=x onerror="alert(1)">&amp;#"'
    empty.relations.add([("word", "synonym", name)], "en")
    with serving(empty) as site:
        page.goto(f"{site}/explore#token={empty.settings.api_token()}&term=word")
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert page.locator("main img").count() == 0
