import json
import zipfile
from pathlib import Path

import pytest

from lexigraph.errors import InputError, LimitError
from lexigraph.services import debates
from lexigraph.services.debates.contributions import read_stance
from lexigraph.services.debates.reader import read_debate
from lexigraph.tables.cells import read_date, read_integer

POLIS = """timestamp,datetime,comment-id,author-id,agrees,disagrees,moderated,comment-body
1518501496471,Tue Feb 13 12:58:16 WIB 2018,1,0,48,8,1,"Wider roads, please. "
1518498456436,Tue Feb 13 12:07:36 WIB 2018,0,2,1,0,-1,Buy my book
"""
DECIDIM = """\
id;created_at;body;author/id;author/name;alignment;depth;commentable_id;commentable_type
7;2019-01-17 10:00:57 +0100;"Oui au vote\r\nblanc";1;Anne;1;0;8;Decidim::Debates::Debate
8;2019-01-17 10:10:18 +0100;Non;2;Marc;-1;1;7;Decidim::Comments::Comment
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="debate.csv", **options):
        (tmp_path / name).write_bytes(content.encode())
        return read_debate(tmp_path / name, **options).contributions()

    return read


def test_polis(read):
    kept, rejected = read(POLIS)
    assert (kept.id, kept.text, kept.author) == ("1", "Wider roads, please. ", "0")
    assert (kept.votes_for, kept.votes_against) == (48, 8)
    assert kept.created_at == "2018-02-13T05:58:16.471000+00:00"
    assert (kept.hidden, rejected.hidden) == (False, True)


def test_a_polis_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("votes.csv", "vote\n1\n")
        archive.writestr("comments.csv", POLIS)
    assert len(read_debate(tmp_path / "export.zip").rows) == 2


def test_decidim_comments(read):
    first, reply = read(DECIDIM)
    assert (first.text, first.author, first.stance) == ("Oui au vote\r\nblanc", "Anne", "for")
    assert (first.parent, reply.parent, reply.stance) == (None, "7", "against")
    assert first.created_at == "2019-01-17T10:00:57+01:00"
    assert reply.metadata["depth"] == "1"


@pytest.mark.parametrize("header", ["title;body", "title/fr;body/fr"])
def test_a_proposal_is_its_title_and_its_body(read, header):
    proposals = read(f"id;{header};votes\n1;Des bus;Un par heure;3\n2;Des arbres;;0\n")
    assert [(p.text, p.votes_for) for p in proposals] == [
        ("Des bus\n\nUn par heure", 3),
        ("Des arbres", 0),
    ]


def test_the_text_column_is_found_by_its_content(read):
    found = read("Horodateur,Nom,Classe,Pourquoi ?\n01/02/2025,Ana Li,3e B,Il y a trop de bruit\n")
    assert (found[0].text, found[0].author) == ("Il y a trop de bruit", "Ana Li")
    assert found[0].created_at is None
    assert found[0].metadata == {"Horodateur": "01/02/2025", "Classe": "3e B"}


def test_several_text_columns_are_listed_and_can_be_chosen(read):
    content = "id,Likes,Dislikes\n1,The park is lovely,The bus is always late\n"
    with pytest.raises(InputError, match="choose with --column among 'Likes', 'Dislikes'"):
        read(content)
    assert read(content, columns=["dislikes"])[0].text == "The bus is always late"
    assert (
        read(content, columns=["2", "3"])[0].text == "The park is lovely\n\nThe bus is always late"
    )
    with pytest.raises(InputError, match="no column 'x'; it has 'id', 'Likes'"):
        read(content, columns=["x"])


def test_a_longer_column_does_not_silently_replace_the_comments(read):
    with pytest.raises(InputError, match="among 'comment', 'notes'"):
        read("comment,notes\nToo noisy,checked by Sam on Monday\nNice,checked by Sam on Friday\n")


def test_no_text_is_lost_to_a_repeated_or_missing_id(read, caplog):
    found = read("id,text\n4,a\n4,a\n4,b\n,c\n9, \n")
    assert [(c.id, c.text) for c in found] == [("4", "a"), ("4~2", "b"), ("4~3", "c")]
    assert "line 6: no text" in caplog.text


def test_half_an_emoji_does_not_stop_a_file(read):
    assert read(json.dumps({"id": 3, "text": "so \ud83d"}), "d.jsonl")[0].text == "so \ufffd"


def test_a_text_past_the_limit_is_refused_with_its_line(read):
    with pytest.raises(LimitError, match="line 2: the text is past the limit of 20,000"):
        read("short\n" + "long " * 5000, "d.txt")


@pytest.mark.parametrize(
    ("written", "number"),
    [
        ("12.0", 12),
        ("1,200", 1200),
        ("4.8E+01", 48),
        ("(1)", -1),
        ("1-", -1),
        ("−1", -1),
        ("1.5", None),
        ("1e999", None),
        ("n/a", None),
    ],
)
def test_integers(written, number):
    assert read_integer(written) == number


def test_stances_and_dates():
    written = ["Pour", "pas d'accord", "-1", "0", "5", "maybe"]
    assert [read_stance(w) for w in written] == ["for", "against", "against", "neutral", None, None]
    assert read_date("2019-01-17 09:00:57 UTC") == "2019-01-17T09:00:57+00:00"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_samples_replies_answer_earlier_contributions(lang):
    found = read_debate(Path(debates.__file__).parent / "samples" / f"{lang}.csv").contributions()
    replies = [c for c in found if c.parent]
    assert len(found) == 60
    assert replies
    assert all(int(c.parent) < int(c.id) for c in replies)
    assert all(c.author and c.stance and c.created_at for c in found)
