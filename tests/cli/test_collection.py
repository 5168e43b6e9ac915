import json

from tests.services.documents.articles import ARTICLES


def test_from_a_folder_to_answers(empty, command, tmp_path):
    for article in ARTICLES:
        path = tmp_path / "articles" / f"{article.id}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(article.text, encoding="gbk")
    (tmp_path / "articles" / "copy.txt").write_text(ARTICLES[0].text, encoding="utf-8")
    (tmp_path / "articles" / "empty.txt").touch()

    def run(arguments):
        return command(empty, "collection", *arguments.split(), cwd=tmp_path)

    built = run("build news articles --method lexical --topics 4 --report news.html")
    assert built.stdout == "news: 49 documents, 4 topics (49 added, 1 skipped)\n"
    assert "skipped articles/empty.txt: the file is empty" in built.stderr
    assert (tmp_path / "news.html").read_text(encoding="utf-8").count("<circle") == 4
    (tmp_path / "query.txt").write_bytes(b"\xff" + ARTICLES[0].text.encode("gbk"))
    found = json.loads(
        run("search news query.txt --encoding gbk --where folder=sport --json").stdout
    )
    assert (found["similar"][0]["id"], found["similar"][0]["score"]) == ("sport/0.txt", 1)
    assert "identical" in run("duplicates news").stdout
    compared = run("compare news --ids sport/1.txt sport/2.txt --method lexical").stdout
    assert compared.startswith("Similar")
    assert "shared topic" in compared
    missing = run("compare articles/copy.txt typo.txt")
    assert (missing.returncode, missing.stderr) == (1, "error: typo.txt: no such file\n")
