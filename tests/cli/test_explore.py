import json


def test_path_term_and_activate(command, lexigraph):
    path = command(lexigraph, "path", "chat", "chien", "--type", "is_a").stdout
    assert path.splitlines()[0].endswith("chat -IS_A-> animal <-IS_A- chien")
    term = command(lexigraph, "term", "chat", "--lang", "fr").stdout
    assert term.splitlines()[1].split() == ["-IS_A->", "animal", "300", "jeuxdemots"]
    active = json.loads(command(lexigraph, "activate", "impôt", "--json").stdout)
    assert active["terms"][1]["term"] == "taxe"


def test_cypher(command, lexigraph):
    given = ["--param", "n=2", "--param", "word=été"]
    result = json.loads(command(lexigraph, "cypher", "RETURN $n, $word", *given, "--json").stdout)
    assert (result["columns"], result["rows"]) == (["$n", "$word"], [[2, "été"]])
    refused = command(lexigraph, "cypher", "CREATE ()")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)


def test_export(command, lexigraph, tmp_path):
    arguments = ["export", tmp_path / "tax.csv", "--around", "taxe", "--type", "synonym"]
    assert command(lexigraph, *arguments).returncode == 0
    lines = (tmp_path / "tax.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["source,relation,target,weight,lang", "impôt,SYNONYM,taxe,200,fr"]
    assert "--overwrite" in command(lexigraph, *arguments).stderr
