import base64
import json

import pytest
from playwright.sync_api import expect

from tests.support import FIXTURES

GIFT = FIXTURES / "banks" / "mixed.gift"
ASKED = {"stem": "Which <b>animal</b> barks?", "answer": "dog", "method": "lexical"}


@pytest.fixture(autouse=True)
def _no_bank_is_left(lexigraph):
    yield
    for bank in lexigraph.quizzes.banks.all():
        lexigraph.quizzes.banks.remove(bank.name)


def test_the_three_routes(client):
    def post(route, **more):
        return client.post(f"/v1/quizzes/{route}", json=ASKED | more).raise_for_status().json()

    assert post("rank", candidates=["1789", "cat"])["ranking"][0]["option"] == "cat"
    suggestions = post("suggest", limit=2, document="")["suggestions"]
    assert "cat" in [each["option"] for each in suggestions]
    broad, sound, answer = post("check", distractors=["carnivore", "goose"])["options"]
    assert broad["problems"][0]["evidence"] == ["dog is a kind of carnivore"]
    assert (sound["problems"], answer["right"]) == ([], True)
    assert broad["score"] < sound["score"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("quizzes/check", ASKED),
        ("quizzes/check", ASKED | {"answer": "", "distractors": ["cat"]}),
        ("quizzes/check", ASKED | {"distractors": ["x" * 20_001]}),
        ("quizzes/check", ASKED | {"distractors": ["\ud800"]}),
        ("quizzes/rank", ASKED | {"candidates": ["\ud800"]}),
        ("quizzes/suggest", ASKED | {"document": "\ud800"}),
        ("quizzes/suggest", ASKED | {"limit": 0}),
        ("quizzes/rank", ASKED | {"candidates": ["cat"], "lang": "?"}),
        ("banks/a", {"filename": "a.gift", "content": "not base 64"}),
        ("banks/a", {"filename": "/etc/hostname", "content": ""}),
    ],
)
def test_a_wrong_request_gets_one_line(client, route, body):
    method, headers = "PUT" if "banks" in route else "POST", {"Content-Type": "application/json"}
    reply = client.request(method, f"/v1/{route}", content=json.dumps(body), headers=headers)
    assert reply.status_code == 422
    assert isinstance(reply.json()["detail"], str)


def test_a_bank_over_rest(client):
    content = base64.b64encode(GIFT.read_bytes()).decode()
    body = {"filename": "été.gift", "content": content, "method": "lexical"}
    assert client.put("/v1/banks/été", json=body).json()["counts"]["malformed"] == 1
    reply = client.get("/v1/banks/été/file")
    assert reply.content == GIFT.read_bytes()
    assert reply.headers["Content-Disposition"].endswith("%C3%A9t%C3%A9.gift")
    assert client.get("/v1/banks/été/questions/9/options/1/suggestions").status_code == 404
    assert client.delete("/v1/banks/été").status_code == 204
    assert client.get("/v1/banks/été").status_code == 404


def upload(page, site, lexigraph, name, content):
    page.goto(f"{site}/quizzes#token={lexigraph.settings.api_token()}")
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Question bank").set_input_files(file)
    page.get_by_role("button", name="Check the bank").click()


def test_upload_review_accept_and_download(page, site, lexigraph):
    text = "Barks? {=dog ~carnivore#Too wide. ~goose}\n\nDrives? {=car ~auto ~road}\n\nOpen {=a"
    upload(page, site, lexigraph, "my bank.gift", text.encode())
    first, second = (page.get_by_role("article", name=f"Question {n}") for n in (1, 2))
    expect(first).to_contain_text("Broader term. It is a category that includes the answer “dog”")
    first.get_by_role("button", name="Replace carnivore").click()
    first.locator(".suggestions").get_by_role("button").filter(has_text="cat").first.click()
    expect(first).to_contain_text("Its feedback is kept")
    second.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("button", name="0 To fix")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the bank").click()
    assert download.value.suggested_filename == "my bank.gift"
    assert download.value.path().read_text() == text.replace("carnivore", "cat")
    page.get_by_role("button", name="Could not be read").click()
    expect(page.get_by_role("article")).to_contain_text("line 5")
    upload(page, site, lexigraph, "my bank.gift", text.encode())
    expect(second).to_contain_text("Same meaning: dismissed.")
    first.get_by_role("button", name="Undo").click()
    expect(first).to_contain_text("Broader term")


def test_on_a_phone_text_stays_text_and_faults_are_said(page, site, lexigraph):
    page.set_viewport_size({"width": 340, "height": 700})
    upload(page, site, lexigraph, "empty.gift", b"")
    expect(page.locator("#fault")).to_have_text("empty.gift: the file is empty")
    upload(page, site, lexigraph, "a.txt", b"<img onerror=alert(1)>\nA) car\nB) auto\nANSWER: A")
    expect(page.get_by_role("heading", level=2)).to_have_text("<img onerror=alert(1)>")
    page.get_by_role("button", name="Replace auto").click()
    page.get_by_label("Your own option").fill("<i>road")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem").last).to_contain_text("<i>road")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
