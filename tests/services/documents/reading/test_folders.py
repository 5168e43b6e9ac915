import csv
import json
import os
import random
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph import limits
from lexigraph.errors import InputError
from lexigraph.services.documents.reading.folders import read_documents
from lexigraph.services.documents.reading.options import ReadOptions
from lexigraph.services.documents.reading.rows import read_pairs
from lexigraph.services.documents.reading.web import read_page
from lexigraph.services.documents.records import Batch, Document

CHINESE = "中国人民银行今天宣布，从下个月起上调存款利率，以抑制物价上涨。市场人士早有预料。"
TRADITIONAL = (
    "中央銀行今天宣布，從下個月起調高存款利率，以抑制物價上漲。市場人士認為，這一決定早在意料之中。"
)
FRENCH = "Le marché européen a été très agité cet été, déclare la présidente. Les taux sont élevés."
PAGE = """<!doctype html><html><head><meta charset="gb2312"><title>Rates rise - The Post</title>
<meta property="article:published_time" content="2024-03-21"><script>var a = "<p>no</p>"</script>
</head><body><nav>Home</nav><ul><li><a>News</a><li><a>Sport</a><li><a>Weather</a></ul>
<article><h1>Rates rise</h1><p>The <b>cent</b>ral bank &amp; its
 critics.</p><p>央行<br>加息</p></article><p>Related</p><footer>Legal notice</footer>"""
WORD = """<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>
<w:r><w:t>Ra</w:t></w:r><w:r><w:t xml:space="preserve">tes </w:t></w:r>
<w:del><w:r><w:delText>fall</w:delText></w:r></w:del><w:ins><w:r><w:t>rise</w:t></w:r></w:ins></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:instrText>PAGE</w:instrText><w:t>A</w:t><w:tab/><w:t>cell</w:t></w:r>
</w:p></w:tc></w:tr></w:tbl></w:body></w:document>"""
ABOUT = "<c><dc:title>Memo</dc:title><dcterms:created>2024-03-21</dcterms:created></c>"


@pytest.fixture
def read(tmp_path):
    def read(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_documents([tmp_path], ReadOptions(**options))

    return read


def causes(batch):
    return {notice.place.rpartition("/")[2]: notice.cause for notice in batch.skipped}


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, encoding) for encoding in ("gbk", "utf-8", "utf-8-sig", "utf-16")),
        *((FRENCH, encoding) for encoding in ("cp1252", "utf-16-le")),
        (TRADITIONAL, "big5"),
        (CHINESE + "\0" * 4000, "gbk"),
    ],
)
def test_encodings(read, text, encoding):
    assert read({"a.txt": text.encode(encoding)}).documents[0].text == text


@pytest.mark.parametrize(
    ("text", "encoding"), [(CHINESE, "gbk"), (CHINESE, "utf-8"), (FRENCH, "utf-8")]
)
def test_an_invalid_byte_never_gives_nonsense(read, text, encoding):
    files = {"a.txt": text.encode(encoding) + b"\xff" + text.encode(encoding)}
    assert "--encoding" in causes(read(files))["a.txt"]
    assert read(files, encoding=encoding).documents[0].text == f"{text}\ufffd{text}"


def test_a_file_in_another_encoding_than_the_given_one_is_skipped(read):
    batch = read({"a.txt": CHINESE.encode("gbk"), "b.txt": CHINESE}, encoding="utf-8")
    assert causes(batch) == {"a.txt": "not utf-8 text"}


@pytest.mark.parametrize(("text", "encoding"), [(CHINESE, "gbk"), (FRENCH, "cp1252")])
def test_utf_8_files_survive_the_encoding_given_for_their_folder(read, text, encoding):
    batch = read({"a.txt": text.encode(encoding), "b.txt": text}, encoding=encoding)
    assert [document.text for document in batch.documents] == [text, text]


def test_real_gbk_files(shared_data):
    folder = shared_data / "documents" / "gbk"
    batch = read_documents([folder])
    assert list(causes(batch)) == ["military_82.TXT"]
    for document in batch.documents:
        codec = "utf-8" if document.id == "C000007_9.txt" else "gb18030"
        assert document.text == (folder / document.id).read_bytes().decode(codec).lstrip("\ufeff")


def test_what_is_no_document_is_skipped_and_named(read, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    bad = {
        **{"empty.txt": "", "blank.txt": " \n", "nul.txt": b"\0" * 99, "signs.txt": "*** ---"},
        **{"noise.bin": random.Random(0).randbytes(5000), "scan.pdf": "%PDF-1.7 words"},
        **{"cut.docx": b"PK\x03\x04", "cut.zip": b"PK\x03\x04", "cut.csv": 'id,text\n1,"Half'},
        **{"empty.csv": "", "empty.html": "<html></html>", "site.js": "let words"},
        "deep.html": "<font>word " * 3000,
        "long.txt": "a " * limits.DOCUMENT.most,
    }
    batch = read(bad | {"sport/final.txt": FRENCH, ".hidden": FRENCH})
    assert causes(batch).keys() == {*bad, "gone.txt"}
    assert [(d.id, d.fields) for d in batch.documents] == [("sport/final.txt", {"folder": "sport"})]


def test_a_folder_that_cannot_be_listed_is_named(read, tmp_path):
    (closed := tmp_path / "closed").mkdir(0)
    if os.access(closed, os.R_OK):
        pytest.skip("this user can read any folder")
    skipped = causes(read({}))
    closed.rmdir()
    assert skipped == {"closed": "no permission to read this folder"}


def test_a_table_named_by_itself_must_be_sound(tmp_path):
    (path := tmp_path / "cut.csv").write_text('id,text\n1,Whole\n2,"Half')
    with pytest.raises(InputError, match=r"cut\.csv, line 3"):
        read_documents([path])
    with pytest.raises(InputError, match="no such file"):
        read_documents([tmp_path / "typo"])


def test_a_page_gives_its_article(read):
    [page] = read({"a.html": PAGE.encode("gbk")}).documents
    assert (page.title, page.date) == ("Rates rise", "2024-03-21")
    assert page.text == "Rates rise\n\nThe central bank & its critics.\n\n央行\n\n加息"


def test_a_word_file_gives_its_final_text(read, tmp_path):
    zipped(tmp_path / "a.docx", {"word/document.xml": WORD, "docProps/core.xml": ABOUT})
    zipped(tmp_path / "b.docx", {"word/document.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d>&a;</d>'})
    batch = read({})
    [memo] = batch.documents
    assert (memo.text, memo.title, memo.date) == ("Rates rise\n\nA cell", "Memo", "2024-03-21")
    assert "entity" in causes(batch)["b.docx"]


def test_an_archive_is_read_like_a_folder(read, tmp_path):
    zipped(tmp_path / "all.zip", {"a.txt": FRENCH, "b.md": "# Title\n\nBody"})
    found = [(d.id, d.title) for d in read({}).documents]
    assert found == [("all.zip/a.txt", None), ("all.zip/b.md", "Title")]


def test_a_member_with_a_password_is_skipped(read, tmp_path):
    zipped(tmp_path / "all.zip", {"a.txt": FRENCH})
    data = bytearray((tmp_path / "all.zip").read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in causes(read({"all.zip": data}))["a.txt"]


def test_one_document_a_line(read):
    found = read({"a.txt": "Rates rise\r\n\r\nRates fall\r\n"}, by_line=True).documents
    assert [(d.id, d.text) for d in found] == [("a.txt:1", "Rates rise"), ("a.txt:3", "Rates fall")]


def test_tables_keep_title_date_and_other_fields(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["编号", "标题", "正文", "发布时间", "来源"])
    book.active.append([3, "加息", CHINESE, "2024年3月21日", "晨报"])
    book.save(tmp_path / "c.xlsx")
    row = {"id": 2, "headline": "Taux", "content": FRENCH, "summary": FRENCH[:50], "tags": ["a"]}
    table = f"id;titre;texte;date;rubrique\n1;Taux;{FRENCH};21/03/2024;éco\n"
    batch = read({"a.csv": table.encode("cp1252"), "b.jsonl": json.dumps(row) + "\n{cut\n"})
    assert [(d.id, d.title, d.text, d.date, d.fields) for d in batch.documents] == [
        ("1", "Taux", FRENCH, "2024-03-21", {"rubrique": "éco"}),
        ("2", "Taux", FRENCH, None, {"summary": FRENCH[:50], "tags": ["a"]}),
        ("3", "加息", CHINESE, "2024-03-21", {"来源": "晨报"}),
    ]
    assert list(causes(batch)) == ["b.jsonl, line 2"]


def test_a_json_article_is_not_its_comments_and_may_list_its_paragraphs(read):
    article = {"id": "a", "body": ["Rates rise.", "Shares fall."], "comments": [{"text": "Good"}]}
    feed = {"status": "ok", "articles": [{"id": "b", "text": "Rates fall."}]}
    found = read({"a.json": json.dumps(article, indent=1), "b.json": json.dumps(feed)}).documents
    assert [(d.id, d.text, d.fields) for d in found] == [
        ("a", "Rates rise.\n\nShares fall.", {"comments": [{"text": "Good"}]}),
        ("b", "Rates fall.", {}),
    ]


def test_dates_are_never_guessed(read):
    files = {"a.csv": "text,date\nRates rise,01/02/2024\nRates fall,spring\n"}
    assert "--day-first" in causes(read(files))["a.csv"]
    batch = read(files, day_first=True)
    assert [(d.date, d.fields) for d in batch.documents] == [
        ("2024-02-01", {}),
        (None, {"date": "spring"}),
    ]
    assert "'spring' is not a date" in batch.warnings[0].cause


def test_repeated_ids_lose_nothing(read):
    rows = "1,Rates rise\n1,Rates rise\n1,Rates fall\n1~2,Rates stay\n1,Rates fall\n"
    batch = read({"a.csv": f"id,text\n{rows}"})
    found = [(d.id, d.text) for d in batch.documents]
    assert found == [("1", "Rates rise"), ("1~3", "Rates fall"), ("1~2", "Rates stay")]
    assert list(causes(batch)) == ["a.csv, line 3", "a.csv, line 6"]
    assert "kept as '1~3'" in batch.warnings[0].cause


def test_labelled_pairs(tmp_path):
    (path := tmp_path / "pairs.csv").write_text("text1;text2;similar\na;b;1\nc;d;FAUX\n", "utf-8")
    found = read_pairs(path, ReadOptions())
    assert (found.pairs, found.similar) == ([("a", "b"), ("c", "d")], [True, False])
    path.write_text("text1,text2,similar\na,b,0.5\n")
    with pytest.raises(InputError, match="line 2: similar must be 1 or 0"):
        read_pairs(path, ReadOptions())


@given(
    st.lists(st.tuples(st.sampled_from(["", "a", "a~2", "b"]), st.sampled_from(["x", "y", " "])))
)
def test_each_document_is_kept_under_its_own_id_or_named(rows):
    batch = Batch.of(Document(text, id_) for id_, text in rows)
    assert len({d.id for d in batch.documents}) + len(batch.skipped) == len(rows)
    assert {d.text for d in batch.documents} == {text for _, text in rows} - {" "}


@given(
    st.lists(st.text(st.characters(codec="utf-8")).map("Rates {}.".format), min_size=1, max_size=4)
)
def test_cells_come_back_as_written(tmp_path_factory, texts):
    path = tmp_path_factory.mktemp("table") / "a.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    assert [
        d.text for d in read_documents([path], ReadOptions(encoding="utf-8")).documents
    ] == texts


@given(
    st.binary(max_size=300), st.sampled_from(["txt", "html", "docx", "csv", "jsonl", "xlsx", "gz"])
)
def test_any_bytes_are_read_or_named(tmp_path_factory, data, suffix):
    folder = tmp_path_factory.mktemp("noise")
    (folder / f"a.{suffix}").write_bytes(data)
    batch = read_documents([folder])
    assert batch.documents or batch.skipped


@given(
    st.lists(st.sampled_from(["<p>", "</p>", "<div>", "</div>", "<b>", "<td>", "<br>", "word "]))
)
def test_broken_markup_keeps_every_word(pieces):
    assert read_page("<body>" + "".join(pieces)).text.count("word") == pieces.count("word ")
