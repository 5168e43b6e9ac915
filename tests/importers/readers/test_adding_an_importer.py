import re
from pathlib import Path

import pytest

from lexigraph import InputError
from lexigraph.importers.formats import FORMATS, Format
from tests.importers.readers.support import write
from tests.support import relationships

DOCS = Path(__file__).resolve().parents[3] / "docs"


def test_the_example_of_the_docs_imports_its_sample(empty, tmp_path, monkeypatch):
    page = (DOCS / "adding-an-importer.md").read_text(encoding="utf-8")
    sample, code = re.findall(r"```\w+\n(.*?)```", page, re.S)
    exec(code, module := {})
    monkeypatch.setitem(FORMATS, "mythes", Format(module["read"]))

    report = empty.import_source("mythes", write(tmp_path / "th.dat", sample + "oops\n"))

    assert [row[1:3] for row in relationships(empty)] == [
        ("IS_A", "vehicle"),
        *(("SYNONYM", word) for word in ("automobile", "motorcar", "railcar")),
    ]
    assert [rejection.line for rejection in report.rejected_lines] == [5]
    with pytest.raises(InputError, match="not a MyThes thesaurus"):
        empty.import_source("mythes", write(tmp_path / "other.dat", "hello"))
