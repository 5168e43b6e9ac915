import logging
from urllib.parse import urlencode, urlsplit

import pytest

from lexigraph.services.debates.contributions import Contribution

ANONYMOUS = {"Authorization": ""}


@pytest.fixture
def root(lexigraph):
    yield urlsplit(lexigraph.aren_key.enable()["url.theme"]).path.removesuffix("/theme")
    lexigraph.aren_key.disable()


def post(client, path, encoding="utf-8", **fields):
    kind = {"Content-Type": f"application/x-www-form-urlencoded; charset={encoding}"}
    return client.post(path, content=urlencode(fields, encoding=encoding), headers=ANONYMOUS | kind)


def test_the_key_opens_these_routes_alone_and_only_while_enabled(lexigraph, client, root, caplog):
    key = root.rpartition("/")[2]
    assert post(client, f"/aren/{lexigraph.settings.api_token()}/idefix").status_code == 401
    assert client.get("/v1/debates", headers={"Authorization": f"Bearer {key}"}).status_code == 401
    assert post(client, f"{root}/idefix").status_code == 422
    logging.getLogger("uvicorn.access").warning('%s - "%s %s"', "client", "POST", f"{root}/theme")
    assert caplog.records[-1].getMessage() == 'client - "POST /aren/KEY/theme"'
    lexigraph.aren_key.disable()
    assert post(client, f"{root}/idefix", extract_term_list="chat").status_code == 404


def test_scalar_falls_in_arens_bands(client, root):
    def result(reformulation):
        fields = {"fragment1": "Il faut planter des arbres en ville", "fragment2": reformulation}
        return post(client, f"{root}/scalar", **fields).json()["result"]

    assert result("Mon frère joue de la guitare") <= 0.05
    assert 0.25 < result("La ville a besoin de plus d'arbres") <= 0.99
    assert result("il faut planter des arbres en ville.") == 1


def test_theme_gives_numeric_ids_of_that_debate(lexigraph, client, root):
    lexigraph.debates.put("aren-lycée:12", "fr", "lexical")
    texts = {"7": "Des arbres en ville", "8": "Le vote blanc", "x": "Des arbres partout"}
    lexigraph.debates.add("aren-lycée:12", [Contribution(text, id) for id, text in texts.items()])
    found = post(client, f"{root}/theme", platform_id="lycée", debate_id=12, text="<arbres>").json()
    assert (found["theme"], list(found["arguments"])) == ("&lt;arbres&gt;", ["7"])
    other = post(client, f"{root}/theme", platform_id="", debate_id=12, text="arbres")
    assert other.json()["arguments"] == {}
    lexigraph.debates.remove("aren-lycée:12")


def test_tags_are_in_latin_1_and_follow_proposals(client, root):
    fields = {"extract_term_list": "Les écoles et les forêts", "add_items": "-forêt|0.5*cour"}
    reply = post(client, f"{root}/idefix", "ISO-8859-1", **fields).content.decode("latin-1")
    tags = reply.removeprefix("<result>").removesuffix("</result>").split("*")
    assert [tag.split("|")[0] for tag in tags] == ["cour", "école"]
