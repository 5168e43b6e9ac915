import json
import shutil
import subprocess
import sys

import pytest

from tests.support import FIXTURES


def test_help_loads_nothing_heavy():
    script = "import sys, lexigraph.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "neo4j", "fastapi", "pydantic", "duckdb", "regex"} & set(loaded)


def test_a_source_is_imported_listed_and_removed(empty, command, tmp_path):
    dump = shutil.copy(FIXTURES / "jeuxdemots.txt", tmp_path / "réseau [v2].txt")

    report = json.loads(command(empty, "import", "jeuxdemots", dump, "--json").stdout)
    assert (report["rejected"], report["relations"] > 80) == (0, True)
    assert "CC0" in command(empty, "sources", "list").stdout
    assert command(empty, "sources", "remove", "jeuxdemots").returncode == 0
    assert json.loads(command(empty, "sources", "list", "--json").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "jeuxdemots", "missing.txt"], "missing.txt: no such file"),
        (["import", "jeuxdemots", sys.executable], sys.executable),
        (["import", "yaml", "x"], "'yaml' is not a format"),
        (["import", "relations"], "give the file"),
        (["sources", "remove", "nothing"], "no source is named 'nothing'"),
        (["demo", "--lang", "de"], "choose en or fr"),
    ],
)
def test_a_fault_exits_1_with_one_line(lexigraph, command, arguments, cause):
    run = command(lexigraph, *arguments)
    [line] = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in line


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_demo_shows_themes_an_explanation_and_where_to_look(lexigraph, command, lang):
    run = command(lexigraph, "demo", "--lang", lang)
    lexigraph.debates.remove(f"demo-{lang}")

    report = lexigraph.settings.home / "reports" / f"demo-{lang}.html"
    for expected in ("Themes", "   4. ", "Score 0.", str(report), lexigraph.status().browser_url):
        assert expected in run.stdout
    assert f'lang="{lang}"' in report.read_text(encoding="utf-8")
