import json

LINES = [
    "Buses are late, [bold red]again[/]",
    "More \x1b[2J buses, \x9b1mplease",
    "Plant trees in the park",
    "The park needs trees",
]


def test_analyse_list_and_remove(lexigraph, command, tmp_path):
    (tmp_path / "town hall.txt").write_text("\n".join(LINES), encoding="utf-8")
    analyse = ["debate", "analyse", "town hall.txt", "--method", "lexical", "--themes", 2]

    shown = command(lexigraph, *analyse, "--report", "r.html", cwd=tmp_path)
    assert LINES[0] in shown.stdout
    assert not {"\x1b", "\x9b"} & set(shown.stdout)
    assert "Stored as 'town hall' (en, lexical): 4 added." in shown.stderr
    assert LINES[2] in (tmp_path / "r.html").read_text(encoding="utf-8")

    result = json.loads(command(lexigraph, *analyse, "--json", cwd=tmp_path).stdout)
    assert [c["text"] for c in result["contributions"]] == LINES
    assert [c["similar"][0]["id"] for c in result["contributions"]] == ["2", "1", "4", "3"]
    assert sorted(sorted(t["members"]) for t in result["themes"]) == [["1", "2"], ["3", "4"]]

    assert "town hall" in command(lexigraph, "debate", "list").stdout
    assert command(lexigraph, "debate", "remove", "town hall").returncode == 0
    assert "town hall" not in [debate.name for debate in lexigraph.debates.list()]


def test_a_truncated_file_gets_one_line(lexigraph, command, tmp_path):
    (tmp_path / "cut.csv").write_text('id,text\n1,Fine\n2,"Cut in the')
    done = command(lexigraph, "debate", "analyse", "cut.csv", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("error: cut.csv, line 3: the file ends inside a quoted cell")
    assert done.stderr.count("\n") == 1
