import csv
import io
import socket
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from lexigraph import Lexigraph
from lexigraph.services.debates.contributions import Contribution
from lexigraph.services.debates.demo import sample
from tests.chromium import serving

MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>=1+1'
NAME = "3e B <i>é?#"
SENTENCE = "Dr. J. Lee says that 3.5 parents in 4 like them."


@pytest.fixture
def key(lexigraph):
    lexigraph.debates.put(NAME, "en", "lexical")
    lexigraph.moderation.configure(NAME, source=f"Phones distract pupils. {SENTENCE}")
    yield lexigraph.moderation.key(NAME)
    lexigraph.debates.remove(NAME)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def scanned(picture):
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text


def join(page, link, pseudonym):
    page.goto(link)
    page.get_by_label("Your pseudonym").fill(pseudonym)
    page.keyboard.press("Enter")


def test_a_pupil_comments_on_the_text_and_replies_on_a_phone(page, site, lexigraph, key):
    lexigraph.debates.post(
        NAME, Contribution("Notifications ruin concentration", "1", "Ben", "2019-06-15")
    )
    page.set_viewport_size({"width": 340, "height": 700})
    join(page, f"{site}/join#{key}", "<b>Ana</b>")
    expect(page.locator(".source span")).to_have_text(["Phones distract pupils.", SENTENCE])
    expect(page.locator("time")).to_contain_text("Jun 15, 2019")
    page.get_by_role("button", name="Phones distract pupils.").press("Enter")
    page.keyboard.type("The canteen serves fish")
    expect(page.get_by_text("seems to stray")).to_be_visible()
    page.get_by_label("Your argument").fill(f"Notifications ruin concentration {MARKUP}")
    press(page.locator(".similar"), "Reply")
    page.get_by_label("Against").check()
    page.keyboard.press("Control+Enter")
    for part in ("<b>Ana</b>", MARKUP, "Against", "In reply to Ben", "Strays from the passage"):
        expect(page.locator(".own")).to_contain_text(part)
    assert page.locator("main img, main script").count() == 0
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
    lexigraph.debates.amend(NAME, "1", hidden=True)
    lexigraph.moderation.configure(NAME, closed=True)
    expect(page.get_by_text("The debate is closed")).to_be_visible()
    expect(page.locator(".message")).to_have_count(1)
    press(page, "Français")
    expect(page.get_by_text("Le débat est clos")).to_be_visible()
    lexigraph.moderation.key(NAME, renew=True)
    expect(page.get_by_role("alert")).to_contain_text("aucun débat")


def test_a_restart_loses_neither_a_post_nor_a_draft(page, lexigraph, key, monkeypatch):
    argument = page.get_by_label("Your argument")
    with serving(lexigraph) as site:
        join(page, f"{site}/join#{key}", "Ana")
        argument.fill("Sent while it is away")
    press(page, "Post")
    argument.fill("Half a thou")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: listen((at[0], urlsplit(site).port)))
    with Lexigraph(lexigraph.settings.home) as restarted, serving(restarted):
        expect(page.locator(".own")).to_contain_text("Sent while it is away")
        page.reload()
        expect(argument).to_have_value("Half a thou")
    assert lexigraph.debates.get(NAME).size == 1


def test_a_teacher_opens_corrects_and_exports_a_debate(page, site, lexigraph):
    page.goto(f"{site}/debates#token={lexigraph.settings.api_token()}")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Comparing texts").select_option("lexical")
    press(page, "Create the debate")
    press(page, "Invite")
    link = f"{site}/join#{lexigraph.moderation.key(NAME)}"
    expect(page.get_by_label("Participants’ link")).to_have_value(link)
    assert scanned(page.locator(".qr").screenshot()) == link
    page.keyboard.press("Escape")
    with sample("en").open(encoding="utf-8") as file:
        rows = [Contribution.of(**row) for row in csv.DictReader(file)]
    lexigraph.debates.add(NAME, [*rows, Contribution(rows[0].text, "a/copy")])
    expect(page.locator("circle")).to_have_count(61)

    themes, dialog = page.locator(".theme"), page.get_by_role("dialog")
    count = len(lexigraph.debates.themes(NAME))
    press(themes, "Rename")
    page.keyboard.type(f"{MARKUP}\n")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    press(themes, "Merge")
    press(dialog, "Merge")
    expect(themes).to_have_count(count - 1)
    page.get_by_role("button", name="Undo: merge").click()
    expect(themes).to_have_count(count)
    press(themes, "Split")
    expect(themes).to_have_count(count + 1)
    press(themes, "Read")
    press(themes, "Closest")
    expect(dialog.locator(".reason")).to_have_count(5)
    page.keyboard.press("Escape")
    press(themes, "Move")
    press(dialog, "Move")
    expect(page.get_by_role("button", name="Undo: move")).to_be_visible()
    press(page.locator("aside"), "Edit")
    page.keyboard.type("cyberbullying")
    press(dialog, "Save")
    expect(page.locator(".expected")).to_contain_text("cyberbullying")

    press(page, "Duplicates")
    expect(page.locator(".message")).to_have_count(2)
    press(page, "Contributions")
    press(page, "Hide")
    expect(page.locator(".message").first).to_contain_text("Hidden")
    assert lexigraph.debates.contribution(NAME, "a/copy").hidden
    press(page, "Settings")
    page.get_by_label("Stop list").fill("phones\nschool")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert lexigraph.moderation.settings(NAME).stop_words == ["phones", "school"]
    press(page, "Export")
    with page.expect_download() as download:
        press(dialog, "CSV")
    assert rows[1].text in download.value.path().read_text(encoding="utf-8")
    page.keyboard.press("Escape")
    assert page.locator("main img, main script").count() == 0
    press(page, "Delete the debate")
    press(dialog, "Delete")
    expect(page.get_by_role("heading", name="New debate")).to_be_visible()


def test_a_relation_taught_in_french_brings_two_texts_together(page, empty):
    empty.debates.put("cours", "fr", "lexical")
    texts = ["La bagnole pollue", "Une voiture coûte cher", "Les cantines ferment"]
    empty.debates.add("cours", [Contribution(text, str(n)) for n, text in enumerate(texts)])
    before = {near.id: near.score for near in empty.debates.similar("cours", "0")}
    with serving(empty) as site:
        page.goto(f"{site}/debates#token={empty.settings.api_token()}&debate=cours")
        press(page, "Français")
        press(page, "Réglages")
        page.get_by_label("Mot", exact=True).fill("bagnole")
        page.get_by_label("Autre mot").fill("voiture")
        press(page, "Ajouter")
        expect(page.get_by_text("Enregistré.")).to_be_visible()
        closest = empty.debates.similar("cours", "0")[0]
        assert (closest.id, closest.score > before["1"]) == ("1", True)
        page.route(
            "**/settings", lambda route: route.continue_(url=f"{site}/v1/debates/x/settings")
        )
        press(page, "Enregistrer")
        expect(page.get_by_text("Cet élément n’existe plus.")).to_be_visible()
