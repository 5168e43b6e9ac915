import lzma
import shutil
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import InputError
from lexigraph.importers.readers.wordnet import wordnets
from lexigraph.settings import Settings
from tests.importers.readers.support import first_record, read, write
from tests.support import FIXTURES, cypher

WORDNET = FIXTURES / "wordnet"
DEBIAN = Path("/usr/share/wordnet")
WORDS = st.text("abcB'\"&<é-", min_size=1, max_size=3)
# Each synset is some words and a choice of parent.
TAXONOMIES = st.lists(
    st.tuples(st.lists(WORDS, min_size=1, max_size=3, unique_by=str.lower), st.integers(0, 9)),
    min_size=1,
    max_size=8,
)


def princeton_files(folder, synsets):
    data, index = ["  1 WordNet 3.0"], {}
    for offset, (words, parent) in enumerate(synsets):
        listed = " ".join(f"{word} 0" for word in words)
        pointer = f"001 @ {parent % len(synsets):08} n 0000"
        data.append(f"{offset:08} 03 n {len(words):02x} {listed} {pointer} | gloss {offset}")
        for word in words:
            index.setdefault(word.lower(), []).append(f"{offset:08}")
    write(folder / "data.noun", "\n".join(data))
    lines = (f"{word} n {len(at)} 1 @ {len(at)} 0 {' '.join(at)}" for word, at in index.items())
    return write(folder / "index.noun", "\n".join(lines)).parent


def lexicon(body, attributes='id="t" language="en"', tag="Lexicon"):
    return f"<LexicalResource>\n<{tag} {attributes}>\n{body}\n</{tag}></LexicalResource>"


def lmf_file(folder, synsets):
    entries, lines = {}, []
    for n, (words, parent) in enumerate(synsets):
        for word in words:
            senses = entries.setdefault(word, [])
            senses.append(f'<Sense id={quoteattr(f"{word}-{n}")} synset="t-{n}"/>')
        lines.append(
            f'<Synset id="t-{n}" partOfSpeech="n"><Definition>gloss {n}</Definition>'
            f'<SynsetRelation relType="hypernym" target="t-{parent % len(synsets)}"/></Synset>'
        )
    for word, senses in entries.items():
        lemma = f"<Lemma writtenForm={quoteattr(word)}/>"
        lines.insert(
            0, f"<LexicalEntry id={quoteattr(word)}>{lemma}{''.join(senses)}</LexicalEntry>"
        )
    return write(folder / "lexicon.xml", lexicon("\n".join(lines)))


@pytest.mark.parametrize("form", [princeton_files, lmf_file])
@given(TAXONOMIES)
def test_both_forms_keep_every_synset_word_and_parent(tmp_path_factory, form, synsets):
    result = read("wordnet", form(tmp_path_factory.getbasetemp() / form.__name__, synsets))

    number = {key: int(n.gloss.split()[1]) for key, n in result.nodes.items() if "/" in key}
    assert sorted(number.values()) == list(range(len(synsets)))
    assert {(term, number[synset]) for term, synset in result.links("HAS_SENSE")} == {
        (f"en:{word}", n) for n, (words, _) in enumerate(synsets) for word in words
    }
    parents = {(n, parent % len(synsets)) for n, (_, parent) in enumerate(synsets)}
    assert {(number[a], number[b]) for a, b in result.links("IS_A")} == {
        (a, b) for a, b in parents if a != b
    }
    assert not result.rejected


def test_princeton_s_files_give_names_pointers_and_forms():
    result = read("wordnet", WORDNET)

    assert result.nodes["wn30/car.n.02"].code == "00000731-n"
    assert result.nodes["wn30/huge.s.01"].pos == "a"
    assert "en:enormous" in result.nodes
    assert ("wn30/buy.v.01", "wn30/get.v.01") in result.links("IS_A")
    assert ("wn30/car.n.02", "wn30/train.n.01") in result.links("PART_OF")
    assert result.links("ANTONYM") == {("en:buy", "en:sell"), ("en:big", "en:small")}
    assert ("en:bought", "en:buy") in result.links("LEMMA")
    assert not result.links("HAS_KIND")
    assert not result.rejected
    first, second = (result.weights["en:car", "HAS_SENSE", f"wn30/car.n.0{n}"] for n in (1, 2))
    assert first > second


def test_a_damaged_synset_is_rejected_with_the_pointers_to_it(tmp_path):
    folder = shutil.copytree(WORDNET, tmp_path / "dict")
    verbs = folder / "data.verb"
    verbs.write_text(verbs.read_text().replace("v 01 sell 0", "v zz sell 0"))

    assert read("wordnet", folder).rejected == [4, 3]
    (folder / "index.verb").unlink()
    with pytest.raises(InputError, match=r"index\.verb is missing"):
        first_record("wordnet", folder)


def test_debian_s_offsets_become_princeton_s(tmp_path):
    verbs = {"00613018": "leave", "00613036": "forget", "00614075": "abandon", "02422967": "quench"}
    data = (f"{offset} 31 v 01 {word} 0 000 01 + 08 00 | x" for offset, word in verbs.items())
    write(tmp_path / "data.verb", "\n".join(["  1 WordNet 3.0", *data]))
    write(tmp_path / "index.verb", "\n".join(f"{w} v 1 0 1 0 {at}" for at, w in verbs.items()))

    nodes = read("wordnet", tmp_path).nodes

    codes = [nodes[f"wn30/{word}.v.01"].code for word in ("forget", "abandon", "quench")]
    assert codes == ["00613018-v", "00614057-v", "02422967-v"]


@pytest.fixture(scope="module")
def princeton(shared_data):
    return read("wordnet", *wordnets.download(Settings.from_environment()))


def test_wordnet_3_0_is_whole_and_its_codes_are_those_of_its_sense_keys(princeton, shared_data):
    assert sum(key.startswith("wn30/") for key in princeton.nodes) == 117_659
    assert princeton.nodes["wn30/dog.n.01"].code == "02084071-n"
    assert not princeton.rejected
    senses = {(term.lower(), princeton.nodes[s].code) for term, s in princeton.links("HAS_SENSE")}
    with lzma.open(shared_data / "wordnet" / "index.sense-verbs-3.0.xz", "rt") as index:
        for key, offset, *_ in map(str.split, index):
            assert (f"en:{key.partition('%')[0].replace('_', ' ')}", f"{offset}-v") in senses


@pytest.mark.skipif(not DEBIAN.is_dir(), reason="needs Debian's wordnet-base")
def test_debian_s_wordnet_has_princeton_s_codes(princeton):
    def codes(result):
        return {key: node.code for key, node in result.nodes.items() if key.startswith("wn30/")}

    assert codes(read("wordnet", DEBIAN)) == codes(princeton)


def test_an_extension_joins_its_base_and_faults_are_listed(tmp_path):
    base = """<LexicalEntry id="e"><Lemma writtenForm="mouse"/><Form writtenForm="mice"/>
        <Sense id="s1" synset="t-1" n="2"/><Sense id="s2" synset="t-2" n="1"/></LexicalEntry>
        <Synset id="t-1" partOfSpeech="n"/><Synset id="t-2" partOfSpeech="n"/>"""
    extension = """<ExternalSynset id="t-2"><SynsetRelation relType="hyponym" target="x-1"/>
        <SynsetRelation relType="other" dc:type="`hunted` by" target="x-1"/>
        <SynsetRelation relType="hypernym" target="gone"/>
        <SynsetRelation target="x-1"/></ExternalSynset><Synset id="x-1" partOfSpeech="n"/>"""
    write(tmp_path / "a.xml", lexicon(extension, 'id="x" language="en"', "LexiconExtension"))
    write(tmp_path / "b.xml", lexicon(base))

    result = read("wordnet", tmp_path)

    assert result.nodes["t/mouse.n.01"].code == "2"
    assert result.links("IS_A") == {("x/1", "t/mouse.n.01")}
    assert result.links("HUNTED_BY") == {("t/mouse.n.01", "x/1")}
    assert result.links("LEMMA") == {("en:mice", "en:mouse")}
    assert sorted(result.rejected) == [5, 6]


def test_a_truncated_lexicon_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 4: truncated or malformed XML"):
        first_record("wordnet", write(tmp_path / "cut.xml", lexicon("")[:-9]))


@pytest.mark.parametrize(("version", "synsets"), [("1.0", 12), ("1.1", 5), ("1.4", 3)])
def test_real_lexicons_of_each_version(shared_data, version, synsets):
    result = read("wordnet", shared_data / "wordnet" / f"mini-lmf-{version}.xml")
    assert sum("/" in key for key in result.nodes) == synsets


def test_omw_files_add_words_to_the_stored_synsets(empty, tmp_path):
    lines = ["# Mots\tfra\thttp://example.org\tCC0", "00000586-n\tfra:lemma\t\tvoiture\ta remark"]
    lines += ["00000586-n\tfra:def\t0\tun véhicule", "99999999-n\tfra:lemma\trien", "oops"]
    french = write(tmp_path / "wn-data-fra.tab", "\r\n".join(lines))
    chinese = write(tmp_path / "wn-data-cmn.tab", "00000161-s\tcmn:lemma\t巨大+的\n")
    with pytest.raises(InputError, match="import wordnet` first"):
        empty.import_source("omw", french)
    assert not empty.sources.list()
    empty.import_source("wordnet", WORDNET)

    report = empty.import_source("omw", french)
    empty.import_source("omw", chinese)

    assert [rejection.line for rejection in report.rejected_lines] == [4, 5]
    query = "MATCH (t)-[r]->(s) WHERE t.lang <> 'en' RETURN t.lang, t.name, s.name, r.source"
    assert {*cypher(empty, query)} == {
        ("fr", "voiture", "car.n.01", "omw-fra"),
        ("zh", "巨大的", "huge.s.01", "omw-cmn"),
        ("zh", "巨大", "huge.s.01", "omw-cmn"),
    }


def test_information_content_tables_live_side_by_side(empty, tmp_path):
    empty.import_source("wordnet", WORDNET)
    text = "wnver::x\n65n 90 ROOT\n586n 2.5\n158v 0\n7n 1\n264n -3\n"

    for name in ("ic-brown", "ic-semcor", "ic-brown"):
        report = empty.import_source("wordnet-ic", write(tmp_path / f"{name}.dat", text))

    table = "wn30/entity.n.01\t90\tROOT\nwn30/car.n.01\t2.5\nwn30/buy.v.01\t0"
    query = "MATCH (a:Attachment {kind: 'information-content'}) RETURN a.of, a.text ORDER BY a.of"
    assert cypher(empty, query) == [("ic-brown", table), ("ic-semcor", table)]
    assert (report.source, report.rejected) == ("wordnet-ic-brown", 2)
    with pytest.raises(InputError, match="most of its synsets"):
        empty.import_source("wordnet-ic", write(tmp_path / "ic-other.dat", "1n 5\n2n 5\n65n 1\n"))
