import codecs
import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigraph.errors import InputError
from lexigraph.services.quizzes.formats import Place, course_text, parse_bank, read_bank
from lexigraph.services.quizzes.formats.markup import from_html, plain_option, plain_stem
from lexigraph.services.quizzes.questions import Question
from lexigraph.words import one_line
from tests.support import FIXTURES

BANKS = FIXTURES / "banks"
FILES = sorted(BANKS.iterdir())
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)


def parsed(text, name="bank.txt"):
    return parse_bank(name, text.encode())


def options(item):
    return [(choice.text, choice.credit) for choice in item.choices]


def places(bank):
    numbered = enumerate(bank.items, 1)
    return [Place(n, p) for n, item in numbered for p in range(1, len(item.choices) + 1)]


def zipped(members):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return written.getvalue()


def test_gift():
    wheels, gap, truth, broken, escaped, numerical = read_bank(BANKS / "mixed.gift").items
    assert options(wheels) == [("car", 1), ("automobile", 0), ("bicycle", -0.5), ("train", 0)]
    assert (wheels.title, wheels.line) == ("Wheels", 4)
    assert [c.feedback for c in wheels.choices] == ["Yes.", "The same: a car.", "", ""]
    assert gap.stem == "A dog is a ____ of the house."
    assert (truth.type, numerical.type) == ("true or false", "numerical")
    assert (broken.line, broken.type) == (16, "malformed")
    assert (escaped.stem, escaped.choices[1].text) == ("Which equals {5}?", "2 + 3 = 5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("One {=a ~b}\nTwo {=c ~d}", "blank line between questions"),
        ("One =a ~b}", "no { before it"),
        ("One {~a}", "fewer than two"),
        ("One\n=a\n~b", "not between"),
    ],
)
def test_a_malformed_gift_question_leaves_the_next_one_whole(text, cause):
    first, second = parsed(f"{text}\n\nNext {{=x ~y}}").items
    assert cause in first.fault
    assert second.question() == Question("Next", "x", ("y",))


def test_aiken():
    first, keyless, last = read_bank(BANKS / "mixed.aiken.txt").items
    assert options(first) == [("car", 1), ("automobile", 0), ("café", 0)]
    assert (keyless.line, keyless.fault) == (7, "it has no ANSWER line")
    assert last.question() == Question("E. coli is a", "bacterium", ("virus",))
    assert "A to B" in parsed("Q\nA) x\nB) y\nANSWER: C").items[0].fault


def test_moodle_xml():
    wheels, essay = read_bank(BANKS / "moodle.xml").items
    assert wheels.stem == r"Which has four wheels? [picture] \( 2^2 \)"
    assert wheels.question().distractors == ("automobile", "a <b> c", "")
    assert (wheels.choices[1].feedback, essay.type, essay.line) == ("Déjà vu", "essay", 19)


def test_qti():
    wheels, other = read_bank(BANKS / "canvas.xml").items
    assert options(wheels) == [("car", 1), ("dog", 0), ("bicycle", 1)]
    assert (wheels.is_single, wheels.choices[1].feedback) == (False, "It has legs.")
    assert other.choices == ()
    (item,) = read_bank(BANKS / "item.xml").items
    assert item.stem == "Look: [picture] Which has four wheels?"
    assert options(item) == [("car", 1), ("café", 0), ("x^2", 0)]


def test_broken_xml_costs_only_its_question():
    text = (BANKS / "moodle.xml").read_text(encoding="utf-8").replace("Discuss.", "R&D")
    bank = parsed(text, "bank.xml")
    assert [(item.type, item.line) for item in bank.items][1] == ("malformed", 19)
    assert bank.rewritten({Place(1, 2): "bus"}).decode() == text.replace("automobile", "bus")
    assert "cut short" in parsed(text[: text.index("<single>")], "bank.xml").items[0].fault


@pytest.mark.parametrize(
    ("name", "place", "old", "new"),
    [
        ("mixed.gift", (1, 2), "~automobile#", r"~a\=b &lt; é#"),
        ("mixed.gift", (2, 2), "<p>vehicle<br>", r"<p>a\=b &lt; é<br>"),
        ("mixed.aiken.txt", (1, 2), "automobile", "a=b < é"),
        ("moodle.xml", (1, 2), "automobile", "a=b &lt; é"),
        ("moodle.xml", (1, 4), "<text/>", "<text>a=b &amp;lt; é</text>"),
        ("canvas.xml", (1, 2), "dog", "a=b &amp;lt; é"),
        ("item.xml", (1, 2), "café", "a=b &lt; é"),
        ("lettered.csv", (2, 2), "cat, tame", "a=b < é"),
        ("rows.jsonl", (1, 4), '"car"]', '"a=b < é"]'),
    ],
)
def test_a_new_option_changes_only_its_own_bytes(name, place, old, new):
    bank = read_bank(BANKS / name)
    expected = bank.content.replace(old.encode(), new.encode(bank.encoding))
    assert bank.rewritten({Place(*place): "a=b < é"}) == expected


@each_file
def test_no_change_gives_the_same_bytes(path):
    bank = read_bank(path)
    assert bank.rewritten({p: bank.choice(p).text for p in places(bank)}) == path.read_bytes()


@each_file
@given(data=st.data(), text=st.text("ab é中<>&\"'\\{}~=#:,;]n", min_size=1, max_size=12))
def test_what_is_written_is_read_back(path, data, text):
    bank, text = read_bank(path), f"z{text}"
    place = data.draw(st.sampled_from(places(bank)))
    again = parse_bank(path.name, bank.rewritten({place: text}), bank.encoding)
    assert again.items == bank.with_texts({place: one_line(text)})


@each_file
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(path, data):
    content = path.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, min(len(content), start + 40)))
    noise = data.draw(st.text('{}~=#\\\n\r:%<>/"&,[]A).', max_size=4)).encode()
    try:
        bank = parse_bank(path.name, content[:start] + noise + content[end:])
        bank.rewritten(dict.fromkeys(places(bank), "new"))
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017


@pytest.mark.parametrize("name", ["mixed.gift", "mixed.aiken.txt", "lettered.csv", "rows.jsonl"])
@pytest.mark.parametrize(
    ("mark", "codec", "end"),
    [(codecs.BOM_UTF8, "utf-8", "\r\n"), (codecs.BOM_UTF16_BE, "utf-16-be", "\r")],
)
def test_encoding_and_line_ends_are_kept(name, mark, codec, end):
    text = (BANKS / name).read_text(encoding="utf-8").replace("\n", end)
    bank = parse_bank(name, mark + text.encode(codec))
    assert bank.items == read_bank(BANKS / name).items
    place = next(p for p in places(bank) if bank.choice(p).text == "automobile")
    assert bank.rewritten({place: "bus"}) == mark + text.replace("automobile", "bus").encode(codec)


def test_what_a_format_cannot_hold_is_refused():
    bank = parse_bank("a.gift", "Où ? {=été ~hiver}".encode("cp1252"), "cp1252")
    with pytest.raises(InputError, match="save the bank as UTF-8"):
        bank.rewritten({Place(1, 2): "中"})
    with pytest.raises(InputError, match="without changing something else"):
        bank.rewritten({Place(1, 2): "%50%x"})
    with pytest.raises(InputError, match="without changing something else"):
        read_bank(BANKS / "lettered.csv").rewritten({Place(1, 1): "=cmd()"})


def test_a_zipped_package_keeps_its_other_members():
    members = {
        "imsmanifest.xml": b"<manifest/>",
        "a/assessment_meta.xml": b"<quiz><title>Settings</title></quiz>",
        "a/item.xml": (BANKS / "item.xml").read_bytes(),
        "a/a.png": b"\x89PNG",
    }
    bank = parse_bank("export.zip", zipped(members))
    assert (bank.format, bank.items[0].member) == ("QTI 2.1, zipped", "a/item.xml")
    with zipfile.ZipFile(io.BytesIO(bank.rewritten({Place(1, 2): "bus"}))) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    assert found == members | {"a/item.xml": members["a/item.xml"].replace("café".encode(), b"bus")}


def test_a_workbook_keeps_its_styles_formulas_and_other_sheets():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Bank")
    rows = [["Question", "Answer", "Wrong 1", "Wrong 2"], ["Barks?", "dog", "cat", 12]]
    for line, row in enumerate([*rows, ["Purrs?", "cat", "dog", "goose", "=1+1"]], 3):
        for column, value in enumerate(row, 2):
            sheet.cell(line, column, value).font = openpyxl.styles.Font(bold=True)
    book.save(written := io.BytesIO())
    bank = parse_bank("bank.xlsx", written.getvalue())
    assert bank.questions[0] == Question("Barks?", "dog", ("cat", "12"))
    again = openpyxl.load_workbook(io.BytesIO(bank.rewritten({Place(1, 2): "=fox"})))["Bank"]
    assert (again["D4"].value, again["D4"].data_type, again["D4"].font.b) == ("=fox", "s", True)
    assert (again["C5"].value, again["F5"].value) == ("cat", "=1+1")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "stem,answer,distractors\nQ,y,x | z\n"),
        ("a.csv", "Énoncé;Bonne réponse;Distracteur 1;Distracteur 2\nQ;y;x;z\n"),
        ("a.csv", "Question,Option 1,Option 2,Option 3,Correct\nQ,x,y,z,2\n"),
        ("a.csv", "Question,Answer A,Answer B,Answer C,Answer\nQ,x,y,z,Option B\n"),
        ("a.tsv", "question\tA\tB\tC\tkey\nQ\tx\ty\tz\tY\n"),
        ("a.jsonl", '{"question": "Q", "options": {"A": "x", "B": "y", "C": "z"}, "answer": "B"}'),
        ("a.json", '[{"question": "Q", "choices": ["x", "y", "z"], "answer": "y"}]'),
    ],
)
def test_the_layouts_of_a_table(name, text):
    bank = parsed(text, name)
    assert bank.questions == [Question("Q", "y", ("x", "z"))]
    assert bank.rewritten({Place(1, 3): "w"}).decode() == text.replace("z", "w")


def test_rows_on_one_line_may_share_a_stem():
    text = json.dumps([{"stem": "Odd one?", "answer": a, "distractors": ["x"]} for a in "abc"])
    written = parsed(text, "a.json").rewritten({Place(2, 2): "y"})
    assert [row["distractors"] for row in json.loads(written)] == [["x"], ["y"], ["x"]]


def test_the_whole_file_tells_how_its_keys_count():
    def answers(*keys):
        rows = (json.dumps({"question": "Q", "options": list("xyz"), "answer": k}) for k in keys)
        items = parsed("\n".join(rows), "a.jsonl").items
        return [item.fault or item.question().answer for item in items]

    assert answers(1, 0) == ["y", "x"]
    assert answers(1, 3) == ["x", "z"]
    assert "two different options" in answers(1, 2)[0]
    assert "half of a Unicode" in parsed('{"stem": "\\ud800", "answer": "a"}').items[0].fault
    assert "neither one of its options" in answers("x", "w")[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.gift", b" \n", "the file is empty"),
        ("a.gift", b"// nothing", "holds no questions"),
        ("a.csv", b"name,age\nAl,3\n", "`question` and `answer`"),
        ("a.xml", b"<manifest/>", "give the whole zip"),
        ("a.xml", b'<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entity declarations"),
        ("a.zip", zipped({"a.png": b"x"}), "holds no questions"),
        ("a.zip", zipped({"a.xml": b"x"})[:30], "damaged"),
    ],
)
def test_a_file_that_is_no_bank(name, content, cause):
    with pytest.raises(InputError, match=cause):
        parse_bank(name, content)


def test_a_compressed_bank_is_named_for_its_content():
    bank = parse_bank("folder/Bank.gift.gz", gzip.compress(b"Q {=a ~b}"))
    assert (bank.filename, bank.content) == ("Bank.gift", b"Q {=a ~b}")


def test_markup():
    assert from_html("<p>H<sub>2</sub>O&nbsp;<script>x</script></p><p>10<sup>3</sup>") == "H2O 10^3"
    assert from_html('<img data-equation-content="x^2" src="e">') == r"\(x^2\)"
    assert plain_stem("Is <b>this</b> bold?") == "Is this bold?"
    assert plain_stem("Is a<b and c>d?") == "Is a<b and c>d?"
    assert plain_option("<b>x</b>") == "<b>x</b>"


def test_course_texts(caplog):
    assert course_text("a.html", b"<p>Cats &amp; dogs</p>") == "Cats & dogs"
    assert course_text("a.txt", b"") == ""
    assert "the document is empty" in caplog.text
    with pytest.raises(InputError, match="plain text"):
        course_text("a.pdf", b"%PDF-1.7")


def test_real_exports(shared_data):
    counts = {}
    for path in (shared_data / "mcq" / "formats").iterdir():
        bank = read_bank(path)
        changes = {place: f"é <{place.option}> & ~=" for place in places(bank)}
        again = parse_bank(path.name, bank.rewritten(changes))
        assert again.items == bank.with_texts(changes)
        counts[path.name] = len(bank.items), len(bank.questions)
    assert counts["moodle-bank-export.xml"] == (13, 5)
    assert counts["canvas-export.qti12.xml"] == (10, 2)
    assert counts["moodle-errors.aiken.txt"] == (5, 2)
    assert counts["course-sql.gift"] == (20, 20)
