import csv
import gzip
import io
import json
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.files import InputFile
from lexigraph.tables import open_table

EXPECTED = ["id", "text", "author"]
CLEAN = [
    {"id": "1", "text": "Oui, bien sûr ; c'est déjà prévu"},
    {"id": "2", "text": 'Un "vrai" débat'},
]
FIRST = CLEAN[0]["text"]


def in_memory(data, name="t.csv"):
    data = data.encode() if isinstance(data, str) else data
    return InputFile(name, len(data), lambda: io.BytesIO(data))


def read(data, name="t.csv", **options):
    with open_table(in_memory(data, name), EXPECTED, **options) as table:
        return list(table.rows)


def cells(data, name="t.csv", **options):
    return [dict(row.cells) for row in read(data, name, **options)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


USUAL = f'id,text\n1,"{FIRST}"\n2,"Un ""vrai"" débat"\n'


@pytest.mark.parametrize(
    "data",
    [
        USUAL,
        USUAL.replace("\n", "\r\n"),
        USUAL.replace("\n", "\r"),
        USUAL.rstrip(),
        USUAL.encode("utf-8-sig"),
        USUAL.encode("utf-16"),
        USUAL.encode("cp1252"),
        gzip.compress(USUAL.encode()),
        "sep=,\n" + USUAL,
        "Export du débat, mars\n\n" + USUAL,
        "Exported by,Anna\n\n" + USUAL,
        "\n,\n" + USUAL.replace("\n", "\n\n,\n"),
        USUAL.replace("\n2", "\nid,text\n2"),
        f'id\ttext\n1\t{FIRST}\n2\tUn "vrai" débat\n',
        f'id|text\n1|{FIRST}\n2|Un "vrai" débat\n',
        f'id;text\n1;"{FIRST}"\n2;Un "vrai" débat;;\n',
        f'id, text\n1, "{FIRST}"\n2, "Un ""vrai"" débat"\n',
        f'id,text\n1,"{FIRST}"\n2,"Un \\"vrai\\" débat"\n',
        f'id,text\n1,{FIRST}\n2,Un "vrai" débat\n',
        "'id','text'\n'1','Oui, bien sûr ; c''est déjà prévu'\n'2','Un \"vrai\" débat'\n",
        f'id,text\n"1,""{FIRST}"""\n2,Un "vrai" débat\n',
        f'"id,text"\n"1,""{FIRST}"""\n"2,Un ""vrai"" débat"\n',
        "\n".join(map(json.dumps, CLEAN)),
        json.dumps(CLEAN),
        json.dumps({"total": 2, "comments": CLEAN}, indent=2),
        workbook(
            notes=[["read me"]],
            data=[["Title"], [], ["id", "text"], [1, FIRST], [2, CLEAN[1]["text"]]],
        ),
    ],
    ids=lambda data: ascii(data[:24]),
)
def test_a_table_as_people_save_it_gives_the_clean_rows(data):
    assert cells(data) == CLEAN


def test_rows_carry_the_line_on_which_they_start_and_keep_their_line_breaks():
    rows = read('Title\n\nid,text\n1,"a\r\nb"\n\n2,c\n')
    assert [(row.line, row.text("text")) for row in rows] == [(4, "a\r\nb"), (7, "c")]
    assert [row.line for row in read('[\n{"a": 1},\n\n{"a": 2}]', "t.json")] == [2, 4]
    assert [row.line for row in read(workbook(s=[[], ["id", "text"], [], [1, "a"]]))] == [4]


def test_names_are_distinct_and_found_in_any_case():
    with open_table(in_memory("ID, Créé_le ,text,text,\n1,2,a,b,c\n"), EXPECTED) as table:
        assert table.columns == ("ID", "Créé_le", "text", "text (2)", "column 5")
        assert (table.find("id"), table.find("x", "cree-le"), table.find("x")) == (
            "ID",
            "Créé_le",
            None,
        )


@pytest.mark.parametrize("name", ["t.txt", "t.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Yes, of course", "No, never", "Well, perhaps"],
        ['"Free" is not free', "It costs 1,000 euros; too much"],
        ["[Edited] I agree", "{sic} so do I"],
        ["oui"],
        ["Text, you say? Not at all", "Yes, I know", "No, never"],
        ["我支持，这个", "我反对,那个"],
    ],
)
def test_plain_lines_are_one_column_without_a_header(lines, name):
    assert cells("\n".join(lines), name) == [{"column 1": line} for line in lines]


def test_a_text_file_needs_more_than_commas_to_be_a_table():
    lines = ["Oui,mais pas trop", "Non,jamais de la vie", "Bof,il faut voir"]
    assert cells("\n".join(lines), "t.txt") == [{"column 1": line} for line in lines]
    assert cells(USUAL, "t.txt") == CLEAN


def test_a_nameless_index_a_lone_question_and_a_footer():
    assert cells(",text\n0,a\n") == [{"column 1": "0", "text": "a"}]
    assert cells("Why not?\nToo far\nNo time\n") == [
        {"Why not?": "Too far"},
        {"Why not?": "No time"},
    ]
    assert cells(USUAL + "\nExported today")[:2] == CLEAN


def test_a_table_without_a_header_keeps_its_first_row():
    assert [row.text("column 2") for row in read("1;More buses\n2;More trees\n")] == [
        "More buses",
        "More trees",
    ]
    assert len(read("cat,is_a,animal\ndog,is_a,animal\n")) == 2


def test_unknown_names_are_still_a_header():
    assert cells("Q1;Why?\n3;It is too far to walk.\n4;No time.\n")[0] == {
        "Q1": "3",
        "Why?": "It is too far to walk.",
    }


def test_short_rows_read_as_empty_and_long_ones_are_handed_over():
    rejected = []
    rows = read(
        "id,text,author\n1,a\n2,b,c,d\n3,e,f\n", reject=lambda line, _: rejected.append(line)
    )
    assert [row.text("author") for row in rows] == ["", "f"]
    assert rejected == [3]
    assert cells('text,author\n"Yes, of course"\nNo,Al\n')[0] == {"text": "Yes, of course"}


def test_a_sheet_gives_figures_and_dates_as_text_and_can_be_chosen():
    data = workbook(
        a=[["id", "text"], [1, "long enough"]], b=[["id", "when"], [2.0, datetime(2025, 3, 1, 9)]]
    )
    assert cells(data, sheet="B") == [{"id": "2", "when": "2025-03-01T09:00:00"}]
    with pytest.raises(InputError, match="no sheet 'c'; it has 'a', 'b'"):
        read(data, sheet="c")


def test_json_keeps_lists_and_flattens_objects():
    data = '{"Text": "a", "by": {"name": "A"}, "tags": ["x"]}\n{"text": "b", "n": NaN}\n'
    assert cells(data) == [{"Text": "a", "by/name": "A", "tags": ["x"]}, {"Text": "b", "n": None}]
    assert cells('{"id": 1, "of": [{"a": 2}]}', "t.jsonl") == [{"id": 1, "of": [{"a": 2}]}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('id,text\n1,a\n2,"cut, in the\nmid', "line 3: the file ends inside a quoted cell"),
        ('id,text\n1,"cut', "line 2: the file ends inside a quoted cell"),
        ('text\n"a, b"\n"cut', "line 3: the file ends inside a quoted cell"),
        ('id,text\n1,"open\n2,"b, c"\n3,"d"\n', "line 2: a quote is not closed"),
        ("id,text,author\n1,a,b\n2,cu", "line 3: the file ends after 2 of 3 cells"),
        ("id,text\n1,a\n2,1,000 euros\n", "line 3: 3 cells for 2 columns"),
        ('{"text": "a"}\n{"text": "b', "line 2: not valid JSON, or truncated"),
        ('[{"text": "a"},\n{"text": "b"}', "line 2: not valid JSON, or truncated"),
        ('{"a":' * 5000, "nested too deeply"),
        (gzip.compress(USUAL.encode())[:-12], "truncated or damaged"),
        (workbook(s=[["a"]])[:900], "not a spreadsheet, or truncated"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("%PDF-1.7\n", "a PDF document"),
        ("", "the file is empty"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_damaged_file_gets_one_line(data, message):
    with pytest.raises(InputError, match=f"^t.csv.*{message}") as caught:
        read(data)
    assert "\n" not in str(caught.value)


def test_a_file_cut_inside_a_letter_is_not_read_as_another_encoding():
    with pytest.raises(InputError, match="truncated"):
        read((USUAL * 5 + "3,dé").encode()[:-1])


TEXTS = st.text(st.sampled_from("ab é,;|\t\"'\\\r\n"), min_size=1, max_size=12).filter(str.strip)


@given(
    st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.booleans(),
)
def test_what_a_csv_writer_wrote_is_read_back(rows, separator, quote_all):
    stream = io.StringIO(newline="")
    writer = csv.writer(stream, delimiter=separator, quoting=int(quote_all))
    writer.writerows([("text", "author"), *rows])
    assert [tuple(row.values()) for row in cells(stream.getvalue(), encoding="utf-8")] == rows


@given(
    st.binary(max_size=60) | st.text('[]{}",:;\n\\ a1', max_size=30),
    st.sampled_from(["t.csv", "t.txt", "t.json"]),
)
def test_any_bytes_give_rows_or_a_message(data, name):
    try:
        found = [row.line for row in read(data, name)]
    except InputError as error:
        found = str(error)
    assert found.startswith(name) if isinstance(found, str) else found == sorted(found)
