import json


def test_similarity_and_explain_agree(lexigraph, command):
    pair = ("Les impôts", "Une taxe", "--method", "lexical")
    score = json.loads(command(lexigraph, "similarity", *pair, "--json").stdout)["score"]
    shown = command(lexigraph, "explain", *pair).stdout
    assert shown.startswith(f"Score {score:.3f} = network")
    assert "impôt -SYNONYM-> taxe" in shown


def test_vector_shows_terms_and_senses(lexigraph, command):
    text = "L'avocat plaide au tribunal"
    shown = command(lexigraph, "vector", text, "--method", "paper", "--no-synonyms").stdout
    assert "tribunal" in shown
    assert "discarded" in shown


def test_an_encoder_that_cannot_be_had_names_the_other_method(lexigraph, command, tmp_path):
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "LEXIGRAPH_CACHE": str(tmp_path),
    }
    result = command(lexigraph, "similarity", "a cat", "a dog", **offline)
    assert result.returncode == 1
    assert "could not be downloaded" in result.stderr
    assert "`lexical`" in result.stderr
    assert "Traceback" not in result.stderr
