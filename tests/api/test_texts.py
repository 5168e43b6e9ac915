import pytest


def test_vectors_take_the_papers_stages(client):
    def terms(**stages):
        body = {"text": "Les voitures", "lang": "fr", "method": "paper", "stages": stages}
        return {term["term"] for term in client.post("/v1/vectors", json=body).json()["terms"]}

    assert "bagnole" in terms() - terms(synonyms=False)


def test_an_explanation_has_the_score_of_its_pair(client):
    a, b = "Cars are costly", "An automobile is expensive"
    [score] = client.post("/v1/similarity", json={"pairs": [[a, b]]}).json()["scores"]
    reply = client.post("/v1/explanations", json={"a": a, "b": b}).json()
    assert reply["score"] == score == pytest.approx(sum(reply["parts"].values()))
    assert reply["shared"][0]["term"] == reply["paths"][0]["terms"][0] == "car"


def test_no_pairs_give_no_scores(client):
    assert client.post("/v1/similarity", json={"pairs": []}).json() == {"scores": []}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("similarity", {"pairs": [["alone"]]}),
        ("similarity", {"pairs": [["a", "b"]] * 10_001}),
        ("similarity", {"pairs": [["a", "b"]], "method": "quick"}),
        ("explanations", {"a": "a" * 20_001, "b": ""}),
        ("vectors", {"text": "a", "lang": "not a language"}),
        ("vectors", {"text": "a", "stages": {"attenuation": 2}}),
    ],
)
def test_bad_requests_get_one_line(client, route, body):
    reply = client.post(f"/v1/{route}", json=body)
    assert reply.status_code == 422
    assert "\n" not in reply.json()["detail"]
