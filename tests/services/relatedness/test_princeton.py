"""Published values on WordNet 3.0 with the counts of the Brown corpus.

A value depends only on what is above its synsets, and on the depth of the deepest noun. So only
that part of Princeton's files is imported.
"""

import lzma
import math
import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from lexigraph.importers.readers.wordnet import wordnets

CLASSIC = ["path", "wup", "lch", "res", "jcn", "lin"]
WORDS = {
    "noun": ["dog", "cat", "basenji", "policeman", "chef", "rock_hind"],
    "verb": ["buy", "restrain"],
    "adj": ["good"],
}


def write_ancestors(jar, folder):
    """Gives the synsets that were kept, as a file of counts names them."""
    members = {Path(name).name: name for name in jar.namelist()}
    kept = set()
    for part, words in WORDS.items():
        index, data = (
            jar.read(members[f"{kind}.{part}"]).decode().splitlines(keepends=True)
            for kind in ("index", "data")
        )
        entries = {line.partition(" ")[0]: line for line in index}
        synsets = {line[:8]: line for line in data}
        offsets = [offset for word in words for offset in re.findall(r"\d{8}", entries[word])]
        for offset in offsets:
            offsets += set(re.findall(r"@i? (\d{8})", synsets[offset])).difference(offsets)
        lines = [synsets[offset] for offset in sorted(set(offsets))]
        named = {word.partition("(")[0].lower() for line in lines for word in line.split()}
        licence = [line for line in data if line.startswith(" ")]
        (folder / f"data.{part}").write_text("".join(licence + lines))
        (folder / f"index.{part}").write_text("".join(entries.get(word, "") for word in named))
        kept |= {f"{int(offset)}{part[0]}" for offset in offsets}
    return kept


@pytest.fixture
def princeton(empty, shared_data, tmp_path):
    with ZipFile(wordnets.download(empty.settings)[0]) as jar:
        kept = write_ancestors(jar, tmp_path)
    empty.import_source("wordnet", tmp_path)
    with lzma.open(shared_data / "wordnet" / "ic-brown.dat.xz", "rt") as counts:
        lines = [line for line in counts if line.split()[0] in kept]
    (tmp_path / "ic-brown.dat").write_text("".join(lines))
    empty.import_source("wordnet-ic", tmp_path / "ic-brown.dat")
    return empty


def test_published_values(princeton):
    def score(a, b, measure):
        return princeton.relatedness.score(a, b, "en", measure)

    values = {"lch": 2.028148, "wup": 0.857143, "jcn": 0.449776, "lin": 0.876801, "res": 7.911667}
    found = {measure: score("dog.n.01", "cat.n.01", measure) for measure in values}
    assert found == pytest.approx(values, abs=1e-6)
    for synset in ("entity.n.01", "dog.n.01", "good.a.01", "restrain.v.01"):
        assert score(synset, synset, "wup") == score(synset, synset, "lin") == 1
        assert score(synset, synset, "jcn") == 1e6
    for measure in CLASSIC:
        assert score("cat.n.01", "buy.v.01", measure) == score("buy.v.01", "cat.n.01", measure)
        assert 0 < score("dog.n.01", "basenji.n.01", measure) < math.inf  # its count is zero
    explained = princeton.relatedness.explain("policeman.n.01", "chef.n.01", measure="wup")
    assert explained.ancestor == "person.n.01"
