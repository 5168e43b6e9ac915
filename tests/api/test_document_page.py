import pytest
from playwright.sync_api import expect

from lexigraph.services.documents.records import Document
from tests.services.documents.articles import ARTICLES, TRAINING

MARKUP = "<img src=x onerror=alert(1)>"
NAME = f"news {MARKUP}"


@pytest.fixture(scope="module")
def news(lexigraph):
    marked = [
        Document(f"火山爆发 {MARKUP}", f"{MARKUP}{n}", MARKUP, fields={MARKUP: 1}) for n in "ab"
    ]
    lexigraph.collections.build(NAME, [*ARTICLES, *marked], TRAINING)
    yield
    lexigraph.collections.delete(NAME)


@pytest.fixture
def opened(page, site, lexigraph, news):
    page.goto(f"{site}/documents#token={lexigraph.settings.api_token()}")
    expect(page.locator("#model option", has_text=NAME)).to_be_attached()
    return page


def test_comparing_with_no_collection_then_in_chinese_and_french(opened):
    opened.get_by_label("First text").fill("中央银行宣布上调存款利率，以抑制物价上涨。")
    opened.get_by_label("Second text").fill("中央銀行宣布上調存款利率，物價仍在上漲。")
    opened.get_by_label("Method").select_option("lexical")
    opened.get_by_role("button", name="Compare").click()
    expect(opened.get_by_role("heading", name="Similar", exact=True)).to_be_visible()
    expect(opened.locator(".chips")).to_contain_text("利率")
    opened.locator("#language").select_option("zh")
    expect(opened.get_by_role("heading", name="共同词语")).to_be_visible()
    opened.locator("#language").select_option("fr")
    opened.reload()
    expect(opened.get_by_role("button", name="Comparer")).to_be_visible()


def test_searching_and_the_report_keep_text_as_text(opened, tmp_path):
    opened.get_by_role("link", name="Search a collection").click()
    opened.get_by_label("Collection", exact=True).select_option(NAME)
    opened.get_by_label("What to look for").fill("火山")
    opened.keyboard.press("Enter")
    expect(opened.locator(".hit h2")).to_have_text([MARKUP] * 2)
    opened.get_by_role("button", name="More like this").first.click()
    expect(opened.locator(".hit .facts")).to_contain_text([f"{MARKUP}b"])
    opened.get_by_text("Dates and fields").click()
    opened.get_by_label("Field").fill("sektion=sport")
    opened.get_by_role("button", name="Search", exact=True).click()
    expect(opened.locator("#hits")).to_contain_text("no document has the field")
    with opened.expect_download() as download:
        opened.get_by_role("button", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")
    opened.goto("about:blank")
    opened.set_viewport_size({"width": 360, "height": 700})
    opened.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
    expect(opened.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(opened.locator("svg circle")).to_have_count(4)
    expect(opened.locator(".group")).to_contain_text("identical")
    assert opened.locator("img").count() == 0
    assert opened.evaluate("document.documentElement.scrollWidth") <= 360
